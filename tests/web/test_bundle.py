"""The site holds all the Python and the sounds that the program can ask for, and little else."""

import ast
import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from potshot.games.tankwars.rules.catalogue import sound_recipes
from potshot.web import code, library, runtime
from tests.conftest import need

ONLY_ON_THE_DESKTOP = {
    "potshot/__init__.py": {"potshot.arena.matches", "potshot.arena.tournaments"},
    "potshot/games/tankwars/ui/play/battlefield.py": {"resource"},
}
"""Imports on a path that a browser never takes."""

IN_PYODIDE = """
import gc, importlib, json, sys, traceback, warnings, zipfile
with zipfile.ZipFile("/program.zip") as program:
    program.extractall("/program", [name for name in program.namelist() if name.startswith("msgspec/")])
sys.path[:0] = ["/program", "/program.zip"]

failed = {}
for name in MODULES:
    try:
        importlib.import_module(name)
    except Exception as error:
        failed[name] = repr(error)

from potshot.backends.web.speaker import name_of
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.ui.sounds import item_sound
from potshot.shell.audio import Sound
for spec in CATALOGUE.weapons.values():
    item_sound(spec.fire_sound), item_sound(spec.impact_sound or "shot")
sounds = [name_of(each) for each in gc.get_objects() if isinstance(each, Sound)]

# The library imports more for each of these.
import datetime, msgspec
datetime.datetime.strptime("1990", "%Y"), str(10**4000), int("9" * 4000), warnings.warn("a warning")
msgspec.json.decode(msgspec.json.encode(datetime.date.today()), type=datetime.date)
for encoding in ("utf-16", "utf-16-be", "utf-16-le", "utf-8-sig", "cp1252", "idna"):
    "é".encode(encoding)
try:
    item_sound(("not a recipe",))
except AttributeError:
    print(json.dumps({"failed": failed, "sounds": sounds, "traceback": traceback.format_exc()}))
"""


def parsed_program():
    return {file: ast.parse(data) for file, data in code.program_files().items() if file.endswith(".py")}


def imports_in(node):
    """Those inside functions too, but not those that only a type checker makes."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module
        modules = (f"{node.module}.{alias.name}" for alias in node.names)
        yield from (name for name in modules if (code.PACKAGE.parent / f"{name.replace('.', '/')}.py").exists())
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child)


@pytest.fixture(scope="module")
def found(site_folder, tmp_path_factory):
    need(shutil.which("node"), "Node.js")
    folder, modules = tmp_path_factory.mktemp("bundle"), set()
    for file, tree in parsed_program().items():
        modules |= {library.module_name(file), *imports_in(tree)} - ONLY_ON_THE_DESKTOP.get(file, set())
    for name in ("library", "program"):
        (folder / name).write_bytes(gzip.decompress(next(site_folder.glob(f"{name}-*/*.bin")).read_bytes()))
    (folder / "check.py").write_text(f"MODULES = {sorted(modules)}{IN_PYODIDE}", encoding="utf-8")
    command = [shutil.which("node"), Path(__file__).with_name("run_in_pyodide.mjs"), runtime.runtime_folder()]
    command += [folder / name for name in ("library", "program", "check.py")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)


def test_every_module_in_the_bundle_and_all_that_it_names_imports_under_pyodide(found):
    assert found["failed"] == {}


def test_a_traceback_names_the_file_and_the_line(found):
    assert re.search(r'tankwars/ui/sounds.py", line \d+, in item_sound', found["traceback"])


def test_every_sound_is_in_the_bank_under_the_name_that_the_browser_gives_it(found, site_folder):
    page = (site_folder / "index.html").read_text(encoding="utf-8")
    bank = json.loads(re.search(r'<script id="site"[^>]*>(.*?)</script>', page)[1])["sounds"]
    assert set(found["sounds"]) == set(bank["index"])
    assert max(map(sum, bank["index"].values())) * 2 == (site_folder / bank["file"]).stat().st_size


def calls(node, name):
    return [each for each in ast.walk(node) if isinstance(each, ast.Call) and getattr(each.func, "id", "") == name]


def test_no_sound_is_made_in_play_where_the_build_would_not_find_it():
    trees = [ast.parse(data) for file, data in code.program_files().items() if re.search(rb"Sound(Recipe)?\(", data)]
    functions = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    assert [function.name for function in functions if calls(function, "Sound")] == ["item_sound"]
    assert sum(len(calls(tree, "SoundRecipe")) for tree in trees) == len(set(sound_recipes()))


def test_the_desktops_parts_are_left_out():
    assert not [file for file in code.program_files() if re.search(r"/(cli|bench|envs|server|sdl|page|fonts)/", file)]


def test_the_library_holds_what_is_imported_however_that_is_written_and_no_more():
    sources = {
        "a/__init__.py": b"from . import b as other, c  # and not d\n",
        "a/b.py": b"from .deep.e import (\n  one,  # (a note\n  two)\ndef f():\n    import lazy, pdb\n",
        **dict.fromkeys(["a/c.py", "a/d.py", "a/deep/__init__.py", "a/deep/e.py", "lazy.py", "pdb.py"], b""),
        **dict.fromkeys(["other.py", "d.py", "statistics.py"], b""),
    }
    chosen = library.reachable(sources, {"main.py": b"import a\ndef f():\n    from statistics import mean\n"})
    assert sources.keys() - chosen.keys() == {"a/d.py", "pdb.py", "other.py", "d.py"}
