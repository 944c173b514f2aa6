import copy
from xml.etree import ElementTree

import pytest
from hypothesis import given

import icegames
from icegames import IllegalMove, NotationError, SettingError
from icegames.synapse import Direction, Move, Player, Position, SharedStashPosition, Square, example
from tests.search import plain
from tests.synapse.strategies import positions


def sequences(position, length):
    moves = position.legal_moves()
    return len(moves) if length == 1 else sum(sequences(position.play(move), length - 1) for move in moves)


def every_node(position):
    yield position
    for move in position.legal_moves():
        yield from every_node(position.play(move))


@pytest.mark.parametrize(
    ("start", "counts"),
    [
        (Position.start(), [228, 1532, 9798, 60968, 368220]),
        (Position.chessboard(), [576, 4768, 38528, 307072]),
    ],
)
def test_move_sequences(start, counts):
    assert [sequences(start, length) for length in range(1, len(counts) + 1)] == counts


def test_openings_follow_the_formula():
    for m in range(3, 9):
        for n in range(3, 9):
            assert len(Position.start(m, n).legal_moves()) == 12 * m * n - 12 * (m + n)


def test_transpositions_meet_in_the_key():
    nodes = list(every_node(Position.start(3, 3)))
    assert (len(nodes), len({node.key for node in nodes})) == (9073, 3214)


@pytest.mark.parametrize(("width", "height", "winning", "openings"), [(3, 3, 0, 36), (4, 3, 60, 60)])
def test_winning_openings(width, height, winning, openings):
    verdicts = [outcome.verdict for outcome in plain.move_outcomes(Position.start(width, height)).values()]
    assert (verdicts.count("win"), len(verdicts)) == (winning, openings)


@pytest.mark.parametrize(
    ("number", "outcomes", "nodes", "leaves"),
    [
        (1, {"1←": ("loss", 2), "2→": ("loss", 6)}, 64, 27),
        (2, {"2↑": ("win", 5), "1↓": ("win", 5), "1→": ("loss", 4), "3←": ("loss", 2)}, 46, 20),
        (3, {"2↑": ("win", 3), "1↓": ("win", 3), "1↑": ("loss", 4)}, 15, 6),
    ],
)
def test_the_rulebooks_diagrams(number, outcomes, nodes, leaves):
    position = example.diagram(number)
    assert {move.short: outcome for move, outcome in plain.move_outcomes(position).items()} == outcomes
    tree = list(every_node(position))
    assert (len(tree), sum(node.is_over for node in tree)) == (nodes, leaves)
    assert len({node.key for node in tree}) == nodes


def test_the_example_ends_with_green_stuck_on_d5():
    end = example.game().position
    assert (str(end.target), end.to_move, end.winner) == ("d5", Player.FIRST, Player.SECOND)


def test_a_position_as_text():
    assert str(example.diagram(1)).splitlines() == [
        "    a    b    c    d    e    f",
        "5  G1E  R1S  G3E   .    .   R1S",
        "4  G2S  G2E  R2W  R3S   .   G3W",
        "3   .    X   R2S   .    .   G3W",
        "2  R3N  R1N  R3N   .    .   G3W",
        "1   .   G1N  G3E  G1E  R3W  R1N",
        "Green: 2/3/0 of sizes 1/2/3",
        "Red: 1/3/1 of sizes 1/2/3",
        "Green to play on b3.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "b3,2,E",
        "B3 2 e",
        "b3-2-E",
        "2E",
        "2-right",
        "2 droite",
        "2→",
        " b3, 2, Est ",
        "2\xa0➡️",
        "2 vers la droite",
    ],
)
def test_moves_as_people_type_them(text):
    assert str(example.diagram(1).read_move(text)) == "b3,2,E"


def test_o_is_west():
    assert str(Position.start().read_move("f3,3,O")) == "f3,3,W"


@pytest.mark.parametrize(
    "text", ["", "b3", "b3,4,E", "b3,2,X", "2E", "b3,2,E c3", "b0,1,N", None, 7, ("b3", 2, "E")]
)
def test_malformed_moves(text):
    with pytest.raises(NotationError):
        Position.start().play(text)


@pytest.mark.parametrize(
    ("diagram", "move", "reason"),
    [
        (1, "1E", "c3 is taken"),
        (1, "3E", "Green has no 3s left"),
        (1, "2W", "aims off the board"),
        (1, "a1,1,N", "must go on b3"),
        (1, "c3,1,E", "c3 is taken"),
        (1, "h8,1,S", "no square h8 on this 6x5 board"),
        (4, "1E", "The game is over"),
    ],
)
def test_an_illegal_move_says_why(diagram, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        example.diagram(diagram).play(move)


def test_errors_follow_the_language():
    icegames.set_language("fr")
    with pytest.raises(ValueError, match="Vert n’a plus de pyramide de taille 3"):
        example.diagram(1).play("3E")


@pytest.mark.parametrize(
    "shape", [(1, 5), (6, 9), (6, 5, 0), (6, 5, 8), (6.0, 5), ("6", 5), (6, 5, True), (6, 5, (1, 2))]
)
def test_boards_and_stashes_out_of_range(shape):
    with pytest.raises(SettingError):
        Position.start(*shape)


def test_an_empty_stash_loses():
    end = Position.chessboard(1).after("a1,1,N 1N 2N 2N 3E 3E")
    assert (end.stash_of(Player.FIRST), end.winner) == ((0, 0, 0), Player.SECOND)


def test_the_shared_stash_is_spent_by_both():
    position = SharedStashPosition.start().after("a1,1,N 1N 2N")
    assert position.stash_of(Player.FIRST) == position.stash_of(Player.SECOND) == (8, 9, 10)


@given(positions())
def test_exactly_the_legal_moves_can_be_played(position):
    taken = {move.square for move in position.moves}
    free = set(position.squares) - taken
    legal = position.legal_moves()
    for square in {position.target or Square(1, 1), Square(0, 0), Square(8, 0)}:
        for move in (Move(square, size, way) for size in (1, 2, 3) for way in Direction):
            in_stash = position.stash_of(position.to_move)[move.size - 1] > 0
            allowed = (
                square in free and position.target in (None, square) and move.target in free and in_stash
            )
            assert (move in legal) == allowed
            if allowed:
                assert position.play(str(move)).target == move.target
            else:
                with pytest.raises(IllegalMove):
                    position.play(move)


@given(positions())
def test_a_position_is_a_value(position):
    rebuilt = eval(repr(position), {"Position": Position, "SharedStashPosition": SharedStashPosition})
    assert rebuilt == position == copy.deepcopy(position)
    assert (hash(rebuilt), rebuilt.key) == (hash(position), position.key)
    with pytest.raises(AttributeError):
        position.width = 3


@given(positions())
def test_the_svg_shows_every_pyramid(position):
    uses = ElementTree.fromstring(position._repr_svg_()).findall(".//{*}use")
    assert sum("rotate" in use.get("transform") for use in uses) == len(position.moves)
