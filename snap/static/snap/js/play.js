// The play page, and the watch page.
import "./table.js";
import "./taps.js";
import "./long-press.js";
import "./awake.js";

// The first tap does not need these, but they must be here before the network goes.
addEventListener("load", () => {
  if (!document.getElementById("play")) return;
  import("./count-panel.js").catch(() => {});
  import("./picture.js").catch(() => {});
  if (document.getElementById("keep-table")) import("./keep.js").catch(() => {});
});
