"""What an exercise shows beside its words."""

import base64
import re
from html import escape
from typing import Any

from icegames.locale import tr


def svg_address(picture: Any) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(picture._repr_svg_().encode()).decode()


def still_html(title: str, question: str, options: list[str], picture: Any) -> str:
    """HTML with its picture inside, which Jupyter shows even in a notebook that is not trusted."""
    parts = [f"<p><strong>{escape(title)}</strong></p>"]
    parts += [f"<p>{_with_code(paragraph)}</p>" for paragraph in question.split("\n\n")]
    if options:
        parts += ["<ul>", *(f"<li>{_with_code(option)}</li>" for option in options), "</ul>"]
    if picture is not None:
        parts.append(f'<img alt="{escape(tr("course.picture"))}" src="{svg_address(picture)}">')
    return f"<blockquote>{''.join(parts)}</blockquote>"


def _with_code(text: str) -> str:
    return re.sub("`([^`]*)`", r"<code>\1</code>", escape(text))
