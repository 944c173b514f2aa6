"""A progress bar that leaves nothing behind, so a saved notebook is the same after every run."""

import sys
from html import escape
from typing import Any

from tqdm import tqdm


class _NotebookBar(tqdm):
    """Draws in one output that is empty before and after. A widget would be saved as a broken one."""

    monitor_interval = 0
    disable: bool

    def __init__(self, **options: Any) -> None:
        from IPython.display import display

        self._output = display({"text/plain": ""}, raw=True, display_id=True)
        super().__init__(**options)

    def display(self, msg: str | None = None, pos: int | None = None) -> bool:
        text = f"{self.desc} {self.n}/{self.total}"
        html = f'<label><progress value="{self.n}" max="{self.total}"></progress> {escape(text)}</label>'
        self._output.update({"text/plain": text, "text/html": html}, raw=True)
        return True

    def close(self) -> None:
        if not self.disable:
            self.disable = True
            self._decr_instances(self)
            self._output.update({"text/plain": ""}, raw=True)


def progress_bar(total: int, title: str, shown: bool) -> Any:
    """A tqdm bar. Outside a notebook it shows only on a terminal."""
    ipython = sys.modules.get("IPython")
    if shown and ipython and hasattr(ipython.get_ipython(), "kernel"):
        return _NotebookBar(total=total, desc=title, miniters=1)
    return tqdm(total=total, desc=title, leave=False, disable=None if shown else True)
