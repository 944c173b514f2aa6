"""What a program can see of icegames, as plain data: read once from a release, and again by the tests."""

import argparse
import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path

import icegames
from icegames import actop, course, search, synapse

_PACKAGE = str(Path(icegames.__file__).parent)


def _standings():
    return search.tournament(search.Nim(2), {"a": search.random_bot(), "b": search.random_bot()}, games=2)


def _stability(*cells, **options):
    return actop.check_stability(actop.Tower.from_cells([cells]), **options)


def _solved(widget):
    widget.wait()
    return widget


# Results have members that their class does not show, and most of their classes have no public name.
SAMPLES = {
    "AlgorithmStepper": lambda: _solved(icegames.AlgorithmStepper(search.Nim(2))),
    "GameReview": lambda: icegames.GameReview(),
    "OverhangBuilder": lambda: icegames.OverhangBuilder(),
    "PuzzleBoard": lambda: _solved(icegames.PuzzleBoard()),
    "RecordError": lambda: _raised(synapse.Game.from_text, "a1,9,Q"),
    "SynapseBoard": lambda: icegames.SynapseBoard(),
    "TowerBuilder": lambda: icegames.TowerBuilder(),
    "TreeExplorer": lambda: icegames.TreeExplorer(search.Nim(2), mode="label"),
    "WorkedExample": lambda: icegames.WorkedExample(),
    "actop.Endgame": lambda: actop.Endgame(actop.Game().position),
    "actop.Game": lambda: actop.Game(),
    "actop.PieceSet": lambda: actop.STANDARD,
    "actop.Polycube": lambda: actop.STANDARD["I2"],
    "actop.Position": lambda: actop.Game().position,
    "actop.Position.refusal": lambda: actop.Game().position.refusal("I2 0,1,0 1,1,0"),
    "actop.Stability": lambda: _stability((0, 0, 0)),
    "actop.Stability.forces": lambda: _stability((0, 0, 0)).forces[0],
    "actop.Stability.motions": lambda: _stability((0, 0, 1)).motions[0],
    "actop.Stability.shakes": lambda: _stability((0, 0, 0), tilt=3).shakes[0],
    "actop.Tower": lambda: actop.Tower.from_cells([[(0, 0, 0)]]),
    "actop.estimate_perfect_towers": lambda: actop.estimate_perfect_towers([actop.STANDARD["I3"]] * 3),
    "actop.resting_faces": lambda: actop.resting_faces(actop.Tower.from_cells([[(0, 0, 0)]]))[0],
    "course.start": lambda: course.start(1),
    "search.GameTree": lambda: search.GameTree(search.Nim(2)),
    "search.Nim": lambda: search.Nim(2),
    "search.accuracy": lambda: search.accuracy(search.random_bot(), search.Nim(1, 2), positions=1),
    "search.count_tree": lambda: search.count_tree(search.Nim(2)),
    "search.history.History": lambda: search.history.History(search.Nim(2)),
    "search.minimax": lambda: search.minimax(search.Nim(2)),
    "search.play_game": lambda: search.play_game(search.Nim(2), search.random_bot(), search.random_bot()),
    "search.solve": lambda: search.solve(search.Nim(2)),
    "search.tournament": _standings,
    "search.tournament.replay": lambda: _standings().replay(0),
    "search.trace": lambda: search.trace("minimax", search.Nim(2)),
    "search.trace.steps": lambda: search.trace("minimax", search.Nim(2)).steps[0],
    "synapse.Analysis": lambda: synapse.analyse(synapse.example.diagram(3)),
    "synapse.Game": lambda: synapse.Game(),
    "synapse.Position": lambda: synapse.Position.start(),
    "synapse.Puzzle": lambda: synapse.make_puzzle(),
    "synapse.computer": lambda: synapse.computer("perfect"),
    "synapse.count_pairings": lambda: synapse.count_pairings(2, 2),
    "synapse.pairings": lambda: next(synapse.pairings(2, 2)),
    "synapse.players.advise": lambda: find("synapse.players.advise")(synapse.example.diagram(3)),
    "GameReview.mistakes": lambda: _review_of_a_slip().mistakes[0],
}


def _raised(function, *arguments):
    try:
        function(*arguments)
    except icegames.IcegamesError as error:
        return error


def _review_of_a_slip():
    game = search.history.History(search.Nim(1, 2))
    game.play("b-2")
    return _solved(icegames.GameReview(game))


def find(name):
    """What `from icegames.a.b import c` gives, for "a.b.c"."""
    module, _, last = f"icegames.{name}".rpartition(".")
    return getattr(__import__(module, fromlist=[last]), last)


def _shown(default):
    """A default, without the address or the module that may change."""
    if isinstance(default, Enum):
        return repr(default.value)
    return default.__name__ if inspect.isroutine(default) else repr(default)


def parameters(thing):
    """A signature as a list, such as ["a", "b=1", "*", "c=None"]. None for what has none of ours."""
    if not callable(thing) or (isinstance(thing, type) and issubclass(thing, Enum | Exception)):
        return None
    if not getattr(thing, "__module__", "").startswith("icegames"):
        return None
    return parameters_of(inspect.signature(thing))


def parameters_of(signature):
    words = []
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        if parameter.kind is parameter.VAR_POSITIONAL:
            words += ["*args", "*"]
        elif parameter.kind is parameter.VAR_KEYWORD:
            words.append("**kwargs")
        elif name != "self" and not name.startswith("_"):
            name = "/" if parameter.kind is parameter.POSITIONAL_ONLY else name
            words.append(
                name if parameter.default is parameter.empty else f"{name}={_shown(parameter.default)}"
            )
    return words


def member_names(thing):
    """A dataclass's fields are not all in `dir` of its class."""
    return {*dir(thing), *getattr(thing, "__dataclass_fields__", ())}


def member_parameters(thing, name):
    """Properties are not run: some of them search."""
    found = inspect.getattr_static(thing, name, None)
    is_method = inspect.isfunction(found) or isinstance(found, classmethod | staticmethod)
    return parameters(getattr(thing, name)) if is_method else None


def flags(command):
    """Each flag of a command, or its positional arguments by number, with what it takes."""
    parser = argparse.ArgumentParser(add_help=False)
    import_module(f"icegames.commands.{command}").add_arguments(parser)
    positional = [action for action in parser._actions if not action.option_strings]
    return {
        flag: {
            "default": None if action.default is None else str(action.default).replace(_PACKAGE, "…"),
            "required": action.required,
            "switch": action.nargs == 0,
            "choices": action.choices and [str(choice) for choice in action.choices],
        }
        for action in parser._actions
        for flag in action.option_strings or [f"argument {positional.index(action) + 1}"]
    }
