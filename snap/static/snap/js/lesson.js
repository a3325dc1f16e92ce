// The lesson works with links and CSS alone. This adds replays, and a choice of learner that needs
// no network.

// Back leaves the lesson in one press, however many cards were turned.
document.querySelector(".lesson").addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  location.replace(link.hash);
});

for (const button of document.querySelectorAll(".replay")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    // A picture starts moving whenever it is laid out afresh.
    const picture = button.parentElement.querySelector(".picture");
    picture.replaceWith(picture.cloneNode(true));
  });
}

const learners = [...document.querySelectorAll(".learners a")];

// Gives the learner's part to the player with this link, and the other part to the first of the rest.
function showLearner(learner) {
  const cast = { learner, other: learners.find((link) => link !== learner) };
  for (const animal of document.querySelectorAll(".animal[data-plays]")) {
    const player = cast[animal.dataset.plays];
    animal.classList.remove(...learners.map((link) => link.dataset.colour));
    animal.classList.add(player.dataset.colour);
    animal.querySelector("text").textContent = player.textContent;
  }
  const descriptions = JSON.parse(document.getElementById("descriptions").textContent);
  const nameOf = (_, role) => cast[role].getAttribute("aria-label");
  for (const [scene, description] of Object.entries(descriptions)) {
    const picture = document.getElementById(`${scene}-picture`);
    picture.setAttribute("aria-label", description.replace(/{(learner|other)}/g, nameOf));
  }
  for (const link of learners) link.removeAttribute("aria-current");
  learner.setAttribute("aria-current", "true");
}

for (const link of learners) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    showLearner(link);
    history.replaceState(null, "", link.search + location.hash);
    location.replace("#deal");
  });
  // The service worker has one copy of the lesson, whichever learner the address names.
  if (link.search === location.search) showLearner(link);
}
