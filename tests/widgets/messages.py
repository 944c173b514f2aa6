"""Speak to a widget as its browser side does."""

import base64
import inspect
import json
import random


def send(widget, command, **arguments):
    """Sends a command from an up-to-date screen, and returns the screen that follows."""
    widget._receive(
        widget, {"command": command, "arguments": arguments, "revision": widget._screen["revision"]}
    )
    return widget._screen


def upload(widget, content, **arguments):
    data = content.encode() if isinstance(content, str) else content
    return send(widget, "open", data=base64.b64encode(data).decode(), **arguments)


JUNK = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    7,
    10**30,
    0.5,
    "",
    "a1",
    "b3",
    "d3",
    "z9",
    "<b>",
    "6x5",
    [],
    [1],
    ["a"],
    [[]],
    {},
]


def fuzz(widget, check, count=400, seed=0, words=()):
    """Sends random and malformed messages, calls `check()` after each, and allows only our own errors."""
    chance, values = random.Random(seed), [*JUNK, *words]
    commands = {name[4:]: getattr(widget, name) for name in dir(widget) if name.startswith("_do_")}
    for _ in range(count):
        name = chance.choice(sorted(commands))
        arguments = {}
        for parameter in inspect.signature(commands[name]).parameters.values():
            fitting = [value for value in values if isinstance(value, parameter.annotation)]
            arguments[parameter.name] = chance.choice(fitting if chance.random() < 0.9 else values)
        message = {"command": name, "arguments": arguments, "revision": widget._screen["revision"]}
        if chance.random() < 0.15:
            message[chance.choice(sorted(message))] = chance.choice(values)
        widget._receive(widget, message if chance.random() < 0.95 else chance.choice(values))
        problem = widget._screen["problem"]
        assert not (problem and problem["details"]), (message, problem["details"])
        json.dumps(widget._screen, allow_nan=False)
        check()
