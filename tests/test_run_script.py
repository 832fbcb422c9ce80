"""run.py installs when it must, and only then."""

import shutil
import tomllib

import pytest
from packaging.requirements import Requirement

import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The pip commands that run.py gives, in a checkout whose .venv exists. `installs.works` says how they go."""

    class Installs(list):
        works = True

    given = Installs()
    shutil.copy(run.ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "python").touch()
    for name, value in {
        "ROOT": tmp_path,
        "VENV": tmp_path,
        "PYTHON": tmp_path / "python",
        "has_pip": lambda: True,
    }.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr(run, "succeeds", lambda *words: "pip" not in words or given.append(words[-1]) or given.works)
    return given


def edit(old, new):
    path = run.ROOT / "pyproject.toml"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_it_installs_once_and_again_only_when_the_dependencies_change(installs):
    run.install(None)
    edit("line-length = ", "line-length =  ")
    run.install(None)
    assert installs == ["."]
    edit('"click>=', '"click>=0,>=')
    run.install(None)
    assert installs == [".", "."]


def test_an_install_that_broke_off_is_tried_again(installs):
    installs.works = False
    with pytest.raises(SystemExit, match="retry"):
        run.install(None)
    installs.works = True
    run.install(None)
    assert installs == [".", "."]


def test_the_tools_for_testing_are_installed_only_for_testing_and_serve_playing_too(installs):
    run.install("dev")
    run.install(None)
    assert installs == [".[dev]"]


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """The npm commands that run.py gives. Those named in `npm.failing` fail."""

    class Commands(list):
        failing = ()

    given = Commands()
    (tmp_path / "package.json").write_text("{}")
    (tmp_path / "node_modules").mkdir()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run.shutil, "which", lambda name: name)
    monkeypatch.setattr(run, "succeeds", lambda _, verb, *rest: given.append(verb) or verb not in given.failing)
    return given


def test_the_javascript_checks_are_installed_once_and_again_when_their_list_changes(npm):
    assert [run.check_scripts(), run.check_scripts()] == [0, 0]
    (run.ROOT / "package.json").write_text("{ }")
    run.check_scripts()
    assert npm == ["install", "run", "run", "install", "run"]


@pytest.mark.parametrize("verb", ["install", "run"])
def test_javascript_checks_that_fail_or_cannot_be_installed_fail_each_time(npm, verb):
    npm.failing = [verb]
    assert [run.check_scripts(), run.check_scripts()] == [1, 1]


def test_with_no_npm_the_javascript_checks_are_left_out_and_it_says_so(npm, monkeypatch, capsys):
    monkeypatch.setattr(run.shutil, "which", lambda name: None)
    assert (run.check_scripts(), npm) == (0, [])
    assert "not checked" in capsys.readouterr().err


def wanted_for_testing():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = map(Requirement, [*project["dependencies"], *project["optional-dependencies"]["dev"]])
    return {each.name: each for each in wanted}


def test_pettingzoo_is_asked_for_only_where_it_installs():
    marker = wanted_for_testing()["pettingzoo"].marker
    assert [marker.evaluate({"python_version": each}) for each in ("3.11", "3.14", "3.15")] == [True, True, False]


@pytest.mark.parametrize(
    ("name", "version"),
    [
        pytest.param("tomlkit", "0.13.2", id="tomlkit drops a new key's comment"),
        pytest.param("playwright", "1.65.3", id="playwright refuses a built-in method as a listener"),
    ],
)
def test_a_version_that_is_known_to_fail_is_not_allowed(name, version):
    assert version not in wanted_for_testing()[name].specifier
