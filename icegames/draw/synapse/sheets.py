"""Printable puzzle sheets, with the answer key on pages of its own. Lengths are points."""

import io
from collections.abc import Iterator, Sequence

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from icegames.draw.plot_sheet import GREY, POINTS_AN_INCH, Sheet, blank_axes, text_size, wrapped
from icegames.draw.synapse.board_plot import plot_board
from icegames.locale import tr
from icegames.synapse.moves import Move
from icegames.synapse.puzzles import DIFFICULTIES, Judge, Puzzle

PAPERS = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}
_COLUMNS = 2
_MARGIN, _GUTTER = 38, 16
_TITLE, _HEADING, _TEXT, _SMALL = 17, 10.5, 9.5, 8.5
_LINE = 13
_BLACK = "black"


class _Page:
    def __init__(self, paper: str, title: str, *, name_line: bool) -> None:
        self.width, self.height = PAPERS[paper]
        self.room = self.width - 2 * _MARGIN
        self.figure = Figure((self.width / POINTS_AN_INCH, self.height / POINTS_AN_INCH))
        self.figure.set_layout_engine("none")
        self._sheet = Sheet(blank_axes(self.figure.add_axes((0, 0, 1, 1)), self.width, self.height))
        self._sheet.ax.set_facecolor("none")
        for_title = self.room * (0.62 if name_line else 1)
        size = _TITLE * min(1, for_title / max(1, text_size(title, _TITLE, bold=True)[0]))
        self.write(_MARGIN, _MARGIN + 6, title, size, bold=True)
        if name_line:
            self.blank(_MARGIN + 0.65 * self.room, _MARGIN + 8, tr("puzzle.sheet_name"), 0.35 * self.room)
        self.y = _MARGIN + 30.0

    def write(
        self, x: float, y: float, text: str, size: float, bold: bool = False, side: str = "left"
    ) -> None:
        self._sheet.text((x, y), text, size, _BLACK, bold=bold, horizontalalignment=side)

    def blank(self, x: float, y: float, label: str, width: float) -> None:
        """A label, and a line to write on."""
        self.write(x, y, label, _TEXT)
        self._sheet.lines([[(x + text_size(label, _TEXT)[0], y + 5), (x + width, y + 5)]], GREY, 0.6)

    def paragraph(self, text: str, size: float = _TEXT, bold: bool = False, indent: float = 0) -> None:
        for line in wrapped(text, size, self.room - indent, bold):
            self.write(_MARGIN + indent, self.y, line, size, bold)
            self.y += _LINE

    def puzzle(self, number: int, puzzle: Puzzle, x: float, y: float, width: float, height: float) -> None:
        self.write(x, y, f"{number}. {puzzle.title}", _HEADING, bold=True)
        top, bottom = y + 6, y + min(height - 48, 0.9 * width)
        self.write(x + width - 4, bottom - 24, _stars(puzzle), _HEADING, side="right")
        place = (x / self.width, 1 - bottom / self.height, width / self.width, (bottom - top) / self.height)
        ax = plot_board(puzzle.position, self.figure.add_axes(place), caption=False)
        ax.set(facecolor="none", anchor="NW")
        self.blank(x, bottom + 9, tr("puzzle.sheet_answer", square=puzzle.position.target), width)


def _stars(puzzle: Puzzle) -> str:
    grade = list(DIFFICULTIES).index(puzzle.difficulty) + 1
    return "★" * grade + "☆" * (len(DIFFICULTIES) - grade)


def _puzzle_pages(puzzles: Sequence[Puzzle], title: str, paper: str) -> Iterator[_Page]:
    rows = 3 if all(puzzle.position.height <= 6 for puzzle in puzzles) else 2
    for first in range(0, len(puzzles), _COLUMNS * rows):
        page = _Page(paper, title, name_line=True)
        page.paragraph(tr("puzzle.sheet_rules"), _SMALL)
        top = page.y + 12
        width, height = (page.room - _GUTTER * (_COLUMNS - 1)) / _COLUMNS, (page.height - top - 20) / rows
        for place, puzzle in enumerate(puzzles[first : first + _COLUMNS * rows]):
            row, column = divmod(place, _COLUMNS)
            x, y = _MARGIN + column * (width + _GUTTER), top + row * height
            page.puzzle(first + place + 1, puzzle, x, y, width, height)
        yield page


def _listed(moves: Sequence[Move], between: str = ", ") -> str:
    return between.join(move.short for move in moves)


def answer_lines(puzzle: Puzzle) -> list[str]:
    """Every first move is accounted for, so that a teacher can mark any answer."""
    position, judge = puzzle.position, Judge()
    slower = puzzle.winning_moves[len(puzzle.quickest_moves) :]
    lines = [tr("puzzle.key_wins", moves=_listed(puzzle.quickest_moves))]
    if slower:
        lines[0] += " " + tr("puzzle.key_slower", moves=_listed(slower))
    if puzzle.moves > 1:
        line = ", ".join(f"{move.square} {move.short}" for move in puzzle.solution)
        lines.append(tr("puzzle.key_line", moves=line))
    refuted = [
        tr("puzzle.key_refuted", move=move.short, reply=judge.best_move(position.play(move)).short)
        for move in position.legal_moves()
        if move not in puzzle.winning_moves
    ]
    return lines + [tr("puzzle.key_wrong", moves=", ".join(refuted))] * bool(refuted)


def _key_pages(puzzles: Sequence[Puzzle], title: str, paper: str) -> Iterator[_Page]:
    heading = tr("puzzle.key_title", title=title)
    page = _Page(paper, heading, name_line=False)
    page.paragraph(tr("puzzle.key_note"), _SMALL)
    for number, puzzle in enumerate(puzzles, 1):
        lines = answer_lines(puzzle)
        rows = 2 + sum(len(wrapped(line, _TEXT, page.room - _GUTTER)) for line in lines)
        if page.y + rows * _LINE > page.height - _MARGIN:
            yield page
            page = _Page(paper, heading, name_line=False)
        page.y += 9
        page.write(page.width - _MARGIN, page.y, f"{_stars(puzzle)} {puzzle.odds}", _SMALL, side="right")
        page.paragraph(f"{number}. {puzzle.title}", _HEADING, bold=True)
        for line in lines:
            page.paragraph(line, indent=_GUTTER)
    yield page


def puzzle_sheets(puzzles: Sequence[Puzzle], title: str = "", paper: str = "a4") -> bytes:
    """A PDF with six puzzles a page, or four on tall boards. The same puzzles give the same bytes."""
    title = title or tr("puzzle.sheet_title")
    content = io.BytesIO()
    with (
        rc_context({"pdf.fonttype": 42}),
        PdfPages(content, metadata={"Title": title, "CreationDate": None}) as pdf,
    ):
        for pages in (_puzzle_pages, _key_pages):
            for page in pages(puzzles, title, paper):
                pdf.savefig(page.figure)
    return content.getvalue()
