// Keeps a copy of typing that the app has not taken yet, so that a reload or a closed tab loses none.

let turn = 0;

// A browser may forbid storage, or have no room. The app's own copy is then the only one.
export function safely(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// The app tells this tab's changes from another's by this name. It is stored only during a reload,
// because a duplicated tab is given a copy of the storage.
export const tab = safely(() => sessionStorage.getItem("tab")) ?? String(Math.random()).slice(2);
addEventListener("pageshow", () => safely(() => sessionStorage.removeItem("tab")));
addEventListener("pagehide", () => safely(() => sessionStorage.setItem("tab", tab)));

/** Each request has a higher number than the last, so that the app can tell one that is sent again. */
export function nextTurn() {
  turn = Math.max(turn + 1, Date.now());
  return turn;
}

export const pathOnShow = () => new URL(document.getElementById("page").dataset.address, location.href).pathname;
const prefix = () => `unsent ${pathOnShow()} `;

/** Keeps the form that a field is in, and returns what to call once the app has it. */
export function remember(field, version) {
  const key = prefix() + field.id;
  const fields = [...new FormData(field.form)];
  const copy = JSON.stringify({ fields, version, tab, turn: nextTurn() });
  safely(() => localStorage.setItem(key, copy));
  return () => safely(() => localStorage.getItem(key) === copy && localStorage.removeItem(key));
}

/** Returns the requests that a reload or a closed tab cut off, and forgets them. */
export function takeUnsent() {
  const keys = safely(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(prefix()))
    .map((key) => {
      const { fields, text, version, ...sender } = JSON.parse(localStorage.getItem(key));
      const [action, file = ""] = key.slice(prefix().length).split(/:(.*)/);
      localStorage.removeItem(key);
      const body = new FormData();
      // Release 0.1 kept only an editor's text.
      for (const pair of fields ?? Object.entries({ action, file, text })) body.append(...pair);
      return { body, view: { version }, ...sender };
    })
    .sort((one, other) => one.turn - other.turn);
}
