// Runs a Python file with a site's two archives, as the page would: node run_in_pyodide.mjs RUNTIME LIBRARY PROGRAM FILE

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, library, program, file] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const python = await loadPyodide({ indexURL: runtime, stdLibURL: library });
python.FS.writeFile("/program.zip", readFileSync(program));
python.runPython(readFileSync(file, "utf-8"));
