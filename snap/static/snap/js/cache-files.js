// A phone's first page at a table has its styles inlined, and later pages link to them. Fetching
// the files once this page has loaded puts them in the browser's cache for those.

addEventListener("load", () => {
  for (const { dataset } of document.querySelectorAll("head [data-file]")) {
    fetch(dataset.file)
      .then((reply) => reply.blob())
      .catch(() => {});
  }
});
