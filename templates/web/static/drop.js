// Files dropped anywhere on the page, or chosen with its button, go to the page's upload form.

const PICTURE = /\.(jpe?g|png|webp|gif|heic|svg|bmp|tiff?)$/i;
const PICTURE_PIXELS = 1000;

/**
 * Draws a picture anew as a JPEG: upright, small, and without its notes of time and place.
 * One that the browser cannot draw is left empty, for the app to refuse by name.
 */
async function redrawn(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return new File([], file.name);
  const scale = Math.min(1, PICTURE_PIXELS / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = new OffscreenCanvas(width, height);
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  return new File([await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 })], file.name);
}

async function redrawPictures(field) {
  document.body.setAttribute("aria-busy", "true");
  const chosen = new DataTransfer();
  for (const file of [...field.files]) chosen.items.add(PICTURE.test(file.name) ? await redrawn(file) : file);
  field.files = chosen.files;
  document.body.removeAttribute("aria-busy");
}

export function acceptFiles(say) {
  const input = () => document.getElementById("files");
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const highlight = (on) => document.body.classList.toggle("dropping", on);

  async function upload(field) {
    if ([...field.files].some(({ name }) => PICTURE.test(name))) await redrawPictures(field);
    const { files, form, dataset } = field;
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
