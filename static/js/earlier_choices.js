// The first release kept each choice as its markup alone. Those become notices.
import { tell } from "./behaviour.js";
import { newKey } from "./models/outbox.js";
import { parse } from "./morph.js";
import { recall, remember } from "./page.js";

export function adopt(key, notices) {
  for (const box of parse(recall(key) ?? "").children) {
    notices.add({ key: newKey(), label: "" }, { notice: box.outerHTML });
  }
  remember(key, null);
  tell("taps");
}
