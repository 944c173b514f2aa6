import ast
import re
from pathlib import Path

import pytest

from icegames.actop import Mode, Rules
from icegames.actop.rules import MODES

ROOT = Path(__file__).parents[2]
NAMES = {mode.value for mode in Mode}
MAY_NAME_A_MODE = {"icegames/actop/rules.py"}


def names_a_mode(node):
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return any(map(names_a_mode, node.elts))
    return isinstance(node, ast.Constant) and node.value in NAMES


def questions_about_the_mode(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(value, member) if member in Mode.__members__:
                asks = ast.unparse(value).endswith("Mode")
            case ast.Compare(left, _, others):
                sides = [left, *others]
                texts = [ast.unparse(side) for side in sides]
                asks = any(text.endswith("rules.mode") for text in texts) or (
                    any("mode" in text for text in texts) and any(map(names_a_mode, sides))
                )
            case ast.Match(subject):
                asks = ast.unparse(subject).endswith("rules.mode")
            case _:
                asks = False
        if asks:
            yield ast.unparse(node)


@pytest.mark.parametrize(
    "source",
    [
        "x = actop.Mode.SOLO",
        "mode == 'perfect'",
        "mode in ('solo', 'chance')",
        "game.rules.mode in ALONE",
        "match rules.mode:\n case 'solo': pass",
    ],
)
def test_the_check_sees_each_way_to_ask(source):
    assert list(questions_about_the_mode(source))


def test_only_the_rules_ask_which_mode_it_is():
    paths = {path.relative_to(ROOT).as_posix(): path for path in ROOT.glob("icegames/**/*.py")}
    found = [
        (name, question)
        for name, path in paths.items()
        if name not in MAY_NAME_A_MODE
        for question in questions_about_the_mode(path.read_text(encoding="utf-8"))
    ]
    assert paths and not found


def test_the_browser_names_no_mode():
    quoted = re.compile(rf"""["'`](?:{"|".join(NAMES)})["'`]|modes\.(?:{"|".join(NAMES)})\b""")
    paths = list(ROOT.glob("widgets/tower/*.js"))
    assert paths and not [path.name for path in paths if quoted.search(path.read_text(encoding="utf-8"))]


def test_each_mode_states_its_rules():
    def stated(mode):
        rules = Rules(mode)
        facts = ("has_rivals", "chance", "touch_move", "is_puzzle", "allows_computers")
        return rules.players, {fact for fact in facts if getattr(rules, fact)}

    assert list(MODES) == list(Mode)
    assert {mode: stated(mode) for mode in NAMES} == {
        "competitive": (2, {"has_rivals", "touch_move", "allows_computers"}),
        "cooperative": (2, {"touch_move", "allows_computers"}),
        "chance": (2, {"has_rivals", "chance", "touch_move", "allows_computers"}),
        "solo": (1, {"chance", "touch_move", "allows_computers"}),
        "perfect": (1, {"is_puzzle"}),
    }
    assert not Rules("competitive", 1).has_rivals
