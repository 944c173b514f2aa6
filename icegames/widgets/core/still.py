"""The still picture that stands in for a widget where there is no kernel."""

import base64
from html import escape
from typing import Any

from icegames.locale import tr


def data_address(kind: str, content: str | bytes) -> str:
    """It holds the picture itself, which Jupyter shows even in a notebook that is not trusted."""
    data = content.encode() if isinstance(content, str) else content
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def captioned(still: dict[str, Any]) -> dict[str, Any]:
    """The same, with HTML that says that it is a picture and how to start. Front ends prefer HTML."""
    if not still:
        return still
    kind, content = next(iter(still.items()))
    body = still.get("text/html") or (
        f'<img alt="{escape(tr("widget.picture"))}" src="{data_address(kind, content)}">'
    )
    # labextensions/icegames/lesson.css shows data-waking while the lesson starts by itself.
    waking, note = escape(tr("widget.waking")), escape(tr("widget.picture_note"))
    caption = f'<p class="ig-still-note" data-waking="{waking}"><em>{note}</em></p>'
    return still | {"text/html": f'<div class="ig-still">{caption}{body}</div>'}
