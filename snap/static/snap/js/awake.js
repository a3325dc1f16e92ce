// Keeps the screen on while the score is showing, over https or on localhost.

let lock = null;

async function stayAwake() {
  if (document.hidden || lock?.released === false) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
// WebKit grants it only inside a tap.
addEventListener("click", stayAwake, { capture: true });
