// Runs a Python script in Pyodide under Node, so that what it compiles matches the browser's Python.
// Usage: node precompile.mjs PYODIDE_FOLDER WORK_FOLDER SCRIPT. The script sees WORK_FOLDER as /work.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, workFolder, script] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
  const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // Smaller bytecode.
  python.mountNodeFS("/work", workFolder);
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
