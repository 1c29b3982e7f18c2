// Starts a table's live page.
import { CardKeys } from "./card_keys.js";
import { InOrder } from "./in_order.js";
import { InlineQuestion } from "./inline_question.js";
import { KeepFocus } from "./keep_focus.js";
import { ScoreKeypad } from "./keypad.js";
import { LiveBoard } from "./live_board.js";
import { NameField } from "./name_field.js";
import { PassingNews } from "./news.js";
import { TapNotices } from "./notices.js";
import { $ } from "./page.js";
import { SecondLook } from "./second_look.js";
import { StatusLine } from "./status_line.js";
import { TapSender } from "./tap_sender.js";
import { UndoBar } from "./undo_bar.js";

// Each may use those above it as it starts.
const ELEMENTS = {
  "live-board": LiveBoard,
  "tap-sender": TapSender,
  "tap-notices": TapNotices,
  "status-line": StatusLine,
  "passing-news": PassingNews,
  "second-look": SecondLook,
  "undo-bar": UndoBar,
  "score-keypad": ScoreKeypad,
  "card-keys": CardKeys,
  "in-order": InOrder,
  "inline-question": InlineQuestion,
  "name-field": NameField,
  "keep-focus": KeepFocus,
};

// Both came with iOS 15.4. An older phone keeps the plain forms.
if (Array.prototype.findLast && window.SubmitEvent) {
  for (const [name, element] of Object.entries(ELEMENTS)) customElements.define(name, element);
} else {
  $("#refresh").hidden = false;
}
