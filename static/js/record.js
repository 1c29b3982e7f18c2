// Starts the score sheet on a page that isn't live.
import { ScoreSheet } from "./score_sheet.js";

if (!customElements.get("score-sheet")) customElements.define("score-sheet", ScoreSheet);
