"""The controls of an experiment, worked by the keys or the mouse."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from lab.experiments.controls import FAR, Control, Phrase, Value
from lab.experiments.drawing import Drawing, Sketch
from lab.figures.lines import Lines
from lab.study.live_experiment import LiveExperiment
from lab.tui.base_app import theme_of
from lab.tui.widgets.lines import TextBlock
from lab.tui.widgets.slider_mouse import SliderMouse
from lab.views.sliders import Sliders, Target, sliders, tall_sliders


class SettingsChanged(Message):
    """A widget has changed the settings of an experiment, or which control is marked."""


class ControlBar(TextBlock, SliderMouse, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "type", "type"),
        Binding("enter", "pen", "pen"),
        Binding("delete", "clear", "clear", key_display="del"),
        Binding("backspace", "clear", show=False),
        Binding("right_square_bracket", "example(1)", "example", key_display="[ ]"),
        Binding("left_square_bracket", "example(-1)", show=False),
        # With priority, a key acts at once, and does not first bubble up through every ancestor.
        Binding("right", "move_point(1, 0)", "move", key_display="←↑↓→", priority=True),
        Binding("right", "move(1)", "change", key_display="←→", priority=True),
        Binding("left", "move(-1)", show=False, priority=True),
        Binding("up", "move_vertically(1)", show=False, priority=True),
        Binding("down", "move_vertically(-1)", show=False, priority=True),
        Binding("shift+right", "move(5)", "five steps at once", False, key_display="shift+arrow"),
        Binding("shift+left", "move(-5)", show=False),
        Binding("shift+up", "move_point(0, 5)", show=False),
        Binding("shift+down", "move_point(0, -5)", show=False),
        Binding("home", f"move(-{FAR})", "lowest, highest", False, key_display="home, end"),
        Binding("end", f"move({FAR})", show=False),
        Binding("tab", "turn(1)", "control"),
        Binding("shift+tab", "turn(-1)", show=False),
    ]

    class WantsTyping(Message):
        """The marked control takes a phrase."""

    def __init__(self) -> None:
        super().__init__(self._layout_lines)
        self.live: LiveExperiment | None = None
        self.is_tall = False
        self._sliders = Sliders()

    def _layout_lines(self, width: int) -> Lines:
        if not (live := self.live):
            return [Text()]
        lay_out = tall_sliders if self.is_tall else sliders
        self._sliders = lay_out(live.controls, live.settings, live.focus, width, theme_of(self))
        return self._sliders.lines

    @property
    def _control(self) -> Control | None:
        return self.live.focused[1] if self.live else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not (self.live and self._control):
            return False
        return {
            "type": isinstance(self._control, Phrase),
            **dict.fromkeys(("pen", "clear", "example"), isinstance(self._control, Drawing)),
            "move_point": self._control.two_way,
            "turn": len(self.live.controls) > 1,
        }.get(action, True)

    def action_type(self) -> None:
        self.post_message(self.WantsTyping())

    def action_pen(self) -> None:
        name, control, sketch = self._drawing
        self._set(name, control.pen_switched(sketch))

    def action_clear(self) -> None:
        self._set(self._drawing[0], Sketch())

    def action_example(self, by: int) -> None:
        name, control, sketch = self._drawing
        self._set(name, control.next_example(sketch, by))

    @property
    def _drawing(self) -> tuple[str, Drawing, Sketch]:
        assert self.live
        name, control = self.live.focused
        assert isinstance(control, Drawing)
        return name, control, self.live.settings[name]

    def action_move(self, right: int) -> None:
        self.action_move_point(right, 0)

    def action_move_point(self, right: int, up: int) -> None:
        assert self.live
        self.live.move(right, up)
        self.post_message(SettingsChanged())

    def action_move_vertically(self, up: int) -> None:
        """Where no control needs up and down, they go from one control to the next."""
        assert self.live
        if any(control.two_way for control in self.live.controls.values()):
            self.action_move_point(0, up)
        else:
            self.action_turn(-up)

    def action_turn(self, by: int) -> None:
        assert self.live
        self.live.turn(by)
        self.post_message(SettingsChanged())

    def _mark_control_at(self, event: events.MouseEvent) -> Target | None:
        target = self._sliders.target_at(*event.get_content_offset_capture(self))
        if not (self.live and target and target.name in self.live.controls):
            return None
        self.live.focus = list(self.live.controls).index(target.name)
        return target

    def _set(self, name: str, value: Value) -> None:
        if self.live and self.live.settings[name] != value:
            self.live.change({name: value})
        self.post_message(SettingsChanged())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not (target := self._mark_control_at(event)):
            return
        self.begin_drag(target)
        if target.value_at:
            self.slide(target, event)
        else:
            self.post_message(SettingsChanged())
            if isinstance(self._control, Phrase):
                self.action_type()

    def slide(self, target: Target, event: events.MouseEvent) -> None:
        if target.value_at:
            column = event.get_content_offset_capture(self).x
            self._set(target.name, target.value_at(column - target.start))

    def turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        if self._mark_control_at(event):
            event.stop()
            self.action_move(by)
