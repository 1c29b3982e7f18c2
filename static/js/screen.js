// Starts the big screen, which only follows the board.
import { LiveBoard } from "./live_board.js";
import { PassingNews } from "./news.js";
import { ScreenMotion } from "./screen_motion.js";
import { StatusLine } from "./status_line.js";

customElements.define("live-board", LiveBoard);
customElements.define("status-line", StatusLine);
customElements.define("passing-news", PassingNews);
customElements.define("screen-motion", ScreenMotion);
