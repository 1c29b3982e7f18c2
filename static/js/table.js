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
import { ScoreSheet } from "./score_sheet.js";
import { SecondLook } from "./second_look.js";
import { StatusLine } from "./status_line.js";
import { TapSender } from "./tap_sender.js";
import { UndoBar } from "./undo_bar.js";
import { WaysOut } from "./ways_out.js";

// In the order of the page, which is how they start when htmx brings it. Each may use those above.
const ELEMENTS = {
  "inline-question": InlineQuestion,
  "tap-notices": TapNotices,
  "status-line": StatusLine,
  "passing-news": PassingNews,
  "tap-sender": TapSender,
  "live-board": LiveBoard,
  "score-sheet": ScoreSheet,
  "name-field": NameField,
  "card-keys": CardKeys,
  "in-order": InOrder,
  "undo-bar": UndoBar,
  "score-keypad": ScoreKeypad,
  "second-look": SecondLook,
  "keep-focus": KeepFocus,
  "ways-out": WaysOut,
};

// Both came with iOS 15.4. An older phone keeps the plain forms.
if ([].findLast && window.SubmitEvent) {
  for (const [name, element] of Object.entries(ELEMENTS)) {
    if (!customElements.get(name)) customElements.define(name, element);
  }
} else {
  $("#refresh").hidden = false;
}
