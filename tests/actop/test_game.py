from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icegames import IllegalMove, NotationError, SettingError, actop
from icegames.locale import speaking
from tests.actop.known import careful_game, complete_game, set_of, stuck_game


def played(*steps, **options):
    game = actop.Game(**options)
    for step in steps:
        game.play(step)
    return game


@pytest.mark.parametrize(
    ("name", "players"), [*(("standard", n) for n in (1, 2, 3, 4)), *(("professional", n) for n in (2, 6, 8))]
)
def test_complete_games(name, players):
    position = complete_game(name, players=players).position
    assert (position.ending, position.loser, position.pool) == ("complete", None, ())
    assert sum(position.scores) == position.rules.pieces.cubes
    assert {len(tiles) for tiles in position.tiles} == {len(position.rules.pieces) // players}
    assert position.scores[position.winners[0]] == max(position.scores)
    assert position.legal_moves() == []


def test_a_tie_goes_to_the_later_player():
    game = complete_game(players=4)
    assert (game.position.scores, game.position.ranking) == ((11, 12, 12, 10), (2, 1, 0, 3))
    assert game.result == "Player 3 wins: a tie goes to the later player."


def test_a_player_with_no_legal_placement_loses():
    position = stuck_game("no legal placement", players=3).position
    assert (position.ending, position.loser, position.ranking[-1]) == ("blocked", 2, 2)
    assert position.stability.stands
    assert position.placements() == []


def test_a_player_whose_every_placement_topples_must_still_play():
    position = stuck_game("every placement topples").position
    assert position.placements()
    assert actop.safe_moves(position) == []
    for drop in position.placements():
        after = position.play(drop)
        assert (after.loser, after.winners, after.scores) == (1, (0,), position.scores)


def test_the_leader_who_topples_the_tower_ranks_last():
    game = played(
        "P5 2,2,0 2,2,1 2,2,2 1,2,0 1,2,1", "stone 1,2,2", "I2 2,0,0 2,1,0", "stone 2,0,1", players=3
    )
    for step in ["V3 0,0,0 0,0,1 1,0,1", "stone 2,1,1", "I3 1,0,2 1,0,3 1,0,4"]:
        game.play(step)
    assert (game.position.ending, game.position.scores) == ("collapse", (5, 2, 3))
    assert (game.position.ranking, game.position.winners) == ((2, 1, 0), (2,))


def test_a_stone_can_topple_the_tower():
    hook = actop.Polycube("Hook", [*((0, 0, z) for z in range(5)), (1, 0, 4), (2, 0, 4)])
    pieces = actop.PieceSet([hook, actop.STANDARD["I2"]])
    position = played(actop.Drop("Hook", hook.cells), pieces=pieces, tilt=1).position
    assert position.play("stone 0,0,5").scores == (7, 0)
    fallen = position.play("stone 2,0,5")
    assert (fallen.ending, fallen.loser, fallen.scores) == ("collapse", 0, (0, 0))


def test_a_knife_edge_falls_under_its_own_name():
    position = played("S4 0,0,0 0,0,1 1,0,1 1,0,2").position
    assert (position.ending, position.winners) == ("knife-edge", (1,))


def test_the_shaky_table_fells_a_tall_post():
    post = "I4 0,0,0 0,0,1 0,0,2 0,0,3"
    assert played(post, tilt=14).position.ending is None
    assert played(post, tilt=14.1).position.reason == "I4 falls when the table tilts by 14.1°."
    assert played(post, "stone 0,0,4", tilt=14).position.ending == "collapse"


def comes_down_to(tower, cells):
    """The rule as the rulebook puts it, cube by cube."""
    solid = {*tower.owners, *tower.stones}
    over_ring = all(0 <= x < 3 and 0 <= y < 3 and (x, y) != (1, 1) and z >= 0 for x, y, z in cells)
    return (
        over_ring
        and not any((x, y, above) in solid for x, y, z in cells for above in range(z, tower.height + 1))
        and any(z == 0 or (x, y, z - 1) in tower.owners for x, y, z in cells)
    )


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(0, 8), st.data())
def test_every_generated_placement_is_legal_and_no_other_is(seed, turns, data):
    position = careful_game(seed, turns, pieces=actop.PROFESSIONAL).position
    piece, tower = data.draw(st.sampled_from(position.pool)), position.tower
    shifts = product(range(-1, 3), range(3), range(-1, tower.height + 2))
    tried = [
        actop.Drop(piece.name, [(x + dx, y + dy, z + dz) for x, y, z in pose])
        for (dx, dy, dz), pose in product(shifts, piece.rotations)
    ]
    legal = [drop for drop in tried if comes_down_to(tower, drop.cells)]
    assert Counter(position.placements(piece.name)) == Counter(legal)
    assert [drop for drop in tried if position.refusal(drop) is None] == legal
    assert all(position.lowered(d.name, [(x, y, z + 7) for x, y, z in d.cells]) == d for d in legal)


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.integers(1, 8))
def test_every_generated_stone_is_legal_and_no_other_is(seed, turns):
    position = careful_game(seed, turns).undo()
    tower = position.tower
    cells = list(product(range(-1, 4), range(-1, 4), range(-1, tower.height + 2)))
    legal = {actop.Stone(cell) for cell in cells if cell[2] > 0 and comes_down_to(tower, [cell])}
    assert set(position.stone_placements()) == legal
    assert {stone for stone in map(actop.Stone, cells) if position.refusal(stone) is None} == legal


ARCH = ["V3 0,0,0 0,0,1 1,0,1", "stone 0,0,2"]


@pytest.mark.parametrize(
    ("steps", "rule"),
    [
        (["I2 2,0,0 3,0,0"], "outside"),
        (["I2 0,0,-1 0,0,0"], "outside"),
        (["I2 1,1,0 1,1,1"], "over_centre"),
        (["I2 0,0,1 0,0,2"], "floating"),
        (["I2 0,0,0 2,0,0"], "wrong_shape"),
        (["I2 0,0,0 0,0,0"], "wrong_shape"),
        (["ScrewL4 1,0,0 2,0,0 2,1,0 2,1,1"], "mirrored"),
        ([actop.Drop("Z9", [])], "unknown_piece"),
        ([*ARCH, "I2 0,0,0 0,1,0"], "overlap"),
        ([*ARCH, "I2 1,0,0 2,0,0"], "under_a_cube"),
        ([*ARCH, "I2 0,0,2 1,0,2"], "on_a_stone"),
        ([*ARCH, "V3 0,2,0 1,2,0 0,1,0"], "already_placed"),
        ([*ARCH, "remove 0,0,0"], "nothing_moves"),
        ([*ARCH, "I2 2,2,0 2,2,1", "stone 0,0,2"], "stone_on_stone"),
        ([*ARCH, "I2 2,2,0 2,2,1", "stone 0,0,3"], "stone_on_stone"),
        ([ARCH[0], "stone 2,2,0"], "stone_needs_face"),
        (
            [
                "I2 0,0,0 1,0,0",
                "stone 0,0,1",
                "V3 0,1,0 0,2,0 1,2,0",
                "stone 1,2,1",
                "T4 0,2,1 0,2,2 0,2,3 0,1,2",
                "stone 0,1,1",
            ],
            "stone_covered",
        ),
        ([ARCH[0], "I2 2,2,0 2,2,1"], "stone_is_due"),
        (["stone 0,0,1"], "piece_is_due"),
        (["draw 4"], "no_draws"),
        (["pick L4", "I2 0,0,0 0,0,1"], "touch_move"),
        (["pick L4", "pick I2"], "touch_move"),
        (["S4 0,0,0 0,0,1 1,0,1 1,0,2", "stone 0,0,2"], "game_over"),
    ],
)
def test_each_refusal_names_its_rule_and_changes_nothing(steps, rule):
    game = played(*steps[:-1])
    before = game.to_text()
    with pytest.raises(IllegalMove) as refused:
        game.play(steps[-1])
    assert refused.value.message.key.endswith(f".{rule}")
    english = str(refused.value)
    with speaking("fr"):
        assert str(refused.value) != english
    assert game.to_text() == before


@pytest.mark.parametrize("step", ["", "hello", "I2", "I2 0,0", "stone 0,0,1 0,0,2", "draw", "back", None, 3])
def test_malformed_steps(step):
    with pytest.raises(NotationError):
        actop.Game().play(step)


def test_touch_move():
    assert played("pick l4").position.playable() == ["L4"]
    assert played("pick L4", "I2 0,0,0 0,0,1", touch_move=False).position.phase == "stone"


CROSS = actop.Polycube("Cross", [(1, 1, 0), (1, 1, 2), (0, 1, 1), (2, 1, 1), (1, 0, 1), (1, 2, 1), (1, 1, 1)])


def test_a_piece_that_fits_nowhere_is_neither_picked_nor_drawn():
    pieces = actop.PieceSet([CROSS, *set_of("I2 I3 V3")])
    assert actop.Game(pieces=pieces).position.refusal("pick Cross").key == "actop.fits_nowhere"
    position = actop.Game("chance", pieces=pieces).position
    assert position.draw_odds() == {2: Fraction(1, 3), 3: Fraction(2, 3)}
    assert position.refusal("draw 7").key == "actop.tile_goes_back"
    assert position.refusal("draw 5").key == "actop.no_such_tile"


def test_the_tile_fixes_the_size():
    game = actop.Game("chance")
    assert game.position.refusal("I2 0,0,0 0,0,1").key == "actop.draw_is_due"
    assert game.play("draw 3").playable() == ["I3", "V3"]
    assert game.position.refusal("I2 0,0,0 0,0,1").key == "actop.wrong_size"
    with pytest.raises(IllegalMove, match="Place a piece"):
        game.draw()


def test_draws_are_fair_seeded_and_not_changed_by_undo():
    draws = Counter(actop.Game("solo", seed=seed).draw().drawn for seed in range(1200))
    assert all(
        abs(draws[size] - mean) < 4 * mean**0.5 for size, mean in {2: 100, 3: 200, 4: 800, 5: 100}.items()
    )
    game = actop.Game("solo")
    first = game.draw()
    game.undo()
    assert game.draw() == first == actop.Game("solo", seed=game.seed).draw()


@pytest.mark.parametrize(
    ("options", "team"),
    [
        ({"mode": "cooperative", "players": 3}, 3),
        ({"mode": "cooperative", "chance": True}, 2),
        ({"mode": "solo"}, 1),
    ],
)
def test_a_team_wins_or_loses_together(options, team):
    assert complete_game(**options).position.winners == tuple(range(team))
    lost = stuck_game("no legal placement", **options)
    assert (lost.position.ending, lost.position.winners) == ("blocked", ())
    assert "lose" in lost.result


def test_the_perfect_tower_needs_no_drop_or_balance():
    game = played("I3 0,1,1 1,1,1 2,1,1", mode="perfect", pieces=set_of("I3 I3 O6 O6"))
    for step, rule in [
        ("I3 0,0,0 0,0,1 0,0,2", "too_high"),
        ("stone 0,1,2", "no_stones"),
        ("remove 0,0,0", "nothing_there"),
    ]:
        assert game.position.refusal(step).key == f"actop.{rule}"
    game.play("I3 0,1,0 1,1,0 2,1,0")
    assert len(game.position.placements()) == 2
    while not game.position.is_over:
        game.play(game.position.placements()[0])
    assert (game.position.ending, game.position.winners) == ("complete", (0,))
    assert [piece.name for piece in game.play("remove 1,1,1").pool] == ["I3"]
    assert game.undo().is_over


def test_undo_and_redo_by_turn():
    game = complete_game(turns=3, mode="chance")
    end = game.position
    game.undo()
    assert [game.undo_turn().turn for _ in range(4)] == [2, 1, 0, 0]
    assert [game.redo_turn().turn for _ in range(4)] == [1, 2, 3, 3]
    assert {game.position} == {end}


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "speed"},
        {"players": 6},
        {"players": 0},
        {"players": 2.0},
        {"mode": "solo", "players": 2},
        {"mode": "perfect", "chance": True},
        {"mode": "perfect", "pieces": set_of("I2")},
        {"pieces": "standard"},
        {"seed": -1},
        {"names": "Zoé"},
        {"names": ["a", "b", "c"]},
    ],
)
def test_bad_settings(options):
    with pytest.raises(SettingError):
        actop.Game(**options)
