"""An experiment's control bar, with playing a history and typing a phrase."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.timer import Timer
from textual.widgets import Input

from lab.experiments.controls import LONGEST_TEXT
from lab.study.live_experiment import LiveExperiment
from lab.tui.base_app import app_of
from lab.tui.widgets.control_bar import ControlBar, SettingsChanged
from lab.tui.widgets.one_layout import OneLayout
from lab.tui.widgets.text_box import TextBox

PLAY_SECONDS = 8  # about how long a whole history takes to play


class PhraseBox(TextBox):
    """Stands in for the bar while the learner types a phrase for one of its controls."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "done typing"),
        Binding("tab,escape", "submit", show=False),
    ]


class Controls(VerticalGroup, OneLayout):
    BLANK = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "play", "play"),
        Binding("space", "pause", "pause"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.bar, self._phrase = ControlBar(), PhraseBox(max_length=LONGEST_TEXT)
        self._phrase.display = False
        self._player: Timer | None = None
        self._played: object = None  # the settings at which the last frame left off

    def compose(self) -> ComposeResult:
        yield from (self.bar, self._phrase)

    @property
    def live(self) -> LiveExperiment | None:
        return self.bar.live

    @property
    def is_playing(self) -> bool:
        return self._player is not None

    def load(self, live: LiveExperiment | None) -> None:
        self.action_pause()
        self.bar.live, self.bar.display, self._phrase.display = live, True, False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.live and self.live.playable) and (action == "pause") == bool(self._player)

    def action_play(self) -> None:
        assert self.live and self.live.playable
        interval = min(0.8, max(0.1, PLAY_SECONDS / len(self.live.playable[1].values)))
        self._player = self.set_interval(interval, self._play_frame)
        self._advance(rewind=True)

    def action_pause(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None
            self.refresh_bindings()

    def _play_frame(self) -> None:
        if self.live and self.live.settings != self._played:  # the learner has taken over
            self.call_later(self.action_pause)
        elif not app_of(self).runner.is_busy:
            self._advance()

    def on_settings_changed(self, event: SettingsChanged) -> None:
        if self.live and self.live.settings != self._played:
            self.action_pause()
        event.stop()  # each container on the way up would delay the new figure
        self.screen.post_message(SettingsChanged())

    def _advance(self, rewind: bool = False) -> None:
        if self.live and self.live.advance(rewind):
            self._played = self.live.settings
            self.post_message(SettingsChanged())
        else:
            self.call_later(self.action_pause)

    def on_control_bar_wants_typing(self) -> None:
        assert self.live
        self._phrase.value = self.live.settings[self.live.focused[0]]
        self.bar.display, self._phrase.display = False, True
        self.screen.set_focus(self._phrase, scroll_visible=False)
        self._phrase.select_all()

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.live and self._phrase.display:
            self.live.change({self.live.focused[0]: event.value})
            self.post_message(SettingsChanged())

    def on_input_submitted(self) -> None:
        self.bar.display, self._phrase.display = True, False
        self.screen.set_focus(self.bar, scroll_visible=False)
        self.bar.show()
