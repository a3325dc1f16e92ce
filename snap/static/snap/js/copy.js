// Copy buttons. Plain http has no `navigator.clipboard`, so the text is selected and copied.

let timer;

function select(field) {
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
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
