import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

import icegames

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
WITH_EXAMPLES = [page for page in PAGES if ">>> " in page.read_text(encoding="utf-8")]
MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("icegames/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"(?m)^```.*$", "", page.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=LENIENT).run(examples)
    assert tried and not failed


@pytest.mark.parametrize("module", MODULES_WITH_EXAMPLES)
def test_docstring_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    packages = {name: getattr(icegames, name) for name in ("search", "synapse", "actop", "draw", "course")}
    failed, tried = doctest.testmod(
        import_module(module), extraglobs={"icegames": icegames, **packages}, optionflags=LENIENT
    )
    assert tried and not failed


def test_links_lead_somewhere():
    broken = [
        (page.name, target)
        for page in PAGES
        for target in re.findall(
            r"(?:\]\(|src=\"|srcset=\")([^)\"#:]+)[)\"#]", page.read_text(encoding="utf-8")
        )
        if not (page.parent / target).exists()
    ]
    assert not broken
