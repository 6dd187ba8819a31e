// Node.js runs this while the site is made: node pack.mjs PARTS APP OUT
// Bytecode must come from the Python that will run it, so converter/site/packing.py runs in Pyodide.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [parts, app, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(parts, "node_modules/pyodide/pyodide.mjs")));
// Optimising leaves out docstrings, which are a tenth of the download.
const env = { PYTHONOPTIMIZE: "2", PYTHONHASHSEED: "0", SG40K_HOME: "/tmp/rehearsal" };
const pyodide = await loadPyodide({ env });
const folders = { app, out, wheels: join(parts, "wheels"), bytecode: join(parts, "bytecode") };
for (const [name, root] of Object.entries(folders)) {
  mkdirSync(root, { recursive: true });
  pyodide.mountNodeFS(`/${name}`, root);
}
try {
  pyodide.runPython(`
    import sys
    sys.path[:0] = ["/app", "/wheels"]
    sys.dont_write_bytecode, sys.pycache_prefix = False, "/bytecode"
    from converter.site.packing import pack
    pack("/out")
  `);
} catch (failure) {
  console.error(failure.message);
  process.exitCode = 1;
}
