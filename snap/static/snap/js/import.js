// Shows that a slow form is on its way, sends it only once, and refuses too large a file unsent.
const form = document.querySelector("form[data-slow]");
const working = form.querySelector(".working p");
const file = form.querySelector("[type=file]");

file?.addEventListener("change", () => {
  const problem = file.files[0]?.size > Number(file.dataset.largest) ? file.dataset.tooLarge : "";
  file.setCustomValidity(problem);
  file.setAttribute("aria-invalid", Boolean(problem));
  document.getElementById("file-error").textContent = problem;
});

form.addEventListener("submit", (event) => {
  if (!working.hidden) event.preventDefault();
  // Another script holds a form back while the server is away.
  setTimeout(() => (working.hidden &&= event.defaultPrevented));
});

// Back must not find the form still busy.
addEventListener("pageshow", () => (working.hidden = true));
