// How the scripts of a page, and its `hx-trigger` attributes, hear from one another.

export function on(name, listener, options) {
  document.addEventListener(`snap:${name}`, ({ detail }) => listener(detail), options);
}

// Returns false if a listener called `preventDefault`.
export function tell(name, detail) {
  return document.dispatchEvent(new CustomEvent(`snap:${name}`, { detail, cancelable: true }));
}
