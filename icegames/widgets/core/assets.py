"""The browser's files, made ready for anywidget without a build step."""

import json
import re
from functools import cache
from posixpath import dirname, join, normpath

from icegames.locale import tr
from icegames.resources import BROWSER

_IMPORT = re.compile(r'(?<=\bfrom ")\.\.?/[^"]+(?=";)')
_SHARED_STYLES = ("core/theme.css", "core/controls.css")


def _read(name: str) -> str:
    return (BROWSER / name).read_text(encoding="utf-8")


@cache
def script(entry: str) -> str:
    """One module that loads `entry` and all that it imports.

    anywidget runs a script from a blob, where relative imports cannot work. So each module travels as text,
    after its imports, and core/link.js turns them back into real modules.
    """
    modules: dict[str, str] = {}

    def add(name: str) -> str:
        if name not in modules:
            modules[name] = _IMPORT.sub(lambda path: add(normpath(join(dirname(name), path[0]))), _read(name))
        return f"icegames:{name}"

    add(entry)
    linker = _read("core/too_old.js") + _read("core/link.js")
    return f"{linker}\nexport default () => link({json.dumps(modules)});\n"


def old_browser_notice() -> str:
    """HTML for the body of one of Jupyter's pages, which speaks up if the browser is too old for them."""
    texts = json.dumps([tr("widget.too_old_for_jupyter"), tr("widget.dismiss")]).replace("<", r"\u003c")
    return f"<script>{_read('core/too_old.js')}warnIfTooOldForJupyter.apply(null, {texts});</script>"


@cache
def stylesheet(*names: str) -> str:
    """The theme and the shared controls, then these files."""
    return "\n".join(map(_read, (*_SHARED_STYLES, *names)))
