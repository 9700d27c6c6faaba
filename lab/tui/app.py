"""The Textual app: start-up and input."""

from collections.abc import Callable, Mapping
from random import Random
from threading import Thread
from typing import ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.widgets import Input

from lab import system
from lab.course.outline import Course
from lab.progress.log import Progress
from lab.text import printable
from lab.tui.input_queue import InputQueue
from lab.tui.routes import RoutedApp
from lab.tui.runner import Runner
from lab.tui.screens.base import BaseScreen
from lab.tui.screens.home import HomeScreen
from lab.tui.screens.too_small import TooSmallScreen, is_too_small
from lab.tui.themed_app import ThemedApp

LONGEST_PASTE = 300
STOP_UNTIL_FG = Binding(
    "ctrl+z", "stop_until_fg", "to the shell, until fg", show=False, priority=True
)


class Mlab(RoutedApp, ThemedApp):
    CSS_PATH = "app.tcss"
    TITLE = "mlab"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "copy_or_quit", "quit at once", show=False, priority=True),
        *([STOP_UNTIL_FG] if system.HAS_JOB_CONTROL else []),
        Binding("colon", "command_palette", "go anywhere", show=False),
        Binding("ctrl+p", "command_palette", "go anywhere", show=False, priority=True),
    ]

    def __init__(
        self,
        course: Course,
        progress: Progress,
        opening: Callable[["Mlab"], None] | None = None,
        rng: Random | None = None,
        ascii: bool = False,
    ) -> None:
        super().__init__(ansi_color=True)  # Textual must not convert a theme's own colours
        self.course, self.progress, self.rng = course, progress, rng or Random()
        self.runner, self.input_queue = Runner(), InputQueue(self, self._deliver)
        self.animation_level = "none"
        self._opening = opening
        self._accepts_small = False
        self.set_up_theme(ascii)

    def get_default_screen(self) -> HomeScreen:
        return HomeScreen()

    def on_mount(self) -> None:
        if self._opening:
            try:
                self._opening(self)
            except Exception as error:
                self.warn(self.explain(error))
        loader = Thread(target=self.wait_for_imports, daemon=True)
        self.call_after_refresh(self.set_timer, 0.05, loader.start)
        self.run_worker(self.input_queue.run())

    def on_resize(self, event: events.Resize) -> None:
        shows_too_small = isinstance(self.screen, TooSmallScreen)
        if is_too_small(event.size) and not (shows_too_small or self._accepts_small):
            self.push_screen(TooSmallScreen(), self._note_small_window)
        elif shows_too_small and not is_too_small(event.size):
            self.screen.dismiss(False)

    def _note_small_window(self, accepted: bool | None) -> None:
        self._accepts_small = bool(accepted)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.input_queue.put(event)
        else:
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        """A key stops bubbling at its sender, which would else be the widget that was clicked."""
        self.post_message(events.Key(key, None).set_sender(self))

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown) and self._notifications:
            self.clear_notifications()
        if isinstance(event, events.MouseDown | events.MouseMove) and self._is_on_removed(event):
            return
        if isinstance(event, events.Key) and not isinstance(self.focused, Input):
            if event.key.isupper() and event.key not in self.screen.active_bindings:
                event = _without_caps_lock(event)
        elif isinstance(event, events.Paste):
            event = events.Paste(printable(" ".join(event.text[:LONGEST_PASTE].split())))
        await super().on_event(event)

    def _is_on_removed(self, event: events.MouseEvent) -> bool:
        """A removed widget keeps its place until the next layout, and selecting in it crashes."""
        under = self.screen.get_widgets_at(event.x, event.y)
        return any(not widget.is_attached for widget, _ in under)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """An action of a screen changes state. The screen then shows it, once it is saved."""
        try:
            handled = await super().run_action(action, default_namespace, namespaces)
        except Exception as error:  # a fault in one command must not end the app
            self.warn(self.explain(error))
            handled = True
        if handled and isinstance(default_namespace, BaseScreen):
            await default_namespace.show_when_saved()
        return handled

    def action_copy_or_quit(self) -> None:
        """Selected text is copied at once, but the habit of Ctrl+C must not end the app."""
        if isinstance(box := self.focused, Input) and box.selected_text:
            self.copy_to_clipboard(box.selected_text)
            box.action_cursor_right()
        elif self.screen.get_selected_text():
            self.screen.clear_selection()
        else:
            self.exit()

    def action_stop_until_fg(self) -> None:
        """Textual's own way stops this process alone, and hangs `make run` and `ssh -t`."""
        with self.suspend():
            system.stop_until_fg()


def _without_caps_lock(event: events.Key) -> events.Key:
    letter = event.character or ""
    return events.Key(letter.lower(), letter.lower()) if "A" <= letter <= "Z" else event
