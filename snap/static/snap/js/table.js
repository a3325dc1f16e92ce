// What every page of a table does: follow it, send what is waiting, and say what is wrong.
import "./alerts.js";
import "./cache-files.js";
import "./catching-up.js";
import "./live.js";
import "./offline.js";
