// DOM events named `snap:…`. They connect scripts that cannot import each other, and trigger the
// requests that a template declares with `hx-trigger`. docs/code.md lists them.

export function on(name, listener, options) {
  document.addEventListener(`snap:${name}`, ({ detail }) => listener(detail), options);
}

// Returns false if a listener called `preventDefault`.
export function emit(name, detail) {
  return document.dispatchEvent(new CustomEvent(`snap:${name}`, { detail, cancelable: true }));
}
