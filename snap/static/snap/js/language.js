// Choosing a language on a public page also chooses it for this phone's tables.

const YEAR_IN_SECONDS = 365 * 24 * 3600;

for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", () => {
    document.cookie = `django_language=${link.hreflang}; max-age=${YEAR_IN_SECONDS}; path=/; samesite=lax`;
  });
}
