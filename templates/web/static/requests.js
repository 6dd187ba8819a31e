// Talks to the server, one request at a time, and shows the page that comes back.
// What is on show is in the address; what the list says is in the numbered version on the server.

import { morph, unsent } from "./morph.js";
import { say } from "./notice.js";

const queue = [];
const listeners = [];
const RETRY_MS = 2000;
const page = () => document.getElementById("page");
let { version, address } = page().dataset;
let sending = false;

export const onShown = (listener) => listeners.push(listener);
export const currentVersion = () => version;
export const isIdle = () => !sending;

/** `view` changes the address's parameters; `body`, if there is one, changes the list. */
export function request({ view = {}, body = null, quiet = false, taken = () => {} }) {
  queue.push({ view, body, quiet, taken });
  if (!quiet) document.body.setAttribute("aria-busy", "true");
  if (!sending) sendAll();
}

export function fieldsOf(form, submitter) {
  for (const field of form.elements) unsent.delete(field);
  return new FormData(form, submitter);
}

async function sendAll() {
  sending = true;
  let latest = null;
  while (queue.length) {
    latest = (await send(queue.shift())) ?? latest;
  }
  sending = false;
  // A page that later requests have overtaken would undo the player's typing for a moment.
  if (latest) show(latest);
  document.body.removeAttribute("aria-busy");
}

async function send({ view, body, quiet, taken }) {
  const url = new URL(address, location.href);
  url.searchParams.set("version", version);
  for (const [name, value] of Object.entries(view)) url.searchParams.set(name, value);
  const held = [...document.querySelectorAll(".face")].map((card) => card.dataset.stamp);
  const headers = { "Cards-Held": held.join(" ") };
  const { ok, text } = await persistently(url, { method: body ? "POST" : "GET", headers, body });
  const answer = new DOMParser().parseFromString(text, "text/html");
  const next = answer.getElementById("page");
  if (!ok || !next) {
    say(answer.getElementById("reason")?.textContent ?? "That did not reach the app. Try again.");
    return null;
  }
  ({ version, address } = next.dataset);
  history.replaceState(null, "", address);
  taken();
  if (next.dataset.notice || !quiet) say(next.dataset.notice ?? "");
  return answer;
}

async function persistently(url, options) {
  const banner = document.getElementById("offline");
  for (;;) {
    try {
      const response = await fetch(url, options);
      const text = await response.text();
      banner.hidden = true;
      return { ok: response.ok, text };
    } catch {
      // A file that has since moved or changed would fail for ever.
      if (options.body?.has("files")) return { ok: false, text: "" };
      banner.hidden = false;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

function show(answer) {
  document.title = answer.title;
  const top = () => document.activeElement.closest("#side button")?.getBoundingClientRect().top;
  const [pressed, before] = [document.activeElement, top()];
  morph(page(), answer.getElementById("page"));
  // A button stays under the pointer, so that a second press does not land on its neighbour.
  if (before !== undefined && document.activeElement === pressed) {
    const side = document.getElementById("side");
    (side.scrollHeight > side.clientHeight ? side : window).scrollBy(0, top() - before);
  }
  for (const listener of listeners) listener();
}
