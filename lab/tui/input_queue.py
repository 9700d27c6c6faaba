"""Hands keys and mouse events to the app one at a time.

Textual forwards a key at once, and acts on it later. A key typed ahead would then reach the screen
that an earlier key is about to replace.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import App
from textual.message_pump import MessagePump


class InputQueue:
    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._events: deque[events.Event] = deque()
        self._arrived = asyncio.Event()
        self.is_idle = False

    def put(self, event: events.Event) -> None:
        # Only the pointer's newest position matters, so a drag never falls behind.
        if self._events and type(event) is type(self._events[-1]) is events.MouseMove:
            self._events.pop()
        self._events.append(event)
        self.is_idle = False
        self._arrived.set()

    async def run(self) -> None:
        await self._until_handled(None)
        while True:
            self.is_idle = not self._events
            await self._arrived.wait()
            event, app = self._events.popleft(), self._app
            if not self._events:
                self._arrived.clear()
            focused = app.focused
            await self._deliver(event)
            if isinstance(event, events.MouseEvent):
                await self._until_handled(app.mouse_captured or app.mouse_over)
            else:
                await self._until_handled(focused)

    async def _until_handled(self, target: MessagePump | None) -> None:
        """Wait for an event to bubble up, and then for any message that its action has sent."""
        screen = None
        while self._app.screen_stack and screen is not self._app.screen:
            screen = self._app.screen
            for _ in range(2):
                for node in getattr(target or screen, "ancestors_with_self", ()):
                    # The widgets in between only pass messages on, so an empty one has finished.
                    if node in (target, screen, self._app) or node.message_queue_size:
                        await until_empty(node)
            target = None


async def until_empty(node: MessagePump) -> None:
    reached = _Arrival()
    if node.is_attached and node.post_message(events.Callback(reached.resolve)):
        # A widget that is removed meanwhile drops its messages, and its task ends.
        endings = [reached] if isinstance(node, App) else [reached, node.task]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)


class _Arrival(asyncio.Future[None]):
    """Textual remembers a method's signature. With `call_later`, it would inspect each callback."""

    def resolve(self) -> None:
        self.set_result(None)
