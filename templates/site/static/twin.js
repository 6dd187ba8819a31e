// Does the jobs of one tab, in a second copy of the app. converter/site/bridge.py says why.

import { HOME, answer, startPython, taken } from "./python.js";
import { changesIn, replaceFiles } from "./storage.js";

const REPORT_MS = 100;
const python = startPython();
let bridge = null;
let reported = 0;

function report(done, total) {
  if (Date.now() - reported < REPORT_MS) return;
  reported = Date.now();
  postMessage([done, total]);
}

async function work({ request, files }) {
  const { pyodide, module, open } = await python;
  replaceFiles(pyodide.FS, files);
  bridge ??= open(module.TwinJobs(report));
  answer(bridge, request);
  // The community's data is all that a job may change.
  const fetched = [...changesIn(pyodide.FS, files)].filter(([path]) => path.startsWith(`${HOME}/data/`));
  postMessage({ outcome: taken(bridge.jobs.outcome()), fetched });
}

onmessage = ({ data }) => work(data).catch(reportError);
