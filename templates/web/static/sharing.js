// Copies a list's link, and opens the list in a link that has been followed.

import { say } from "./notice.js";
import { request } from "./requests.js";

/** Has the app take the link as if it had been pasted, and says whether it carries a list. */
export function openShared(link) {
  const url = new URL(link);
  if (!url.hash.startsWith("#army=")) return false;
  const body = new FormData();
  body.set("pasted", url.hash);
  request({ to: new URL("./", url).href, body, back: true });
  return true;
}

addEventListener("click", async ({ target }) => {
  const field = document.getElementById(target.closest("[data-copies]")?.dataset.copies);
  if (!field) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    say("The link has been copied.");
  } catch {
    say("This browser does not let the app copy. The link is selected, so copy it yourself.");
  }
});
