// Patches an element to match another. Nodes that stay keep their focus, what is being typed
// in them, and the finger that is still pressing them.

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
  // htmx fetches what goes in such an element.
  if (fresh.hasAttribute("data-filled")) return;

  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex(
      (node) => node.nodeName === child.nodeName && node.id === child.id,
    );
    return [index < 0 ? null : spare.splice(index, 1)[0], child];
  });
  for (const node of spare) node.remove();
  // Only text ever moves to make way, because moving an element would blur it.
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    const node = kept ?? child;
    if (kept?.tagName) while (next && !next.tagName) next = next.nextSibling;
    if (node === next) next = next.nextSibling;
    else old.insertBefore(node, next);
    if (kept) morph(kept, child);
  }
}
