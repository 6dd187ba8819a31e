// Talks to the app, one request at a time, and shows the page that comes back.
// What is on show is in the address; what the list says is in the numbered version on the server.

import { forTheBar, fromTheBar, printed, reach } from "./host.js";
import { morph } from "./morph.js";
import { say } from "./notice.js";
import { keepingPlace, released } from "./pointer.js";
import { nextTurn, tab } from "./typing.js";

const queue = [];
const listeners = [];
const RETRY_MS = 2000;
const page = () => document.getElementById("page");
let now = { ...page().dataset };
let sending = false;

export const onShown = (listener) => listeners.push(listener);
export const currentVersion = () => now.version;

/** Every request that the page makes of the app goes through this function. */
export async function ask(url, options = {}) {
  const banner = document.getElementById("offline");
  for (;;) {
    try {
      const response = await reach(url, options);
      const body = await response.blob();
      banner.hidden = true;
      const { ok, headers } = response;
      return { ok, name: headers.get("File-Name"), prints: headers.has("For-Printing"), body };
    } catch {
      // A file that has since moved or changed would fail for ever.
      if (options.body?.has("files")) return { ok: false, name: null, body: new Blob() };
      banner.hidden = false;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

export const parse = async (body) => new DOMParser().parseFromString(await body.text(), "text/html");

/**
 * Queues a request. `to` is another address, `view` changes the address's parameters, and `body`
 * changes the list. `taken` is called once the app has answered.
 */
export function request(entry) {
  queue.push({ from: page().dataset.kind, tab, turn: nextTurn(), ...entry });
  if (!entry.quiet) document.body.setAttribute("aria-busy", "true");
  if (!sending) sendAll();
}

async function sendAll() {
  sending = true;
  const notices = [];
  let latest = null;
  while (queue.length) {
    latest = (await send(queue.shift(), notices)) ?? latest;
    // A field is sent as the pointer goes down on a button, which must stay put until it comes up.
    if (!queue.length) await released();
  }
  sending = false;
  // A page that later requests have overtaken would undo the player's typing for a moment.
  if (latest) show(latest);
  if (notices.length) say([...new Set(notices)].join(" ").trim());
  if (!sending) document.body.removeAttribute("aria-busy");
}

async function send(entry, notices) {
  const { to, view = {}, body = null, quiet, taken } = entry;
  // A second press on the first page is not meant for the list that the first press opened.
  if (!to && entry.from !== now.kind) return null;
  const url = new URL(to ? fromTheBar(to) : now.address, location.href);
  const isHere = url.pathname === new URL(now.address, location.href).pathname;
  if (isHere && now.version && !entry.latest) url.searchParams.set("version", now.version);
  for (const [name, value] of Object.entries(view)) url.searchParams.set(name, value);
  const held = [...document.querySelectorAll(".face")].map((card) => card.dataset.stamp);
  const headers = { "Cards-Held": held.join(" "), Tab: entry.tab, Turn: entry.turn };
  const answer = await ask(url, { method: body ? "POST" : "GET", headers, body });
  if (answer.name) return save(answer);
  const html = await parse(answer.body);
  const next = html.getElementById("page")?.dataset;
  if (!next) {
    const reason = html.getElementById("reason")?.textContent;
    notices.push(reason ?? "That did not reach the app. Try again.");
    return null;
  }
  const isStep = next.place !== now.place && !entry.back;
  history[isStep ? "pushState" : "replaceState"](null, "", forTheBar(next.address));
  now = { ...next };
  taken?.();
  if (next.notice || !quiet) notices.push(next.notice);
  return html;
}

async function save({ name, prints, body }) {
  if (prints && (await printed(body))) return null;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(body);
  link.download = decodeURIComponent(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return null;
}

function show(html) {
  const next = html.getElementById("page");
  const isAnotherPage = next.dataset.kind !== page().dataset.kind;
  document.title = html.title;
  keepingPlace(() => morph(page(), next));
  if (isAnotherPage) scrollTo(0, 0);
  for (const listener of listeners) listener();
}
