// The rules pages: printing, unfolding a linked question, keeping a search, and owning up
// when one cannot be sent.

// The button is redrawn when a table changes its rules, so the page listens for it.
document.documentElement.classList.add("can-print");
addEventListener("click", ({ target }) => target.closest(".print") && print());

// Older browsers print only what is unfolded.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("#contents details:not([open])");
  const unfold = (open) => folded.forEach((question) => (question.open = open));
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});

function unfoldNamed(hash) {
  const question = document.getElementById(hash.slice(1))?.querySelector(":scope > details");
  if (question) question.open = true;
}

unfoldNamed(location.hash);
addEventListener("hashchange", () => unfoldNamed(location.hash));
// A link to the address that is already shown changes no hash.
addEventListener("click", ({ target }) => unfoldNamed(target.closest("a[href^='#']")?.hash ?? ""));

const search = document.querySelector(".search");
const away = document.getElementById("search-away");

// Below the opening picture, the answers would be behind a phone's keyboard.
if (document.querySelector("#rules-top figure")) {
  search.addEventListener("input", () => search.scrollIntoView(), { once: true });
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  search.addEventListener(failure, (event) => {
    event.stopPropagation(); // A table’s page would say so a second time.
    // Answers to the earlier words would pass for answers to these.
    document.getElementById("answers").replaceChildren();
    away.hidden = false;
  });
}

search.addEventListener("htmx:afterRequest", (event) => {
  if (!event.detail.successful) return;
  away.hidden = true;
  // The address holds the search, so that Back finds the same answers.
  const query = new URLSearchParams(new FormData(search));
  history.replaceState(null, "", query.get("q") ? `?${query}` : location.pathname);
});
