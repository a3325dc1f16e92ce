// The play page, and the watch page.
import "./table.js";
import "./taps.js";
import "./long-press.js";
import "./awake.js";
import { loadScript } from "./later.js";

// The count, the picture and `Keep this table` each name their script. The first tap does not need
// them, but they must be here before the network goes.
addEventListener("load", () => {
  for (const part of document.querySelectorAll("[data-script]")) loadScript(part.dataset.script);
});
