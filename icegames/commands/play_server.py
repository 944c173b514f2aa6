"""The server of `icegames play`: Voilà, which by itself would open its login page and not the game."""

import shutil
import webbrowser
from html import escape
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlencode

from jupyter_server.auth.identity import PasswordIdentityProvider
from traitlets import default
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from icegames.commands.play_kernels import Kernels, Page
from icegames.locale import tr
from icegames.widgets.core.assets import old_browser_notice

_ALL_INTERFACES = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_REDIRECT = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url={address}">
<title>icegames</title>
<a href="{address}">icegames</a>
"""


class _Login(PasswordIdentityProvider):
    def set_login_cookie(self, handler: Any, user: Any) -> None:
        super().set_login_cookie(handler, user)
        # Reading the token, which needs the user, sets the cookie that lets a closing page stop its kernel.
        handler.current_user = user
        handler.xsrf_token  # noqa: B018


class PlayServer(Voila):
    aliases = Voila.aliases | {"ip": "Voila.ip", "browser": "Voila.browser"}

    @default("identity_provider_class")
    def _login_class(self) -> type:
        return _Login

    def start(self) -> None:
        self.config.VoilaConfiguration.resources = {"old_browser_notice": old_browser_notice()}
        self.voila_configuration.multi_kernel_manager_class = Kernels
        super().start()

    def init_handlers(self) -> list[tuple]:
        return [
            (route, Page if handler is TornadoVoilaHandler else handler, *settings)
            for route, handler, *settings in super().init_handlers()
        ]

    @property
    def display_url(self) -> str:
        """A token that the user chose is not printed: they may use it elsewhere too."""
        if self.custom_display_url:
            return super().display_url
        return self._address(with_token=self.identity_provider.token_generated)

    def _address(self, with_token: bool) -> str:
        host, token = _ALL_INTERFACES.get(self.ip) or str(self.ip), self.identity_provider.token
        query = f"?{urlencode({'token': token})}" if token and with_token else ""
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.base_url}{query}"

    def launch_browser(self) -> None:
        browser = _find_browser(self.browser)
        if browser is None:
            self.log.warning(
                tr("cli.unknown_browser", name=self.browser) if self.browser else tr("cli.no_browser")
            )
            return
        # Any user can read a command line, so the browser gets a file in a folder that is ours alone.
        page = Path(self.connection_dir) / "icegames.html"
        page.write_text(_REDIRECT.format(address=escape(self._address(with_token=True))), encoding="utf-8")
        Thread(target=browser.open, args=(page.as_uri(), self.webbrowser_open_new), daemon=True).start()


def _find_browser(name: str) -> webbrowser.BaseBrowser | None:
    """A browser that Python knows by name, a command with %s for the address, or any program."""
    try:
        return webbrowser.get(name or None)
    except webbrowser.Error:
        return webbrowser.BackgroundBrowser(name) if shutil.which(name) else None


if __name__ == "__main__":
    PlayServer.launch_instance()
