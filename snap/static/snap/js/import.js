// Shows that a slow form is on its way, sends it only once, and refuses too large a file unsent.
const file = document.querySelector("[type=file]");
const working = () => document.querySelector(".working p");

// Back and Reload then lead to the choice of a file, rather than offer to send the form again.
history.replaceState(null, "", location.href);

file?.addEventListener("change", () => {
  const problem = file.files[0]?.size > Number(file.dataset.largest) ? file.dataset.tooLarge : "";
  file.setCustomValidity(problem);
  file.setAttribute("aria-invalid", Boolean(problem));
  document.getElementById("file-error").textContent = problem;
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-slow]")) return;
  if (!working().hidden) event.preventDefault();
  setTimeout(() => (working().hidden &&= event.defaultPrevented));
});

// htmx redraws the preview after each change. The game's name changes nothing in it, and a redraw
// as that field is left would take Import from under the finger.
document.addEventListener("change", (event) => event.target.id === "game" && event.stopPropagation(), true);

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target.id !== "preview") return;
  for (const { id } of target.querySelectorAll("details[id][open]")) detail.formData.append("unfolded", id);
});

// The control that was changed stays where it is on the screen, whatever comes or goes above it.
let held;
document.addEventListener("htmx:beforeSwap", () => {
  const control = document.activeElement.closest("#preview [id]");
  held = control && { id: control.id, top: control.getBoundingClientRect().top };
});
document.addEventListener("htmx:afterSwap", () => {
  const control = held && document.getElementById(held.id);
  if (control) scrollBy(0, control.getBoundingClientRect().top - held.top);
});

for (const failure of ["responseError", "sendError", "timeout"]) {
  document.addEventListener(`htmx:${failure}`, ({ target }) => {
    if (target.id === "preview") document.getElementById("not-updated").hidden = false;
  });
}

// Back must not find the form still busy.
addEventListener("pageshow", () => (working().hidden = true));
