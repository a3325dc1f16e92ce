// A television and a dashboard's tile cannot be scrolled, so their ending and podium shrink until
// every name fits. The styles that this applies to measure everything in `--unit`, times `--fit`.
// It is for Chromium 76, which has no `?.` and no `??`.
{
  const SMALLEST = 0.3;
  const main = document.querySelector("main");

  const spills = (part) => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1;

  const tooLarge = () => {
    const panels = [...main.querySelectorAll(".felt:not([hidden])")];
    const board = document.getElementById("board");
    const room = innerHeight - document.querySelector(".tabs").offsetHeight;
    return panels.some((panel) => spills(panel) || board.getBoundingClientRect().bottom + scrollY > room);
  };

  const fit = () => {
    if (!getComputedStyle(main).getPropertyValue("--unit")) return;
    for (let scale = 1; scale > SMALLEST; scale *= 0.94) {
      document.documentElement.style.setProperty("--fit", scale);
      if (!tooLarge()) return;
    }
  };

  new MutationObserver(fit).observe(main, { subtree: true, childList: true, characterData: true, attributes: true });
  addEventListener("resize", fit);
  fit();
}
