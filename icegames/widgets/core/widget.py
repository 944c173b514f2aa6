"""anywidget as the host of a screen."""

from typing import Any

import anywidget
import traitlets

from icegames.locale import speaking
from icegames.widgets.core.assets import script, stylesheet
from icegames.widgets.core.screen import Screen, State
from icegames.widgets.core.still import captioned

__all__ = ["State", "Widget"]


class Widget(Screen, anywidget.AnyWidget):
    """Puts a screen in a notebook: `class NimTable(NimScreen, Widget)` needs nothing more."""

    _labels = traitlets.Dict(read_only=True).tag(sync=True)
    _screen = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, *, language: str | None = None) -> None:
        Screen.__init__(self, language=language)
        if not hasattr(self, "_esm"):
            self._esm, self._css = script(self.browser_script), stylesheet(*self.browser_styles)
        self._open_comm()
        self.connect(self.set_trait)
        self.on_msg(self._receive)

    def _open_comm(self) -> None:
        """From here on the browser knows of the widget. Its arguments have been checked by now."""
        anywidget.AnyWidget.__init__(self)

    def _receive(self, _widget: object, message: object, _buffers: object = None) -> None:
        self.send(self.obey(message))

    def close(self) -> None:
        # Also called when a widget whose constructor refused its arguments is collected.
        if self.comm is not None:
            Screen.close(self)
            anywidget.AnyWidget.close(self)
            self.layout.close()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict, dict]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        with self._locked(), speaking(self._language):
            return data | captioned(self._still()), metadata
