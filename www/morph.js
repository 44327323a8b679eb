// Bring a region up to date in place, so that focus, a drag in progress and open folds survive.

const template = document.createElement("template");

export function morph(region, html) {
  template.innerHTML = html;
  morphChildren(region, template.content);
}

function morphChildren(parent, wanted) {
  const ids = new Set([...wanted.children].map((child) => child.id));
  for (const child of [...parent.children]) if (child.id && !ids.has(child.id)) child.remove();
  let old = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    let match = old;
    if (node.id) while (match && match.id !== node.id) match = match.nextSibling;
    if (match?.nodeName === node.nodeName && (match.id ?? "") === (node.id ?? "")) {
      // Removing what lies before a match, rather than moving it, leaves a dragged slider attached.
      while (old !== match) old = removeAndAdvance(old);
      update(match, node);
      old = match.nextSibling;
    } else {
      parent.insertBefore(node, old);
      if (old && !old.id && !node.id) old = removeAndAdvance(old);
    }
  }
  while (old) old = removeAndAdvance(old);
}

function removeAndAdvance(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function update(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}
