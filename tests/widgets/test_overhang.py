import json
import random
from fractions import Fraction
from itertools import product
from xml.etree import ElementTree

import pytest

import icegames
from icegames import SettingError, actop
from icegames.actop.overhang import Stack
from tests.widgets.messages import fuzz, send


def as_tower(stack, length):
    table = [(x, 0, 0) for x in range(-5 * length, 0)]
    ends = [int(end * length) for end in reversed(stack.ends)]
    blocks = [[(x, 0, z) for x in range(end - length, end)] for z, end in enumerate(ends, 1)]
    return actop.Tower.from_cells([table, *blocks])


def test_verdicts_agree_with_the_general_solver():
    chance, seen = random.Random(0), set()
    for _ in range(40):
        stack = Stack(Fraction(chance.randint(-4, 3), 6) for _ in range(chance.randint(1, 4)))
        # The solver's table is a piece too, so it is made long enough never to tip.
        assert stack.verdict == actop.check_stability(as_tower(stack, 6)).verdict, stack
        seen.add(stack.verdict)
    assert seen == {"stands", "knife-edge", "falls"}


def test_the_harmonic_stack_is_on_a_knife_edge_at_every_joint():
    assert [str(Stack.harmonic(n).overhang) for n in range(1, 7)] == [
        "1/2",
        "3/4",
        "11/12",
        "25/24",
        "137/120",
        "49/40",
    ]
    assert {joint.room for joint in Stack.harmonic(30).joints} == {0}


def test_no_three_blocks_reach_further_even_with_steps_back():
    stacks = [
        Stack(Fraction(n, 12) for n in notches) for notches in product(range(-6, 7), range(-3, 10), range(7))
    ]
    held = [stack for stack in stacks if stack.verdict != "falls"]
    limit = Stack.harmonic(3).overhang
    assert max(stack.overhang for stack in held) == limit
    assert {stack.verdict for stack in held if stack.overhang == limit} == {"knife-edge"}


@pytest.mark.parametrize("blocks", range(1, 7))
def test_the_notches_on_offer_reach_the_limit(blocks):
    builder = icegames.OverhangBuilder(blocks)
    for block in range(1, blocks + 1):
        screen = send(builder, "slide", block=block, notch=builder._screen["notches"] // (2 * block))
    assert builder.stack == Stack.harmonic(blocks)
    assert screen["status"].startswith("A knife edge, and the limit")
    screen = send(builder, "nudge", block=blocks, forward=True)
    assert screen["status"].startswith("It falls") and screen["tipping"] == blocks


def test_only_a_stack_that_stands_sets_a_record():
    builder = icegames.OverhangBuilder(1, language="fr")
    builder.slide(1, "5/12")
    assert builder._screen["overhang"] == "5/12 ≈ 0,417"
    builder.slide(1, "1/2")
    assert send(builder, "start", blocks=1)["record"] == "5/12"
    assert send(builder, "start", blocks=2)["record"] == "0"


def test_a_block_between_notches_goes_to_the_next_one():
    builder = icegames.OverhangBuilder(2)
    for forward, step in ((True, Fraction(4, 24)), (False, Fraction(3, 24))):
        builder.slide(1, "1/7")
        send(builder, "nudge", block=1, forward=forward)
        assert builder.stack.steps == (step, 0)


@pytest.mark.parametrize(
    ("block", "step", "cause"),
    [
        (1, 1 / 6, "exact fraction"),
        (1, "1/0", "exact fraction"),
        (1, "1e999999999", "exact fraction"),
        (1, 1, "strictly between"),
        (5, "1/2", "from 1 to 4"),
        (4, "-3/4", "leave the picture"),
    ],
)
def test_a_bad_slide_names_its_cause_and_changes_nothing(block, step, cause):
    builder = icegames.OverhangBuilder()
    with pytest.raises(SettingError, match=cause):
        builder.slide(block, step)
    assert builder.stack == Stack([0] * 4)


def test_the_still_picture_shows_each_step():
    picture = ElementTree.fromstring(Stack(["1/2", "-1/6"])._repr_svg_())
    assert [text.text for text in picture.findall("{*}text")] == ["x = 0", "1", "2", "1/2", "-1/6"]
    assert "image/svg+xml" in icegames.OverhangBuilder()._repr_mimebundle_()[0]


def test_no_message_breaks_it_or_pushes_a_block_out_of_sight():
    builder = icegames.OverhangBuilder()

    def check():
        assert all(-0.5 <= end <= 1.5 for end in builder.stack.ends)

    fuzz(builder, check, words=(12, 24, 120, -20))


def test_the_stack_and_its_records_come_back_and_leave_with_their_owner():
    first, second = icegames.OverhangBuilder(), icegames.OverhangBuilder()
    first.slide(1, "1/3")
    send(first, "start", blocks=6)
    first.slide(2, "1/5")
    screen = send(second, "recall", owner="Ana", text=first._screen["memo"]["text"])
    assert (second.stack, screen["record"], screen["notches"]) == (first.stack, "1/5", 120)
    assert send(second, "start", blocks=4)["record"] == "1/3"
    screen = send(second, "recall", owner="Rui", text="")
    assert (second.stack.steps, screen["record"], screen["notches"]) == ((0,) * 4, "0", 24)


@pytest.mark.parametrize(
    "damage",
    [
        {"steps": ["0"] * 7},
        {"steps": ["9/10", "9/10"]},
        {"steps": ["1e9"]},
        {"notches": 7},
        {"records": [[1, 1, 2]]},
        {"records": [[1, 1, 0]]},
    ],
)
def test_an_impossible_memo_is_passed_over(damage):
    builder, memo = icegames.OverhangBuilder(), {"steps": ["1/4"], "notches": 12, "records": []}
    screen = send(builder, "recall", owner="", text=json.dumps(memo | damage))
    assert (builder.stack.steps, screen["notches"], screen["problem"]) == ((0,) * 4, 24, None)


def test_only_the_limit_is_celebrated():
    builder = icegames.OverhangBuilder(2)
    builder.slide(1, "1/2")
    assert not builder._screen["atLimit"]
    builder.slide(2, "1/4")
    assert builder._screen["atLimit"]
    builder.slide(1, "1/4")
    builder.slide(2, "1/2")
    assert not builder._screen["atLimit"]
