"""Every name, member, argument and flag of the released manual still works. record.py lists them."""

import inspect
import json
from pathlib import Path

import pytest

from icegames.cli import COMMANDS
from tests.released.surface import (
    SAMPLES,
    find,
    flags,
    member_names,
    member_parameters,
    parameters,
    parameters_of,
)

RELEASED = json.loads((Path(__file__).parent / "manual.json").read_text(encoding="utf-8"))


def positional(words):
    return [word for word in words[: words.index("*") if "*" in words else None] if word != "**kwargs"]


def accepts_every_call(now, released):
    """Arguments may be added with a default, and a required one may gain a default."""
    if released is None or now is None:
        return released is None

    def kept(old, new):
        return old in (new, new.partition("=")[0]) or old == "/"

    before, after = positional(released), positional(now)
    in_place = len(after) >= len(before) and all(map(kept, before, after))
    all_there = all(any(kept(old, new) for new in now) for old in released if old != "*")
    required = [new for new in now if "=" not in new and not new.startswith("*")]
    none_added = all(new in released or "/" in released[now.index(new) :][:1] for new in required)
    return in_place and all_there and none_added


@pytest.mark.parametrize(
    ("now", "compatible"),
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a=0, b=1, new=0, c=2, **more: 0, True),
        (lambda a, new=0, b=1, *, c=2: 0, False),
        (lambda a, b=2, *, c=2: 0, False),
        (lambda a, b, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, /, b=1, *, c=2: 0, False),
        (lambda renamed, b=1, *, c=2: 0, False),
        (lambda a, b=1: 0, False),
        (lambda a, b=1, *, c=2, new: 0, False),
    ],
)
def test_additions_pass_and_breaks_do_not(now, compatible):
    assert accepts_every_call(parameters_of(inspect.signature(now)), ["a", "b=1", "*", "c=2"]) == compatible


@pytest.mark.parametrize("name", RELEASED["names"])
def test_a_name_imports_and_takes_its_arguments(name):
    assert accepts_every_call(parameters(find(name)), RELEASED["names"][name])


@pytest.mark.parametrize("name", RELEASED["members"])
def test_an_object_has_its_members(name):
    thing, members = SAMPLES[name]() if name in SAMPLES else find(name), RELEASED["members"][name]
    names = member_names(thing)
    assert not [member for member in members if member not in names and not hasattr(thing, member)]
    for member, released in members.items():
        assert accepts_every_call(member_parameters(thing, member), released), member


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_takes_its_flags(command):
    assert command in COMMANDS
    now, released = flags(command), RELEASED["commands"][command]
    for flag, old in released.items():
        new = now[flag]
        assert (new["default"], new["switch"]) == (old["default"], old["switch"]), flag
        assert not new["choices"] or set(new["choices"]) >= set(old["choices"] or ["anything"]), flag
    assert all(released.get(flag, {}).get("required") for flag in now if now[flag]["required"])
