"""A Jupyter server extension: JupyterLab's page says when the browser is too old, even if it cannot start."""

from typing import Any

from tornado.httputil import HTTPHeaders
from tornado.web import OutputTransform

from icegames.widgets.core.assets import old_browser_notice


class _AddNotice(OutputTransform):
    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        # A user's file is served with a date, and must arrive as it is.
        is_page = headers.get("Content-Type", "").startswith("text/html") and "Last-Modified" not in headers
        if finishing and is_page and b'id="jupyter-config-data"' in chunk:
            start, tag, end = chunk.rpartition(b"</body>")
            chunk = start + old_browser_notice().encode() + tag + end
            headers["Content-Length"] = str(len(chunk))
        return status_code, headers, chunk


def _load_jupyter_server_extension(server: Any) -> None:
    server.web_app.transforms.insert(0, _AddNotice)  # Before any that compresses.
