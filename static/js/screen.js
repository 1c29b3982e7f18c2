// The big screen only follows the board.
import "./board.js";
