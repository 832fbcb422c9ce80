"""Downloading the runtime, from stand-ins for npm, pip and the mirror."""

import hashlib
import io
import os
import sys
import tarfile

import pytest

from potshot.core.errors import PotshotError
from potshot.web import runtime
from tests.web.static_host import cut_short, hanging_up, missing, sending, static_host

FILES = {name: hashlib.shake_128(name.encode()).digest(3000) for name in runtime.HASHES}


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Makes a stand-in for npm or pip, which leaves a file or fails. No real one can be found."""
    folder = tmp_path / "programs"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(runtime, "find_spec", lambda name: None)

    def make(name, file=None, data=b"", error=None):
        script = folder / f"{name}-script.txt"
        script.write_text(f"raise SystemExit({error!r})" if error else f"open({file!r}, 'wb').write({data!r})")
        start = f'"{sys.executable}" "{script}"'
        program = folder / (f"{name}.cmd" if os.name == "nt" else name)
        program.write_text(f"@{start}" if os.name == "nt" else f"#!/bin/sh\nexec {start}")
        program.chmod(0o755)
        return program

    return make


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch, programs):
    (tmp_path / "mirror").mkdir()
    for name, data in FILES.items():
        (tmp_path / "mirror" / name).write_bytes(data)
    programs("pip", runtime.MSGSPEC_WHEEL, FILES[runtime.MSGSPEC_WHEEL])
    monkeypatch.setenv("POTSHOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(runtime, "HASHES", {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()})
    with static_host(tmp_path / "mirror") as host:
        monkeypatch.setattr(runtime, "MIRROR", host.url)
        yield host


def package(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def fetched():
    return {path.name: path.read_bytes() for path in runtime.runtime_folder().iterdir()}


def test_with_npm_it_comes_from_npm_once(programs, mirror):
    programs("npm", "pyodide.tgz", package(FILES))
    assert fetched() == FILES
    programs("npm", error="npm error asked twice")
    assert (fetched(), mirror.requests) == (FILES, [])


def test_with_no_npm_it_comes_from_the_mirror_and_a_damaged_cache_is_mended():
    assert fetched() == FILES
    (runtime.runtime_folder() / "pyodide.asm.wasm").write_bytes(b"cut")
    (runtime.runtime_folder() / runtime.MSGSPEC_WHEEL).unlink()
    assert fetched() == FILES


@pytest.mark.parametrize(
    ("npm", "message"),
    [
        (
            {"error": "npm error code ECONNRESET\nnpm error more"},
            r"could not be downloaded \(npm error code ECONNRESET\)",
        ),
        ({"file": "other.txt"}, "it left no file"),
        ({"file": "a.tgz", "data": package(FILES)[:5000]}, "the package is damaged"),
        ({"file": "a.tgz", "data": b"<html>Log in</html>"}, "the package is damaged"),
        ({"file": "a.tgz", "data": package({})}, "the package is damaged"),
        ({"file": "a.tgz", "data": package(FILES | {"pyodide.asm.mjs": b"other"})}, "pyodide.asm.mjs differs"),
    ],
    ids=["failed", "empty", "cut", "not a package", "another package", "altered"],
)
def test_a_bad_download_from_npm_is_explained_and_not_kept(programs, npm, message):
    programs("npm", **npm)
    with pytest.raises(PotshotError, match=message):
        runtime.runtime_folder()
    assert not runtime.cache_folder().exists()


@pytest.mark.parametrize(
    ("fault", "message"),
    [(missing, "not found"), (cut_short, "cut short"), (hanging_up, "cut short"), (sending(b"other"), "differs")],
    ids=["missing", "cut", "no answer", "altered"],
)
def test_a_bad_download_from_the_mirror_fails_the_command_plainly(mirror, potshot, tmp_path, fault, message):
    mirror.faults["python_stdlib.zip"] = fault
    status, out, err = potshot("web", tmp_path / "site")
    assert (status, out) == (1, "")
    assert message in " ".join(err.lower().split())
    assert "python_stdlib.zip" in err
    assert not runtime.cache_folder().exists()


def test_a_failed_or_altered_msgspec_or_no_pip_is_explained(programs):
    programs("pip", error="ERROR: No matching distribution")
    with pytest.raises(PotshotError, match=r"msgspec.*No matching distribution"):
        runtime.runtime_folder()
    pip = programs("pip", runtime.MSGSPEC_WHEEL, b"other")
    with pytest.raises(PotshotError, match=r"msgspec.*differs"):
        runtime.runtime_folder()
    pip.unlink()
    with pytest.raises(PotshotError, match=r"needs pip.*ensurepip"):
        runtime.runtime_folder()


def test_a_cache_that_cannot_be_written_names_the_way_out():
    runtime.cache_folder().write_text("a file is in the way")
    with pytest.raises(PotshotError, match=r"cannot be written.*POTSHOT_CACHE"):
        runtime.runtime_folder()
