import ast
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = {
    "search": 1,
    "synapse": 2,
    "actop": 2,
    "draw": 3,
    "widgets": 4,
    "course": 5,
    "commands": 6,
    "cli": 7,
}
DISPLAY_HOOKS = ("_repr_", "__str__", "plot")


def imports(node, inside=""):
    """The parts of icegames that `node` imports, each with the function that does it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ImportFrom) and (child.module or "").startswith("icegames"):
            yield from ((f"{child.module}.{alias.name}".split(".")[1], inside) for alias in child.names)
        else:
            yield from imports(child, child.name if isinstance(child, ast.FunctionDef) else inside)


def test_imports_run_one_way():
    wrong = []
    for path in ROOT.glob("icegames/*/**/*.py"):
        home = path.relative_to(ROOT).parts[1]
        for part, function in imports(ast.parse(path.read_text(encoding="utf-8"))):
            is_hook = part == "draw" and function.startswith(DISPLAY_HOOKS)
            if part != home and part in LAYERS and LAYERS[part] >= LAYERS.get(home, 0) and not is_hook:
                wrong.append((str(path), part))
    assert not wrong


def test_heavy_libraries_load_on_first_use():
    code = """
import sys
from icegames import actop, search, synapse
synapse.Game.from_text("f3,3,W").position._repr_svg_()
actop.Game()
print(*{"numba", "highspy", "sympy", "matplotlib", "ipywidgets"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@pytest.mark.parametrize(
    "package", ["icegames", *(f"icegames.{name}" for name in ("synapse", "actop", "search", "draw"))]
)
def test_every_public_name_exists_and_is_in_the_reference(package):
    module, reference = import_module(package), (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for name in module.__all__:
        assert getattr(module, name) is not None
        assert f"`{name}`" in reference or f"`{name}(" in reference, name


def test_binder_installs_the_projects_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "binder/requirements.txt").read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if not line.startswith("#")] == project["dependencies"]
