"""Charts of tournaments and of the chance of winning."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from icegames.draw.plot_sheet import BLUE, GREY, ORANGE, checked_axes
from icegames.draw.shapes import FRAME, INK
from icegames.errors import SettingError, excerpt
from icegames.locale import format_number, speaking, tr
from icegames.search.blunders import win_probability
from icegames.search.names import player_name
from icegames.search.rates import percent
from icegames.search.standings import Standings

CURVES = ((BLUE, "-"), (ORANGE, "--"), ("#7a3e9d", "-."), ("#1d7d5a", ":"), (INK, (0, (6, 2, 1, 2, 1, 2))))
LONGEST_FORMULA = 48


def _chart(ax: Axes | None, width: float, height: float) -> Axes:
    """A new chart brings its own paper. In someone else's figure, the margins keep that figure's colours."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(width, height), facecolor=FRAME, layout="constrained").add_subplot()
        ax.tick_params(colors=INK)
        for label in (ax.xaxis.label, ax.yaxis.label):
            label.set_color(INK)
    checked_axes(ax).set(facecolor=FRAME, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    return ax


def plot_tournament(standings: Standings, ax: Axes | None = None, *, language: str | None = None) -> Axes:
    """Each bot's share of the points, best at the top, with its 95% interval."""
    if not isinstance(standings, Standings):
        raise SettingError("plots.not_standings", value=excerpt(repr(standings)))
    rates = standings.overall
    names = list(rates)
    ax = _chart(ax, 6.8, 1 + 0.5 * len(names))
    with speaking(language):
        ax.axvline(0.5, color=GREY, linewidth=1, linestyle="--")
        for row, rate in enumerate(rates.values()):
            if rate.games:
                low, high = rate.interval
                errors = [[rate.share - low], [high - rate.share]]
                ax.errorbar(rate.share, row, xerr=errors, fmt="o", color=BLUE, markersize=7, capsize=4)
                paper = {"facecolor": FRAME, "edgecolor": "none", "pad": 1}
                ax.annotate(
                    rate.share_text,
                    (rate.share, row),
                    (0, 8),
                    textcoords="offset points",
                    ha="center",
                    color=INK,
                    bbox=paper,
                )
        ticks = [0, 0.25, 0.5, 0.75, 1]
        ax.set_xticks(ticks, [percent(tick) for tick in ticks])
        ax.set_yticks(range(len(names)), names, parse_math=False)
        ax.set(xlim=(-0.05, 1.05), ylim=(len(names) - 0.5, -0.8), xlabel=tr("plots.share_of_points"))
        if standings.interrupted:
            note = tr("search.interrupted", done=len(standings.games), planned=standings.planned)
            ax.set_xlabel(f"{ax.get_xlabel()}\n{note}")
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x", color="#e3e9ee")
    return ax


def plot_win_probability(source: Any, ax: Axes | None = None, *, language: str | None = None) -> Axes:
    """The chance of winning as p grows: for a position, a polynomial, or a dict that names several."""
    import sympy

    named = source if isinstance(source, Mapping) else {"": source}
    curves = {name: _polynomial(each) for name, each in named.items()}
    ax = _chart(ax, 6, 4)
    points = [sympy.Rational(step, 100) for step in range(101)]
    with speaking(language):
        for (name, curve), (colour, dashes) in zip(curves.items(), cycle(CURVES), strict=False):
            # Exact values: in floating point, a high degree's large coefficients would cancel into noise.
            values = [float(curve.eval(point)) for point in points]
            label = _label(excerpt(name), curve)
            ax.plot(
                numpy.linspace(0, 1, 101), values, color=colour, linestyle=dashes, linewidth=2.2, label=label
            )
        ax.set(xlim=(0, 1), ylim=(-0.02, 1.02), xlabel=tr("plots.error_rate"), ylabel=tr("plots.win_chance"))
        if hasattr(source, "legal_moves"):
            ax.set_ylabel(
                tr("plots.win_chance_of", player=player_name(source, source.to_move)), parse_math=False
            )
        ticks = {round(tenth / 10, 1): format_number(tenth / 10, 1) for tenth in range(11)}
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: ticks.get(round(value, 6), f"{value:g}")))
    ax.grid(color="#e3e9ee")
    lines = ax.get_lines()
    legend = ax.legend(
        lines, [str(line.get_label()) for line in lines], facecolor=FRAME, edgecolor="#d5dde4", labelcolor=INK
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return ax


def _polynomial(source: Any) -> Any:
    import sympy

    formula = win_probability(source) if hasattr(source, "legal_moves") else source
    if isinstance(formula, sympy.Expr | sympy.Poly | int | float) and formula == formula:  # Not NaN.
        symbols = list(getattr(formula, "free_symbols", ())) or [sympy.Symbol("p")]
        if len(symbols) == 1 and (polynomial := (sympy.Integer(0) + formula).as_poly(symbols[0])) is not None:
            return polynomial
    raise SettingError("plots.not_a_polynomial", value=excerpt(repr(source)))


def _label(name: str, curve: Any) -> str:
    """The name and the formula in plain text, lowest power first, and cut short if it is long."""
    text = ""
    for (power,), coefficient in reversed(curve.terms()):
        if len(text) > LONGEST_FORMULA:
            text += " …"
            break
        raised = str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")) if power > 1 else ""
        top, bottom = abs(coefficient).as_numer_denom()
        term = (
            ("" if top == 1 and power else f"{float(top):g}" if top.is_Float else str(top))
            + str(curve.gen) * bool(power)
            + raised
        )
        sign = (" − " if coefficient < 0 else " + ") if text else "−" * bool(coefficient < 0)
        text += sign + term + (f"/{bottom}" if bottom != 1 else "")
    return tr("plots.named_formula", name=name, formula=text) if name else text
