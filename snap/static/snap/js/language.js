// Choosing a language on a public page also chooses it for this phone's tables.
// The server sets the cookie, as Safari keeps one that a script writes for only seven days.

for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", () => {
    fetch("/language/", {
      method: "POST",
      headers: { Accept: "text/plain", "Snap-Public-Page": "true" },
      body: new URLSearchParams({ language: link.hreflang }),
      keepalive: true,
    }).catch(() => {}); // With no network the link itself fails, and says so.
  });
}
