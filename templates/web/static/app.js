// The page's forms, links and buttons say what they do, and this sends them without a reload.
//   <form method=post> changes a list, and <form method=get> what is on show.
//   data-live="change" or "input" sends a form as it is filled in.
//   <button data-view="a=1&b=2"> changes what is on show.
//   data-repeats lets a double click press a button twice.

import { prepareCards } from "./cards.js";
import { acceptFiles } from "./drop.js";
import { fitEditors, goToLine } from "./editor.js";
import { isStandIn } from "./host.js";
import { followJobs } from "./jobs.js";
import { unsent } from "./morph.js";
import { say } from "./notice.js";
import { currentVersion, onShown, request } from "./requests.js";
import { openShared } from "./sharing.js";
import { pathOnShow, remember, takeUnsent } from "./typing.js";

const TYPING_MS = 250;
const byId = (id) => document.getElementById(id);
const page = () => byId("page");
const isPost = (form) => form.getAttribute("method") === "post";
let typing = null;
let afterwards = null;
let visited = null;

function send(form, submitter = null, taken = undefined) {
  for (const field of form.elements) unsent.delete(field);
  const fields = new FormData(form, submitter);
  if (isPost(form)) request({ to: form.getAttribute("action"), body: fields, taken });
  else request({ view: joined(fields) });
  if ("clears" in form.dataset) form.reset();
}

function joined(fields) {
  return Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name).join()]));
}

/** Sends what is being typed, so that it comes before whatever the player does next. */
function finishTyping() {
  if (!typing) return;
  const { form, timer, taken } = typing;
  typing = null;
  clearTimeout(timer);
  send(form, null, taken);
}

addEventListener("input", ({ target }) => {
  const { form } = target;
  unsent.add(target);
  if (!form?.dataset.live) return;
  if (typing?.form === form) clearTimeout(typing.timer);
  else finishTyping();
  typing = { form, taken: isPost(form) ? remember(target, currentVersion()) : undefined };
  if (form.dataset.live !== "input") return;
  typing.timer = setTimeout(finishTyping, TYPING_MS);
  document.body.setAttribute("aria-busy", "true");
  fitEditors();
});

addEventListener("change", finishTyping);
addEventListener("focusout", ({ target }) => target.form === typing?.form && finishTyping());

addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  finishTyping();
  if (event.submitter || !form.dataset.live) send(form, event.submitter);
  // Enter in a search presses the first thing that it finds.
  const { first } = form.dataset;
  if (first) afterwards = () => document.querySelector(first)?.click();
  if (first) request({});
});

addEventListener("click", (event) => {
  const button = event.target.closest("[data-view]");
  const link = event.target.closest("a:not(.skip)");
  if (button) {
    finishTyping();
    const { view, focus, goToLine: line } = button.dataset;
    afterwards = line ? () => goToLine(Number(line)) : () => byId(focus)?.focus();
    request({ view: Object.fromEntries(new URLSearchParams(view)) });
  } else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    finishTyping();
    // Save list must hold the edits that are still on their way, in whatever copy they end up.
    request(link.id === "save" ? { view: { save: "" } } : { to: link.href, latest: true });
  } else if (event.target.matches("dialog")) {
    event.target.close();
  } else if (event.target.closest("#dismiss")) {
    say("");
  }
});

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const undo = key === "z" && !event.shiftKey ? "undo" : ["z", "y"].includes(key) && "redo";
  // Words that are no part of the list yet are the field's own to undo.
  const { target } = event;
  const isDraft = target.matches("input[type=search]") || (unsent.has(target) && !typing);
  const button = byId(key === "s" ? "save" : !isDraft && undo);
  if (!button) return;
  event.preventDefault();
  button.click();
});

addEventListener(
  "close",
  ({ target }) => "wanted" in target.dataset && request({ view: { card: "" }, quiet: true }),
  { capture: true },
);

addEventListener("popstate", () => {
  finishTyping();
  if (!openShared(location.href)) request({ to: location.href, back: true });
});

addEventListener("beforeunload", (event) => byId("offline").hidden || event.preventDefault());

// The Back button may bring this page back from another site just as it was left.
addEventListener("pageshow", (event) => event.persisted && location.reload());

function settle() {
  prepareCards();
  fitEditors();
  const dialog = byId("working");
  if (dialog && !("wanted" in dialog.dataset)) dialog.close();
  else if (dialog && !dialog.open) dialog.showModal();
  const { focus, reveal } = page().dataset;
  // The player may have gone on to type somewhere else while the answer was on its way.
  if (focus && !typing) byId(focus)?.focus();
  if (reveal) byId(reveal)?.scrollIntoView({ block: "nearest" });
  const then = afterwards;
  afterwards = null;
  then?.();
  followJobs();
  if (visited !== pathOnShow()) takeUnsent().forEach((entry) => request(entry));
  visited = pathOnShow();
}

onShown(settle);
acceptFiles(say);
const followed = location.href;
if (isStandIn) {
  if (location.search) request({ to: location.href, back: true });
  // This brings the first page up to date, and is dropped if another has opened in its place.
  request({ quiet: Boolean(location.search) });
} else {
  // The cookie has taken over from the token, which should reach no bookmark or screenshot.
  history.replaceState(null, "", page().dataset.address);
}
openShared(followed);
settle();
document.body.dataset.running = "";
