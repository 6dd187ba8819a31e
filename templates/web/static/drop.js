// Files dropped anywhere on the page, or chosen with its button, go to the page's upload form.

export function acceptFiles(say) {
  const input = () => document.getElementById("files");
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const highlight = (on) => document.body.classList.toggle("dropping", on);

  function upload({ files, form, dataset }) {
    const size = [...files].reduce((sum, file) => sum + file.size, 0);
    if (size > Number(dataset.mostBytes) || files.length > Number(dataset.mostFiles)) {
      say(dataset.tooMuch);
    } else if (files.length) {
      form.requestSubmit();
      return;
    }
    form.reset();
  }

  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(false);
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      say("That is a folder. Open it, and drop the files that are inside.");
      return;
    }
    if (!input()) return say("Drop files on the first page, or on a list's own.");
    input().files = event.dataTransfer.files;
    upload(input());
  });
  addEventListener("change", ({ target }) => target.type === "file" && upload(target));
}
