// The text editors: line numbers, and a copy of typing that the server has not taken yet.

const editors = () => document.querySelectorAll(".editor textarea");
const keyOf = (editor) => `unsent ${location.pathname} ${editor.id}`;

export function fitEditors() {
  for (const editor of editors()) {
    const lines = Math.max(editor.value.split("\n").length + 1, 12);
    const numbers = Array.from({ length: lines }, (_, index) => index + 1).join("\n");
    editor.rows = lines;
    editor.closest(".editor").querySelector(".numbers").textContent = numbers;
  }
}

export function goToLine(number) {
  const [editor] = editors();
  if (!editor) return;
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  document.getElementById(`mark-${number}`)?.scrollIntoView({ block: "center" });
}

/** Returns what to call once the server has this text. */
export function remember(editor, version) {
  const key = keyOf(editor);
  const copy = JSON.stringify({ version, text: editor.value });
  // A browser may forbid storage, or have no room. The server's own copy is then the only one.
  const safely = (action) => {
    try {
      action();
    } catch {}
  };
  safely(() => localStorage.setItem(key, copy));
  return () =>
    safely(() => localStorage.getItem(key) === copy && localStorage.removeItem(key));
}

/** Typing that a reload or a closed tab cut off, as `{field, version, text}`. */
export function takeUnsent() {
  const prefix = `unsent ${location.pathname} `;
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .map((key) => {
        const copy = JSON.parse(localStorage.getItem(key));
        localStorage.removeItem(key);
        return { ...copy, field: key.slice(prefix.length) };
      });
  } catch {
    return [];
  }
}
