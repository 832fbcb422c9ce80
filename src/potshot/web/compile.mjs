// Compiles the Python in zip files with the browser's own Python, in place: node compile.mjs RUNTIME ZIP...

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const python = await loadPyodide({ indexURL: runtime });
const compileArchive = python.runPython(`
import importlib.util, marshal, zipfile

def compile_archive():
    with zipfile.ZipFile("/in.zip") as source, zipfile.ZipFile("/out.zip", "w") as compiled:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                # Docstrings are left out of the standard library, but Pyodide reads its own.
                ours = name.startswith(("potshot", "pyodide", "_pyodide"))
                code = compile(data, name, "exec", dont_inherit=True, optimize=0 if ours else 2)
                name, data = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            compiled.writestr(name, data)

compile_archive
`);
for (const archive of archives) {
  python.FS.writeFile("/in.zip", readFileSync(archive));
  compileArchive();
  writeFileSync(archive, python.FS.readFile("/out.zip"));
}
