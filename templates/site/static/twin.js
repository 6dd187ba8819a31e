// Does the jobs of one tab, in a second copy of the app. converter/site/bridge.py says why.

import { answer, startPython, taken, writeFile } from "./python.js";
import { pathsIn } from "./storage.js";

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
  const { FS } = pyodide;
  for (const path of pathsIn(FS)) FS.unlink(path);
  for (const [path, bytes] of files) writeFile(FS, path, bytes);
  bridge ??= open(module.TwinJobs(report));
  answer(bridge, request);
  postMessage({ outcome: taken(bridge.jobs.outcome()) });
}

onmessage = ({ data }) => work(data).catch(reportError);
