// The page of one list. Its forms and buttons say what they do; this sends them without a reload.
//   <form method=post> changes the list, and <form method=get> what is on show.
//   data-live="change" or "input" sends a form as it is filled in.
//   <button data-view="a=1&b=2"> changes what is on show.

import { prepareCards } from "./cards.js";
import { acceptFiles } from "./drop.js";
import { fitEditors, goToLine, remember, takeUnsent } from "./editor.js";
import { unsent } from "./morph.js";
import { say } from "./notice.js";
import { currentVersion, fieldsOf, isIdle, onShown, request } from "./requests.js";

const TYPING_MS = 250;
const POLL_MS = 300;
const byId = (id) => document.getElementById(id);
const page = () => byId("page");
const fetched = new Set([byId("download")?.href]);
let typing = null;
let poll = null;
let afterwards = null;

function send(form, submitter = null, taken = undefined) {
  const fields = fieldsOf(form, submitter);
  if (form.getAttribute("method") === "post") request({ body: fields, taken });
  else request({ view: joined(fields) });
  if ("clears" in form.dataset) form.reset();
}

function joined(fields) {
  return Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name).join()]));
}

function finishTyping() {
  if (!typing) return;
  const { form, timer, taken } = typing;
  typing = null;
  clearTimeout(timer);
  send(form, null, taken);
}

addEventListener("input", ({ target }) => {
  unsent.add(target);
  if (target.form?.dataset.live !== "input") return;
  if (typing?.form === target.form) clearTimeout(typing.timer);
  else finishTyping();
  const taken = target.matches("textarea") ? remember(target, currentVersion()) : undefined;
  typing = { form: target.form, taken, timer: setTimeout(finishTyping, TYPING_MS) };
  document.body.setAttribute("aria-busy", "true");
  fitEditors();
});

addEventListener("change", ({ target: { form } }) => {
  if (form?.dataset.live !== "change") return;
  finishTyping();
  if (form.reportValidity()) send(form);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  finishTyping();
  // Enter in a live field has sent it already.
  if (event.submitter || !event.target.dataset.live) send(event.target, event.submitter);
});

addEventListener("click", (event) => {
  const button = event.target.closest("[data-view]");
  if (button) {
    finishTyping();
    const { view, focus, goToLine: line } = button.dataset;
    afterwards = line ? () => goToLine(Number(line)) : () => byId(focus)?.focus();
    request({ view: Object.fromEntries(new URLSearchParams(view)) });
  } else if (event.target.matches("dialog")) {
    event.target.close();
  } else if (event.target.closest("#dismiss")) {
    say("");
  } else if (event.target.closest("#save") && (typing || !isIdle())) {
    // The file must hold the last keystroke too.
    event.preventDefault();
    afterwards = () => byId("save").click();
    finishTyping();
  }
});

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const writing = event.target.matches("textarea, input:is([type=text], [type=search])");
  const undo = key === "z" && !event.shiftKey ? "undo" : ["z", "y"].includes(key) && "redo";
  const button = key === "s" ? "save" : !writing && undo;
  if (!button) return;
  event.preventDefault();
  byId(button).click();
});

byId("working").addEventListener("close", () => {
  if ("wanted" in byId("working").dataset) request({ view: { card: "" }, quiet: true });
});

// Leaving a field is what sends it, and a reload or a closed tab does not leave it.
addEventListener("beforeunload", (event) => {
  document.activeElement?.blur();
  if (!byId("offline").hidden) event.preventDefault();
});

function settle() {
  prepareCards();
  fitEditors();
  const dialog = byId("working");
  if (!("wanted" in dialog.dataset)) dialog.close();
  else if (!dialog.open) dialog.showModal();
  const { focus, reveal } = page().dataset;
  if (focus) byId(focus)?.focus();
  if (reveal) byId(reveal)?.scrollIntoView({ block: "nearest" });
  afterwards?.();
  afterwards = null;
  followJob();
}

function followJob() {
  clearTimeout(poll);
  if (document.querySelector("progress")) {
    poll = setTimeout(() => request({ quiet: true }), POLL_MS);
  }
  const link = byId("download");
  if (link && !fetched.has(link.href)) {
    fetched.add(link.href);
    link.click();
  }
}

onShown(settle);
acceptFiles(say);
history.replaceState(null, "", page().dataset.address);
settle();
for (const { field, text, version } of takeUnsent()) {
  const body = new FormData();
  const [action, file] = field.split(/:(.*)/);
  for (const [name, value] of Object.entries({ action, file, text })) body.set(name, value ?? "");
  request({ body, view: { version } });
}
document.body.dataset.running = "";
