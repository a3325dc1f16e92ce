// With no network, a button that would make a table says so, and what was typed stays on the page.

const SILENCE_MS = 1500;
const note = document.getElementById("needs-network").content.firstElementChild;
// A nonce makes one table, and the service worker's copy of this page is shown many times.
let spent = "keptAt" in document.body.dataset;
let latestPress;
let passing = false;

// The server's own start page, or null if there is no network or something else answered.
async function freshPage() {
  try {
    const reply = await fetch(location.pathname, { headers: { "HX-Request": "true" } });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    return page.querySelector("[name=nonce]") && page;
  } catch {
    return null;
  }
}

function renewForms(fresh) {
  for (const field of document.querySelectorAll("[name=nonce], [name=csrfmiddlewaretoken]")) {
    field.value = fresh.querySelector(`[name=${field.name}]`).value;
  }
  spent = false;
}

function pressAgain(button) {
  note.remove();
  passing = true;
  button.click();
  passing = false;
}

addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  const makesTable = button?.type === "submit" && button.form?.elements.nonce;
  if (!makesTable || passing || (navigator.onLine && !spent)) return;
  event.preventDefault();
  latestPress = event;
  const explain = () => (button.form.after(note), note.scrollIntoView({ block: "nearest" }));
  const silence = setTimeout(explain, SILENCE_MS);
  const fresh = await freshPage();
  clearTimeout(silence);
  if (event !== latestPress) return;
  if (!fresh) return explain();
  if (spent) renewForms(fresh);
  pressAgain(button);
});
