// Starts Python in a worker, with the app and its libraries unpacked.
//
// Starting Python and importing the app is most of a start. So the first start keeps a snapshot of
// Python's memory in the browser, from before it has seen any list, and later starts load that.

import LIBRARIES from "../libraries.js";
import createModule from "../pyodide.asm.js";
import { loadPyodide } from "../pyodide.js";

export const HOME = "/home/sg40k";
const VERSION = new URL("../", import.meta.url);
export const TOP = new URL("../", VERSION).href;
const SNAPSHOTS = "sg40k snapshots";

// Not every host knows the type of a .wasm file, without which a browser will not stream it.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (response, imports) => {
  const typed = new Response((await response).body, { headers: { "Content-Type": "application/wasm" } });
  return instantiate(typed, imports).catch((failure) => {
    // Pyodide would only log this, and never settle.
    reportError(failure);
    throw failure;
  });
};

/** Gives Pyodide, the bridge's module, and a function that opens the app on the files in HOME. */
export async function startPython() {
  const fetching = fetchArchive();
  const snapshot = await keptSnapshot().catch(() => null);
  const pyodide = await loadPyodide({
    indexURL: VERSION.href,
    stdLibURL: new URL("python.zip", VERSION).href,
    createPyodideModule: (settings) => createWithLibraries(settings, snapshot),
    env: { SG40K_HOME: HOME, PYTHONOPTIMIZE: "2", PYDANTIC_DISABLE_PLUGINS: "1" },
    _loadSnapshot: snapshot,
    _makeSnapshot: !snapshot,
  });
  unpack(await fetching, pyodide.FS);
  pyodide.FS.mkdirTree(HOME);
  if (snapshot) {
    snapshot.transfer?.(0); // This frees it, though Pyodide holds on to its settings.
  } else {
    // Nothing that a start makes is garbage, so there is little point in looking for it often.
    pyodide.runPython(`
      import gc, sys
      gc.set_threshold(100_000)
      sys.path[:0] = ["/app", "/wheels"]
      from converter.site.bridge import warm_up
      warm_up()
      gc.freeze()
    `);
    await keepSnapshot(pyodide).catch(() => {});
  }
  const module = pyodide.pyimport("converter.site.bridge");
  const open = (jobs) => module.Bridge(HOME, jobs, TOP, VERSION.href.slice(TOP.length, -1));
  return { pyodide, module, open };
}

/** A snapshot holds the addresses of compiled libraries. Linked ahead of Python, they never move. */
async function createWithLibraries(settings, snapshot) {
  settings.dynamicLibraries = Object.keys(LIBRARIES);
  settings.locateFile = (path) => new URL(LIBRARIES[path] ?? path, VERSION).href;
  const module = await createModule(settings);
  if (snapshot?.byteLength > module.HEAP8.length) module._emscripten_resize_heap(snapshot.byteLength);
  return module;
}

async function keptSnapshot() {
  const kept = await caches.match(TOP, { cacheName: SNAPSHOTS });
  return kept?.headers.get("Version") === VERSION.href ? kept.arrayBuffer() : null;
}

/** A browser may refuse to keep it, and every start is then like the first. */
async function keepSnapshot(pyodide) {
  const cache = await caches.open(SNAPSHOTS);
  const snapshot = new Blob([pyodide.makeMemorySnapshot()]);
  cache.put(TOP, new Response(snapshot, { headers: { Version: VERSION.href } })).catch(() => {});
}

/** Says whether there was one to forget. */
export const forgetSnapshot = async () => globalThis.caches?.delete(SNAPSHOTS).catch(() => false);

/** Passes a request to the app, and gives the status, headers and body of its answer. */
export function answer(bridge, { address, method, headers, body }) {
  const [status, fields, data] = taken(bridge.answer(address, method, headers, body));
  return { status, headers: fields, body: data };
}

/** Copies a Python value, and lets Python free it. */
export function taken(proxy) {
  const copy = proxy.toJs();
  proxy.destroy();
  return copy;
}

export function writeFile(FS, path, bytes, options) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes, options);
}

async function fetchArchive() {
  const { body } = await fetch(new URL("app.bin", VERSION));
  const plain = new Response(body.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await plain.arrayBuffer());
}

/** The archive is one line of JSON, with each file's path and size, and then the files. */
function unpack(archive, FS) {
  let at = archive.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(archive.subarray(0, at)));
  for (const [path, size] of Object.entries(sizes)) {
    writeFile(FS, path, archive.subarray(at, (at += size)), { canOwn: true });
  }
}
