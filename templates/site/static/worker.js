// Runs the app for one tab: it answers the page's requests in order, and has its jobs done.

import { answer, forgetSnapshot, startPython, taken, writeFile } from "./python.js";
import { Storage, changesIn } from "./storage.js";

/** This has, for each job that is running or waiting, the request and the files that it began with. */
const orders = new Map();
let FS, storage, bridge, jobs;
let twin = null;
let current = null;
let turn = start();

async function start() {
  try {
    const python = await startPython();
    FS = python.pyodide.FS;
    storage = new Storage(FS);
    jobs = python.module.WaitingJobs();
    bridge = await storage.around(() => python.open(jobs));
    postMessage({ ready: true });
  } catch (failure) {
    console.error(failure);
    await forgetSnapshot();
    postMessage({ unloaded: true });
  }
}

function inTurn(step) {
  turn = turn.then(step).catch(async (failure) => {
    console.error(failure);
    await forgetSnapshot();
    postMessage({ broken: true });
  });
}

onmessage = ({ data: request }) =>
  inTurn(async () => {
    const response = await storage.around(() => answer(bridge, request));
    followJobs(request);
    const unfinished = [...orders.values()].map((order) => order.request);
    postMessage({ ...response, unkept: storage.unkept, unfinished }, [response.body.buffer]);
  });

/** Has the twin work on the first job that is wanted, and on no other. */
function followJobs(request) {
  const wanted = taken(jobs.wanted());
  for (const id of orders.keys()) if (!wanted.includes(id)) orders.delete(id);
  for (const id of wanted.filter((each) => !orders.has(each))) {
    orders.set(id, { request, files: changesIn(FS) });
  }
  if (current && current !== wanted[0]) dismissTwin();
  if (current || !wanted.length) return;
  const id = (current = wanted[0]);
  const ifCurrent = (step) => inTurn(() => current === id && step());
  twin ??= new Worker(new URL("twin.js", import.meta.url), { type: "module" });
  twin.onmessage = ({ data }) => ifCurrent(() => (data.outcome ? finish(data) : jobs.report(id, ...data)));
  twin.onerror = (event) => {
    event.preventDefault();
    ifCurrent(fail);
  };
  jobs.report(id, 0, 0);
  twin.postMessage(orders.get(id));
}

async function finish({ outcome, fetched }) {
  await storage.around(() => {
    for (const [path, bytes] of fetched) {
      if (bytes) writeFile(FS, path, bytes);
      else if (FS.analyzePath(path).exists) FS.unlink(path);
    }
  });
  jobs.finish(current, outcome);
  current = null;
  followJobs();
}

function fail() {
  jobs.fail(current);
  followJobs();
}

function dismissTwin() {
  twin.terminate();
  twin = current = null;
}
