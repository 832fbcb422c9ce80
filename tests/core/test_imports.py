import sys

from potshot.core import imports


def test_a_slice_imports_one_module_after_those_that_it_needs(tmp_path, monkeypatch):
    sources = {
        "__init__": "",
        "parts/__init__": "",
        "parts/leaf": "VALUE = 1",
        "parts/other": "",
        "later": "",
        "top": "from sliced.parts.leaf import VALUE\nfrom sliced.parts import other\ndef f():\n import sliced.later",
    }
    (tmp_path / "sliced/parts").mkdir(parents=True)
    for name, source in sources.items():
        (tmp_path / f"sliced/{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(imports, "SLICE_SECONDS", 0)
    modules = {"sliced.parts.leaf", "sliced.parts.other", "sliced.top", "sliced.later"}
    assert [len(modules & sys.modules.keys()) for _ in imports.import_in_slices("sliced.top")] == [1, 2, 3]
    assert not list(imports.import_in_slices("sliced.top"))
