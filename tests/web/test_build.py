"""`potshot web`, the cache of built sites, and `potshot serve`."""

import gzip
import http.client
import os
import shutil
from urllib.parse import urlsplit

import pytest

from potshot.web import bytecode, code, runtime, site, site_cache
from tests.conftest import need
from tests.processes import running


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_two_builds_at_once_give_the_same_bytes_and_remove_only_an_older_builds_files(site_folder, tmp_path):
    folder = tmp_path / "my site"
    shutil.copytree(site_folder, folder)
    next(folder.glob("program-*")).rename(folder / "program-0123456789abcdef")
    (folder / "scripts-of-mine").mkdir()
    others = {"notes.txt": b"mine", "scripts-of-mine/a.js": b"mine too"}
    for name, data in others.items():
        (folder / name).write_bytes(data)
    with running("web", folder) as first, running("web", folder) as second:
        assert [(each.communicate(timeout=300)[0], each.returncode) for each in (first, second)] == [("", 0)] * 2
    built, wanted = contents(folder), contents(site_folder) | others
    assert [name for name in built | wanted if built.get(name) != wanted.get(name)] == []


@pytest.mark.parametrize("name", ["index.html", "service-worker.js", "manifest.webmanifest", "licences.txt"])
def test_another_sites_file_is_never_replaced(potshot, tmp_path, name):
    (tmp_path / name).write_text("mine")
    status, _, err = potshot("web", tmp_path)
    assert (status, contents(tmp_path)) == (1, {name: b"mine"})
    assert "another folder" in " ".join(err.split())


def test_a_folder_that_cannot_be_made_is_explained(potshot, tmp_path):
    (tmp_path / "file").touch()
    status, _, err = potshot("web", tmp_path / "file" / "site")
    assert status == 1
    assert "cannot be written" in err


def test_the_download_before_play_is_at_most_8_mb_even_from_a_host_that_packs_nothing(site_folder):
    need(shutil.which("node"), "Node.js")
    before_play = [data for name, data in contents(site_folder).items() if not name.endswith((".gz", ".pcm"))]
    assert sum(map(len, before_play)) <= 8_000_000


def test_a_file_has_the_same_bytecode_alone_as_among_the_rest_and_a_damaged_cache_is_mended(site_folder, tmp_path):
    need(shutil.which("node"), "Node.js")
    shared = runtime.runtime_folder()
    shutil.copytree(shared, tmp_path / "runtime")
    sources = dict([item for item in code.program_files().items() if item[0].endswith(".py")][::25])
    (tmp_path / "runtime" / "bytecode.zip").write_bytes(b"PK damaged")
    compiled = bytecode.compiled(tmp_path / "runtime", sources)
    program = code.unzipped(gzip.decompress(next(site_folder.glob("program-*/*.bin")).read_bytes()))
    assert compiled == {name: program[f"{name}c"] for name in sources}
    (tmp_path / "runtime" / "pyodide.mjs").unlink()
    assert bytecode.compiled(tmp_path / "runtime", sources) == compiled
    with pytest.raises(bytecode.CannotCompile, match=r"Node\.js failed"):
        bytecode.compiled(tmp_path / "runtime", {name: source + b"\n" for name, source in sources.items()})


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """Gives a small site from an empty cache. `cached.builds` counts the builds."""
    monkeypatch.setenv("POTSHOT_CACHE", str(tmp_path))

    def build(folder):
        get.builds += 1
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("index.html", "main.js"):
            (folder / name).write_text(name)

    def get(name="one"):
        return site_cache.site_named(name, build)

    get.builds = 0
    yield get
    site_cache._until_exit.close()


def test_a_cached_site_is_built_once_and_again_if_it_is_damaged(cached):
    whole = contents(cached())
    (cached() / "main.js").write_text("main.j")
    assert cached.builds == 1
    assert contents(cached()) == whole
    (cached() / "main.js").unlink()
    assert (contents(cached()), cached.builds) == (whole, 3)


def test_with_a_cache_that_cannot_be_written_the_site_lasts_for_this_run(cached, tmp_path):
    (tmp_path / "built").write_text("a file is in the way")
    folder = cached()
    assert set(contents(folder)) == {"index.html", "main.js"}
    site_cache._until_exit.close()
    assert not folder.exists()


def test_old_sites_are_removed_unless_they_are_being_served(cached):
    finished = cached("finished")
    site_cache._until_exit.close()
    served = cached("served")
    for old in (finished, served):
        os.utime(old.parent, (0, 0))
    for number in range(site_cache.SITES_KEPT):
        cached(str(number))
    assert (finished.exists(), served.exists()) == (False, True)


def test_a_change_to_the_source_makes_another_site(monkeypatch):
    monkeypatch.setattr(site_cache, "site_named", lambda name, build: name)
    before, sources = site.cached_site(), code.own_sources()
    assert {"backends/web/page/style.css", "web/compile.mjs", "shell/fonts/B612-Bold.otf"} <= sources.keys()
    monkeypatch.setattr(code, "own_sources", lambda: sources | {"catalog.py": b""})
    assert site.cached_site() != before


def test_serve_prints_its_address_sends_only_the_site_packed_and_cacheable_and_ends_when_told(site_folder):
    with running("serve", "--port", 0) as server:
        address = urlsplit(server.stdout.readline().strip())
        assert (address.scheme, address.hostname, address.path) == ("http", "127.0.0.1", "/")

        def get(path, **headers):
            connection = http.client.HTTPConnection(address.netloc, timeout=60)
            connection.request("GET", path, headers={name.replace("_", "-"): text for name, text in headers.items()})
            with connection.getresponse() as response:
                data = response.read()
            connection.close()
            return response.status, response.headers, data

        script = next(site_folder.glob("runtime-*/pyodide.asm.js"))
        path = f"/{script.parent.name}/{script.name}"
        _, headers, data = get(path, Accept_Encoding="gzip")
        assert (headers["Content-Encoding"], gzip.decompress(data)) == ("gzip", script.read_bytes())
        assert "immutable" in headers["Cache-Control"]
        assert "Accept-Encoding" in headers["Vary"]
        assert headers["Content-Type"].startswith("text/javascript")
        assert get(path)[2] == script.read_bytes()
        for path in ("/", "/service-worker.js"):
            status, headers, _ = get(path, Accept_Encoding="gzip")
            assert (status, headers["Cache-Control"]) == (200, "no-cache")
        assert get(path, Accept_Encoding="gzip", If_None_Match=headers["ETag"])[0] == 304
        for path in ("/../checksum", "/%2e%2e/checksum", "/..%5cchecksum", f"/{script.parent.name}/", "/none", "/%00"):
            assert get(path)[0] == 404, path
        server.terminate()
        assert server.communicate(timeout=60)[0] == ""
        assert server.returncode == 0 or os.name == "nt"  # where terminate() cannot be caught
