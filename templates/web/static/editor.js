// Gives the text editors their line numbers.

const editors = () => document.querySelectorAll(".editor textarea");

export function fitEditors() {
  for (const editor of editors()) {
    const lines = Math.max(editor.value.split("\n").length + 1, 12);
    const numbers = Array.from({ length: lines }, (_, index) => index + 1).join("\n");
    const margin = editor.closest(".editor").querySelector(".numbers");
    editor.rows = lines;
    if (margin.textContent !== numbers) margin.textContent = numbers;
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
