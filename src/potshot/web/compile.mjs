// Replaces each file in a zip with its bytecode, made by the browser's own Python: node compile.mjs RUNTIME ZIP

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const COMPILE = `
import ast, importlib.util, marshal, zipfile

def strip(node):
    """Leaves out docstrings and functions' annotations, but not classes' annotations, which declare their fields."""
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        given, node.returns = node.args, None
        for argument in filter(None, [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]):
            argument.annotation = None
    if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef)) and ast.get_docstring(node, clean=False):
        node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
    for inner in getattr(node, "body", ()):
        strip(inner)
    return node

def code_of(name, source):
    if name.startswith("potshot/"):
        return compile(strip(ast.parse(source, name)), name, "exec", dont_inherit=True, optimize=0)
    reads_its_docstrings = name.startswith(("pyodide/", "_pyodide/"))
    return compile(source, name, "exec", dont_inherit=True, optimize=0 if reads_its_docstrings else 2)

with zipfile.ZipFile("/in.zip") as sources, zipfile.ZipFile("/out.zip", "w") as compiled:
    for name in sources.namelist():
        code = marshal.dumps(code_of(name, sources.read(name)))
        compiled.writestr(name, importlib.util.MAGIC_NUMBER + bytes(12) + code)
`;

const [runtime, archive] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
// A traceback then has each line's number, but not its columns, which are a tenth of the download.
const python = await loadPyodide({ indexURL: runtime, env: { PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("/in.zip", readFileSync(archive));
python.runPython(COMPILE);
writeFileSync(archive, python.FS.readFile("/out.zip"));
