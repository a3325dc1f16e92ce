// Copy buttons. Plain http has no `navigator.clipboard`, so the text is selected and copied.

let timer;

function select(source) {
  if (!source.select) return getSelection().selectAllChildren(source);
  source.focus({ preventScroll: true });
  source.setSelectionRange(0, source.value.length);
}

addEventListener("click", ({ target }) => {
  if (!target.dataset.copy) return;
  const toast = document.getElementById("copied");
  select(document.getElementById(target.dataset.copy));
  const copied = document.execCommand("copy");
  if (copied) target.focus({ preventScroll: true });
  toast.textContent = copied ? toast.dataset.copied : toast.dataset.selected;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), copied ? 2000 : 8000);
});
