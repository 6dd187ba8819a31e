// Follows the jobs at the foot of the page, and saves a download when it is ready.

import { morph } from "./morph.js";
import { released } from "./pointer.js";
import { ask, parse, request } from "./requests.js";
import { tab } from "./typing.js";

const POLL_MS = 400;
const jobs = () => document.getElementById("jobs");
const saved = new Set();
let timer = null;

export function followJobs() {
  clearTimeout(timer);
  if (jobs().dataset.running) timer = setTimeout(poll, POLL_MS);
  for (const link of jobs().querySelectorAll("a[download]")) {
    if (link.dataset.tab !== tab || saved.has(link.href)) continue;
    saved.add(link.href);
    request({ to: link.href, quiet: true });
    request({ quiet: true });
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
