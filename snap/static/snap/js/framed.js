// In a dashboard's tile, a page drops what does not fit (tile.css), and its links open a new tab.
// The page's own `<base target="_top">` would replace the dashboard, which many do not allow.
if (top !== self) {
  document.documentElement.classList.add("framed");
  document.querySelector("base").target = "_blank";
}
