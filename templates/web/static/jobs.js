// Follows the jobs at the foot of the page, and takes up what each has made when it ends.

import { morph } from "./morph.js";
import { released } from "./pointer.js";
import { ask, parse, request } from "./requests.js";
import { pathOnShow, tab } from "./typing.js";

const POLL_MS = 400;
const jobs = () => document.getElementById("jobs");
const taken = new Set();
let timer = null;

export function followJobs() {
  clearTimeout(timer);
  if (jobs().dataset.running) timer = setTimeout(poll, POLL_MS);
  for (const result of jobs().querySelectorAll("[data-tab]")) {
    const { id } = result.closest("li");
    if (result.dataset.tab !== tab || taken.has(id)) continue;
    taken.add(id);
    if (result.matches("a")) {
      request({ to: result.href, quiet: true });
      request({ quiet: true });
    } else if (new URL(result.getAttribute("action"), location.href).pathname === pathOnShow()) {
      result.requestSubmit();
    }
  }
}

async function poll() {
  const { body } = await ask(jobs().dataset.address);
  const next = (await parse(body)).getElementById("jobs");
  await released();
  // When a job ends, the screen that shows its result changes too.
  if (next?.dataset.running !== jobs().dataset.running) return request({ quiet: true });
  morph(jobs(), next);
  followJobs();
}
