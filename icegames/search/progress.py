"""The one progress bar. It leaves nothing in a notebook, so a saved one is the same after every run."""

import sys
from html import escape
from io import StringIO
from typing import Any

from tqdm import tqdm

_SHARE = "{desc} {percentage:3.0f}%|{bar}| [{elapsed}{postfix}]"
_COUNT = "{desc} {percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}{postfix}]"


class _Bar(tqdm):
    monitor_interval = 0  # tqdm would leave a thread behind.


class _NotebookBar(_Bar):
    """Draws in one output that is empty before and after. A widget would be saved as a broken one."""

    _output: Any = None

    def display(self, msg: str | None = None, pos: int | None = None) -> bool:
        from IPython.display import display

        self._output = self._output or display({"text/plain": ""}, raw=True, display_id=True)
        done = f"{self.n:.0%}" if self.total == 1 else f"{self.n}/{self.total}"
        text = " ".join(filter(None, [self.desc, done, self.postfix]))
        html = f'<label><progress value="{self.n}" max="{self.total}"></progress> {escape(text)}</label>'
        closing = msg == ""
        self._output.update(
            {"text/plain": ""} if closing else {"text/plain": text, "text/html": html}, raw=True
        )
        return True


def progress_bar(
    total: int, title: str, shown: bool, *, done: int = 0, delay: float | None = None, stays: bool = False
) -> Any:
    """A tqdm bar. A `total` of 1 is one piece of work, which advances by fractions.

    It shows at once, in a notebook or on a terminal. With a `delay` it shows only for work that lasts so many
    seconds, and then in a log too. `stays` keeps its last line, outside a notebook.
    """
    options = {"total": total, "desc": title, "initial": done, "delay": delay or 0}
    options |= {"mininterval": 0.5 if delay else 0.1, "miniters": 0, "smoothing": 0}
    ipython = sys.modules.get("IPython")
    if shown and ipython and hasattr(ipython.get_ipython(), "kernel"):
        return _NotebookBar(file=StringIO(), leave=False, **options)
    hidden = None if shown and delay is None else not shown  # None: unless on a terminal.
    return _Bar(bar_format=_SHARE if total == 1 else _COUNT, leave=stays, disable=hidden, **options)
