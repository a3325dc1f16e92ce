// Loads a script or a stylesheet that the first tap does not need, trying until it has come.

const RETRY_MS = 3000;

export function loadScript(url) {
  // A browser remembers that a module failed, so each attempt names it differently.
  return load("script", (attempt) => ({ type: "module", src: `${url}#${attempt}` }));
}

export function loadStyles(href) {
  return load("link", () => ({ rel: "stylesheet", href }));
}

function load(tag, propertiesFor) {
  return new Promise((onload) => {
    function add(attempt) {
      const onerror = ({ target }) => (target.remove(), setTimeout(add, RETRY_MS, attempt + 1));
      const properties = { ...propertiesFor(attempt), onload, onerror };
      document.head.append(Object.assign(document.createElement(tag), properties));
    }
    add(1);
  });
}
