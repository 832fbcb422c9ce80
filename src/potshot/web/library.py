"""Choosing the part of the standard library that the program can reach."""

import re
from collections.abc import Iterable, Iterator, Mapping

_IMPORTED_UNSEEN = (
    # By Python itself, and by Pyodide's JavaScript:
    *("site", "zipimport", "traceback", "warnings", "_pylong", "_strptime", "asyncio", "zipfile"),
    *("pyodide.code", "pyodide.ffi", "pyodide.webloop", "pyodide._package_loader", "_pyodide._importhook"),
    *(
        "_pyodide.docstring",
        "_pyodide.jsbind",
        "_pyodide._future_helper",
        "_sysconfigdata__emscripten_wasm32-emscripten",
    ),
    # By msgspec's compiled part:
    *("datetime", "decimal", "uuid"),
    # By name:
    *(f"encodings.{name}" for name in ("ascii", "cp1252", "cp437", "idna", "latin_1", "punycode", "unicode_escape")),
    *(f"encodings.utf_{name}" for name in ("8", "8_sig", "16", "16_be", "16_le", "32", "32_be", "32_le")),
)
_NEVER_NEEDED = re.compile(
    r"(_pydatetime|_pydecimal|_pyio|_pyrepl|argparse|code|concurrent\.futures\.(process|interpreter)|ctypes|doctest"
    r"|email|getopt|gzip|http|importlib\.(metadata|readers|resources)|multiprocessing|optparse|pdb|pickle|platform"
    r"|plistlib|py_compile|pydoc|pyodide\.(console|http)|rlcompleter|statistics|tarfile|test|tracemalloc|unittest"
    r"|urllib\.request)(\.|$)"
)
"""The library imports these only inside functions that a game never calls, or if a compiled module is missing.
The program still gets any that it imports itself."""
_BUILT_IN = ("importlib._bootstrap", "importlib._bootstrap_external")
_IMPORT = re.compile(r"^([ \t]*)(?:from +([\w.]+) +)?import +(\([^)]*\)|(?:\\\n|[^\n#])+)", re.MULTILINE)


def module_name(file: str) -> str:
    return file.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def _imports(file: str, source: bytes) -> Iterator[tuple[str, bool]]:
    """Each name that may be a module, and whether its import is indented.

    The source is searched and not parsed, since the browser's Python may be newer than this one.
    """
    for indent, origin, names in _IMPORT.findall(source.decode(errors="replace")):
        if dots := len(origin) - len(origin.lstrip(".")):
            origin = ".".join([*file.split("/")[:-dots], origin[dots:]]).strip(".")
        for name in re.findall(r"[\w.*]+", re.sub(r"#.*|\bas +\w+", "", names)):
            yield f"{origin}.{name}".strip("."), bool(indent)


def _with_parents(name: str) -> Iterable[str]:
    parts = name.split(".")
    return (".".join(parts[: count + 1]) for count in range(len(parts)))


def reachable(library: Mapping[str, bytes], program: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files of `library` that `program` imports, directly or not. Both are by name in a zip."""
    unseen = {module_name(file): file for file in library if file.endswith(".py")}
    for name in _BUILT_IN:
        unseen.pop(name, None)
    wanted = [name for file, data in program.items() if file.endswith(".py") for name, _ in _imports(file, data)]
    wanted += _IMPORTED_UNSEEN
    chosen = {}
    while wanted:
        for file in (unseen.pop(name) for name in _with_parents(wanted.pop()) if name in unseen):
            chosen[file] = library[file]
            found = _imports(file, library[file])
            wanted += [name for name, indented in found if not (indented and _NEVER_NEEDED.match(name))]
    return chosen
