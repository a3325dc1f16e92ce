// The lesson is all links and CSS. This only makes it kinder.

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
