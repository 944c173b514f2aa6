"""The browser's files, made ready for anywidget without a build step."""

import json
import re
from functools import cache
from posixpath import dirname, join, normpath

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
    return f"{_read('core/link.js')}\nexport default () => link({json.dumps(modules)});\n"


@cache
def stylesheet(*names: str) -> str:
    """The theme and the shared controls, then these files."""
    return "\n".join(map(_read, (*_SHARED_STYLES, *names)))
