// The rules pages: printing the card, and owning up when a search cannot be sent.

document.getElementById("print")?.addEventListener("click", () => print());

const search = document.querySelector(".search");
const away = document.getElementById("search-away");

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  search.addEventListener(failure, (event) => {
    event.stopPropagation(); // A table’s page would say so a second time.
    // Answers to the earlier words would pass for answers to these.
    document.getElementById("answers").replaceChildren();
    away.hidden = false;
  });
}

search.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) away.hidden = true;
});
