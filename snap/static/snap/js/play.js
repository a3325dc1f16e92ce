// The play page, and the watch page.
import "./table.js";
import "./board.js";
import "./taps.js";
import "./press.js";
import "./offline.js";
