from hypothesis import strategies as st

from icegames.synapse import Game, Position, SharedStashPosition

sides = st.integers(2, 8)
counts = st.integers(1, 7)
kinds = st.sampled_from([Position, Position, SharedStashPosition])
starts = st.builds(
    lambda kind, *shape: kind.start(*shape), kinds, sides, sides, counts | st.tuples(counts, counts, counts)
)


@st.composite
def positions(draw):
    position = draw(starts)
    for pick in draw(st.lists(st.integers(0, 600), max_size=42)):
        if moves := position.legal_moves():
            position = position.play(moves[pick % len(moves)])
    return position


@st.composite
def games(draw):
    names = st.text(st.characters(codec="utf-8"), max_size=15)
    game = Game(draw(starts), names=(draw(names), draw(names)), draw=draw(st.booleans()), seed=1)
    for pick in draw(st.lists(st.integers(0, 99), min_size=draw(st.sampled_from([0, 30])), max_size=80)):
        if pick < 25 or game.position.is_over:
            game.undo()
        elif pick < 30:
            game.redo()
        elif pick < 36:
            game.go_to(game.nodes[pick % len(game.nodes)])
        else:
            moves = game.position.legal_moves()
            game.play(moves[pick % len(moves)])
    return game
