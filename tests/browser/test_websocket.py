"""Our screens and their browser modules in a bare page, with a websocket where Jupyter would be."""

import asyncio
import json
from contextlib import contextmanager
from threading import Thread

from playwright.sync_api import expect
from tornado import httpserver, netutil, web, websocket

from icegames.widgets.core.assets import script, stylesheet
from icegames.widgets.synapse.play import BoardScreen
from icegames.widgets.tower.builder import TowerScreen
from tests.browser.jupyter import play_a_move

PAGE = """<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="style.css"><body>
<script type="module">
import load from "./screen.js";
const widget = await load();
const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
const values = {}, events = new EventTarget();
const model = {
  get: (name) => values[name],
  on: (name, listener) => events.addEventListener(name, () => listener()),
  send: (message) => socket.send(JSON.stringify(message)),
};
socket.onmessage = ({ data }) => {
  const [name, value] = JSON.parse(data), isFirst = name === "_screen" && !values._screen;
  values[name] = value;
  if (isFirst) widget.render({ model, el: document.body, signal: new AbortController().signal });
  else events.dispatchEvent(new Event(name ? `change:${name}` : "msg:custom"));
};
</script>"""


@contextmanager
def hosted(screen, *twins):
    """`twins` are more screens of the same class, at the addresses "?twin=1", "?twin=2"…"""
    screens = [screen, *twins]
    loop = asyncio.new_event_loop()
    files = {
        "": ("text/html", PAGE),
        "screen.js": ("text/javascript", script(screen.browser_script)),
        "style.css": ("text/css", stylesheet(*screen.browser_styles)),
    }

    class Files(web.RequestHandler):
        def get(self, name):
            self.set_header("Content-Type", f"{files[name][0]}; charset=utf-8")
            self.write(files[name][1])

    class Socket(websocket.WebSocketHandler):
        def show(self, name, value):
            loop.call_soon_threadsafe(self.write_message, json.dumps([name, value]))

        def open(self):
            self.screen = screens[int(self.get_argument("twin", "0"))]
            self.screen.connect(self.show)

        def on_message(self, message):
            self.show("", self.screen.obey(json.loads(message)))

        def on_close(self):
            self.screen.disconnect(self.show)

    sockets = netutil.bind_sockets(0, "127.0.0.1")
    server = httpserver.HTTPServer(web.Application([("/socket", Socket), (f"/({'|'.join(files)})", Files)]))
    loop.call_soon(server.add_sockets, sockets)
    Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{sockets[0].getsockname()[1]}/"
    finally:
        for each in screens:
            each.close()
        loop.call_soon_threadsafe(server.stop)
        loop.call_soon_threadsafe(loop.stop)


def test_two_devices_share_a_board_and_the_computer_s_reply(browser):
    screen = BoardScreen(opponent="beginner", seed=0)
    with hosted(screen) as address, browser.new_context() as context:
        one, other = context.new_page(), context.new_page()
        for page in (one, other):
            page.goto(address)
        play_a_move(one.locator(".ig-synapse"))
        expect(other.get_by_role("status")).to_contain_text("Red laid")
        assert len(screen.game.moves) == 2


def test_a_tower_plays_in_its_flat_view(browser):
    screen = TowerScreen()
    with hosted(screen) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        page.locator('[data-piece="I2"]').click()
        page.get_by_role("button", name="Drop", exact=True).click()
        expect(page.locator(".ig-status")).to_contain_text("stone")
        assert [piece.name for piece in screen.tower.pieces] == ["I2"]
