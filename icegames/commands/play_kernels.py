"""Each play page has a kernel. A closing page stops its own, and these stop those of pages that could not."""

import asyncio
from collections.abc import AsyncIterator
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Bool, Int
from voila.tornado.handler import TornadoVoilaHandler

_SECONDS_TO_CONNECT = 60
"""A page that was sent whole, but left before it was read, never says goodbye."""

_started: ContextVar[str] = ContextVar("started", default="")
"""The kernel of the request in hand, which Voilà keeps to itself."""


class Kernels(AsyncMappingKernelManager):
    """Stops the kernel of a page that has vanished. An open page keeps its own, however idle."""

    cull_idle_timeout = Int(300).tag(config=True)
    cull_interval = Int(30).tag(config=True)
    cull_busy = Bool(True).tag(config=True)

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        _started.set(kernel_id := await super().start_kernel(**options))
        self._awaited[kernel_id] = asyncio.create_task(self._stop_unless_connected(kernel_id))
        return kernel_id

    @cached_property
    def _awaited(self) -> dict[str, asyncio.Task]:
        return {}

    async def _stop_unless_connected(self, kernel_id: str) -> None:
        await asyncio.sleep(_SECONDS_TO_CONNECT)
        del self._awaited[kernel_id]
        if kernel_id in self and not self.get_kernel(kernel_id).shutting_down:
            await self.shutdown_kernel(kernel_id)

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)
        if waiting := self._awaited.pop(kernel_id, None):
            waiting.cancel()

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        # Count from now and not from the last move, so that a tablet that has dozed off finds its game again.
        if kernel_id in self:
            self.get_kernel(kernel_id).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]


class Page(TornadoVoilaHandler):
    """Stops the kernel of a page that was left before it was told which kernel it had."""

    _left = False

    def on_connection_close(self) -> None:
        self._left = True
        super().on_connection_close()

    async def get_generator(self, path: str | None = None) -> AsyncIterator[str]:
        async for html in super().get_generator(path):
            if not self._has_kernel():
                return  # Voilà would wait for its answer for ever.
            yield html
        if self._left and self._has_kernel():
            await self.kernel_manager.shutdown_kernel(_started.get())

    def _has_kernel(self) -> bool:
        kernels, kernel_id = self.kernel_manager, _started.get()
        return kernel_id in kernels and not kernels.get_kernel(kernel_id).shutting_down
