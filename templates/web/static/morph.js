// Brings the page into line with a newly rendered one, in place, so that focus, scrolling and
// half-typed words survive.

/** Fields that hold typing which the server has not seen yet. */
export const unsent = new WeakSet();

export function morph(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  if (node.dataset.stamp && node.dataset.stamp === model.dataset.stamp) return;
  const { value, checked } = model;
  copyAttributes(node, model);
  if (!node.matches("textarea")) morphChildren(node, model);
  if (node.matches("input:not([type=file]), select, textarea") && !unsent.has(node)) {
    if (node.value !== value) setValue(node, value);
    if (node.matches("input")) node.checked = checked;
  }
}

/** In an editor the caret goes to the end of what changed, as it does after any undo. */
function setValue(field, value) {
  const old = field.value;
  field.value = value;
  if (!field.matches("textarea:focus")) return;
  let same = 0;
  while (same < value.length && old.at(-1 - same) === value.at(-1 - same)) same += 1;
  field.setSelectionRange(value.length - same, value.length - same);
}

function copyAttributes(node, model) {
  // Whether a dialog or a disclosure is open is the player's business.
  const shared = ({ name }) => name !== "open";
  for (const { name } of [...node.attributes].filter(shared)) {
    if (!model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of [...model.attributes].filter(shared)) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

function morphChildren(parent, model) {
  const wanted = [...model.childNodes];
  const ids = new Set(wanted.map(idOf));
  const named = new Map();
  for (const child of [...parent.childNodes].filter(idOf)) {
    if (ids.has(idOf(child))) named.set(idOf(child), child);
    else child.remove();
  }
  let next = parent.firstChild;
  for (const each of wanted) {
    const match = idOf(each) ? named.get(idOf(each)) : next && !idOf(next) && next;
    if (!match || match.nodeName !== each.nodeName) {
      parent.insertBefore(each, next);
      continue;
    }
    // Moving an element would take the focus from it, so clear the way to it instead.
    while (next && next !== match && !idOf(next)) next = removeAndStep(next);
    if (next === match) next = next.nextSibling;
    else parent.insertBefore(match, next);
    morph(match, each);
  }
  while (next) next = removeAndStep(next);
}

function idOf(node) {
  return node.nodeType === Node.ELEMENT_NODE ? node.getAttribute("id") : null;
}

function removeAndStep(node) {
  const after = node.nextSibling;
  node.remove();
  return after;
}
