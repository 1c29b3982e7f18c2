// On an iPhone's home screen the app has no Back button, so a PDF in its place would be a dead
// end. There, files are fetched and handed to the phone, and the page stays.
import { fetchFile } from "./fetch_file.js";

const FILE = /\.(pdf|png|csv|xlsx|json)$/;
// Time for the phone to ask where the file should go.
const KEPT_MS = 120_000;

async function save(url, options) {
  const content = await fetchFile(url, options);
  if (!content) return;
  const href = URL.createObjectURL(content);
  const download = url.pathname.split("/").pop();
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || !FILE.test(link.pathname)) return;
  event.preventDefault();
  save(new URL(link.href));
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const url = new URL(action, location.href);
  if (event.defaultPrevented || !FILE.test(url.pathname)) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  if (form.method === "post") return save(url, { method: "POST", body });
  url.search = body;
  save(url);
});
