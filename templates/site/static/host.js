// This takes the place of the server's host.js: the app runs in a worker, behind one index.html.

import { nextTurn, safely } from "./typing.js";

const TOP = new URL("./", location.href);
const PLACE = "at";
const JOBS = `jobs ${TOP}`;
const UNKEPT = {
  forbidden: "This browser does not let the app keep your lists.",
  full: "This browser has no room left for your lists.",
};
let connection = null;

export const isStandIn = true;

/** A static host knows only the top of the site, so the rest of an address goes in the query. */
export function forTheBar(address) {
  const url = new URL(address, TOP);
  const place = url.pathname.slice(TOP.pathname.length);
  const query = [place && `${PLACE}=${place}`, url.search.slice(1)].filter(Boolean).join("&");
  return TOP.href + (query && `?${query}`);
}

export function fromTheBar(address) {
  const url = new URL(address, TOP);
  const place = url.searchParams.get(PLACE);
  url.searchParams.delete(PLACE);
  if (place) url.pathname = TOP.pathname + place;
  else url.pathname = url.pathname.replace(/index\.html$/, "");
  return url.href;
}

/** Answers as `fetch` does. It fails if the app cannot be loaded, and then tries afresh. */
export async function reach(url, options) {
  const request = new Request(url, options);
  const { pathname, search } = new URL(request.url);
  const address = pathname.slice(TOP.pathname.length - 1) + search;
  const body = new Uint8Array(await request.arrayBuffer());
  connection ??= connect();
  const answer = await connection({ address, method: request.method, headers: [...request.headers], body });
  document.getElementById("starting")?.remove();
  if ("unkept" in answer) warn(UNKEPT[answer.unkept]);
  noteJobs(answer.unfinished ?? []);
  return new Response(answer.body, { status: answer.status, headers: answer.headers });
}

/** Jobs end with the worker. Their requests are kept for this tab, so a reload starts them again. */
function noteJobs(requests) {
  const plain = requests.map((request) => ({ ...request, body: [...request.body] }));
  safely(() => sessionStorage.setItem(JOBS, JSON.stringify(plain)));
}

function restartJobs(ask) {
  for (const request of safely(() => JSON.parse(sessionStorage.getItem(JOBS))) ?? []) {
    // The app ignores a request whose turn has passed.
    const headers = Object.entries({ ...Object.fromEntries(request.headers), turn: String(nextTurn()) });
    ask({ ...request, headers, body: new Uint8Array(request.body) }).catch(() => {});
  }
}

/** Starts the worker, and gives the function that sends it a request. */
function connect() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = [];
  function close(settle) {
    worker.terminate();
    connection = null;
    waiting.splice(0).forEach(settle);
  }
  worker.onerror = () => close(({ reject }) => reject());
  worker.onmessage = ({ data }) => {
    // A request that broke Python is not sent again, since it would only break it again.
    if (data.broken) close(({ resolve }) => resolve({ status: 500 }));
    else if (data.unloaded) worker.onerror();
    else if (data.ready) keepForOffline();
    else waiting.shift().resolve(data);
  };
  function ask(request) {
    worker.postMessage(request);
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  }
  restartJobs(ask);
  return ask;
}

/** A browser may refuse either of these. The site then still works while it is online. */
async function keepForOffline() {
  try {
    if (matchMedia("(display-mode: standalone)").matches) await navigator.storage.persist();
    await navigator.serviceWorker.register(new URL("offline.js", TOP));
  } catch {}
}

function banner(id, role, text) {
  const line = document.getElementById(id) ?? Object.assign(document.createElement("p"), { id });
  line.setAttribute("role", role);
  if (line.textContent !== text) line.textContent = text;
  if (!line.isConnected) document.body.prepend(line);
  return line;
}

function warn(reason) {
  const remedy = "Your changes last only while this tab is open: use Save list to keep them.";
  if (reason) banner("unkept", "alert", `${reason} ${remedy}`);
  else document.getElementById("unkept")?.remove();
}

/** Opens the browser's print dialog on a document, and says whether it did. */
export async function printed(html) {
  document.getElementById("printing")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { id: "printing", tabIndex: -1 });
  frame.sandbox = "allow-same-origin allow-modals";
  frame.srcdoc = await html.text();
  await new Promise((loaded) => document.body.append(Object.assign(frame, { onload: loaded })));
  await Promise.allSettled([...frame.contentDocument.fonts].map((font) => font.load()));
  frame.contentWindow.print();
  return true;
}

// A link that is opened in another tab, or copied, must be one that the host can answer.
for (const kind of ["pointerdown", "focusin"]) {
  addEventListener(kind, ({ target }) => {
    const link = target.closest?.("a[href^='./']:not([download])");
    if (link) link.href = forTheBar(link.href);
  });
}

const starting = banner("starting", "status", "Starting the app. This takes a few seconds…");
starting.classList.toggle("elsewhere", Boolean(location.hash) || new URLSearchParams(location.search).has(PLACE));
document.getElementById("offline").textContent =
  "The app could not be loaded. Check the connection, or reload this page.";
