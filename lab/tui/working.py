"""A page whose content is computed in the background, with progress and a way to stop."""

from collections.abc import Callable
from typing import Any

from rich.text import Text
from textual.timer import Timer

from lab.tui.page import Page
from lab.tui.runner import Job
from lab.views.body import meter
from lab.views.frame import Command

# A result that comes sooner than this is drawn together with its key, in one frame.
GRACE = 0.09
STOPPED = "Stopped. Press r to run it again, or change a setting."


class Working(Page):
    def __init__(self) -> None:
        super().__init__()
        self.failure = ""  # why there is no result
        self._request: object = None
        self._busy = False
        self._share: float | None = None
        self._grace: Timer | None = None

    def start(self, work: Callable[[], Any], deliver: Callable[[Any], None]) -> None:
        """`deliver` also gets the results that a newer request has overtaken, in order."""
        request = self._request = object()

        def ended(answer: Any) -> None:
            if request is self._request:
                self._busy, self._share = False, None
            if isinstance(answer, Exception):
                self.failure = self.mlab.explain(answer)
            else:
                self.failure = ""
                with self.guarded():
                    deliver(answer)
            self.call_later(self.settle)

        self._busy = True
        self.mlab.runner.submit(Job(work, ended, self._progressed))
        if self._grace is None:
            self._grace = self.set_timer(GRACE, self._grace_over)

    def stop_work(self, reason: str = "") -> None:
        self.mlab.runner.stop()
        self._busy, self._share, self.failure = False, None, reason

    def update(self) -> None:
        if not (self._busy and self._grace):
            self.redraw()

    def _grace_over(self) -> None:
        self._grace = None
        if self._busy:
            self.redraw()

    def _progressed(self, share: float) -> None:
        if self._busy:
            self._share = share
            self.call_later(self.redraw)

    @property
    def is_slow(self) -> bool:
        return self._busy and (self._share is not None or self._grace is None)

    def stopping(self) -> list[Command]:
        return [
            Command("x", "stop", lambda: self.stop_work(STOPPED), in_footer=self.is_slow)
        ] * self._busy

    def banner(self, width: int) -> Text:
        if self.notice or not self.is_slow:
            return super().banner(width)
        label = Text.assemble(("working ", self.look.style("muted")))
        if self._share is None:
            return label + "…"
        return Text.assemble(
            label, meter(self._share, 20, "accent", self.look), f" {self._share:.0%}"
        )
