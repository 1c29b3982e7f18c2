// Makes an element's children like those of `wanted`, changing no more than it must. Elements that
// stay keep their focus, typed text, scroll position and open folds.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(parent, wanted) {
  const ids = new Set([...wanted.children].map((child) => child.id));
  for (const child of [...parent.children]) if (child.id && !ids.has(child.id)) child.remove();
  let at = parent.firstChild;
  for (const next of [...wanted.childNodes]) {
    const old = next.id
      ? [...parent.children].find((child) => child.id === next.id)
      : !at?.id && at;
    if (old?.nodeName !== next.nodeName) {
      parent.insertBefore(next, at);
      continue;
    }
    while (at !== old && !at.id) at = drop(at);
    if (at === old) at = at.nextSibling;
    else parent.insertBefore(old, at);
    if (old.isEqualNode(next)) continue;
    if (next.attributes) {
      copyAttributes(old, next);
      morph(old, next);
    } else if (old.data !== next.data) {
      // WebKit doesn't repaint a sticky cell whose text is changed in place.
      old.replaceWith(next);
    }
  }
  while (at) at = drop(at);
}

function copyAttributes(old, next) {
  // Once a field has been typed in, it no longer follows its attribute by itself.
  if (old.type === "text" && old.value === old.defaultValue && old.value !== next.value) {
    old.value = next.value;
  }
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
