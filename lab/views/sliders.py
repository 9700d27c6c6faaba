"""An experiment's controls as lines, with the parts of them that the mouse can take hold of."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from rich.cells import cell_len
from rich.text import Text

from lab.experiments.controls import Choice, Control, Number, Phrase, Settings, Toggle, Value
from lab.experiments.drawing import Drawing, Sketch
from lab.figures.ascii_labels import respelled
from lab.figures.lines import Lines, wrap
from lab.figures.theme import Theme
from lab.views.body import pointer

TRACK_LENGTHS = (14, 7, 0)  # under a figure, the longest that costs no extra row is used
LONGEST_TRACK = 36
GAP = 2
PHRASE_ROWS, OPTION_ROWS = 5, 4  # at most, where each control has rows of its own


@dataclass(frozen=True)
class Target:
    """Some cells of one control. `value_at` gives the value for a click that many cells in."""

    name: str
    start: int
    end: int
    row: int = 0
    value_at: Callable[[int], Value] | None = None
    can_drag: bool = False


@dataclass
class Sliders:
    lines: Lines = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)

    def target_at(self, column: int, row: int) -> Target | None:
        return next((t for t in self.targets if t.row == row and t.start <= column < t.end), None)

    def place(self, piece: "Piece", on_same_row: bool) -> None:
        if on_same_row:
            self.lines[-1].append(" " * GAP)
        else:
            self.lines.append(Text())
        offset, row = self.lines[-1].cell_len, len(self.lines) - 1
        self.lines[-1].append_text(piece.text)
        self.targets += [
            replace(t, start=t.start + offset, end=t.end + offset, row=row) for t in piece.targets
        ]


class Piece:
    """One line of one control."""

    def __init__(self, name: str) -> None:
        self.name, self.text = name, Text()
        self.targets: list[Target] = []

    def add(
        self, part: Text, value_at: Callable[[int], Value] | None = None, can_drag: bool = False
    ) -> None:
        start = self.text.cell_len
        self.text.append_text(part)
        self.targets.append(Target(self.name, start, self.text.cell_len, 0, value_at, can_drag))

    def add_button(self, part: Text, value: Value) -> None:
        self.add(part, lambda _: value)


def sliders(
    controls: Mapping[str, Control], settings: Settings, focus: int, width: int, theme: Theme
) -> Sliders:
    """As many controls on each row as fit."""

    def with_tracks(length: int) -> Sliders:
        laid_out = Sliders()
        for index, (name, control) in enumerate(controls.items()):
            (piece,) = _stepper(name, control, settings[name], index == focus, width, theme)
            add_track(piece, control, settings[name], index == focus, length, theme)
            used = laid_out.lines[-1].cell_len if laid_out.lines else width
            laid_out.place(piece, on_same_row=used + GAP + piece.text.cell_len <= width)
        return laid_out

    layouts = []
    for length in TRACK_LENGTHS:
        layouts.append(laid_out := with_tracks(length))
        if len(laid_out.lines) == 1 and not _overflows(laid_out, width):
            break  # no shorter track can do better
    return min(layouts, key=lambda laid_out: (_overflows(laid_out, width), len(laid_out.lines)))


def tall_sliders(
    controls: Mapping[str, Control], settings: Settings, focus: int, width: int, theme: Theme
) -> Sliders:
    """Each control on its own row, with its track or its options below."""
    laid_out = Sliders()
    for index, (name, control) in enumerate(controls.items()):
        value, is_focused = settings[name], index == focus
        for piece in _stepper(name, control, value, is_focused, width, theme, PHRASE_ROWS):
            laid_out.place(piece, on_same_row=False)
        below = Piece(name)
        below.add(Text("  "))
        add_track(below, control, value, is_focused, min(width - 4, LONGEST_TRACK), theme)
        rows = _option_rows(name, control, value, width, theme) or [below]
        for row in rows:
            if row.text.plain.strip():
                laid_out.place(row, on_same_row=False)
    return laid_out


def _overflows(laid_out: Sliders, width: int) -> bool:
    return any(line.cell_len > width for line in laid_out.lines)


def _value_rows(control: Control, spelled: str, room: int, most: int) -> list[str]:
    if len(spelled) <= room:
        return [spelled]
    if most == 1 or not isinstance(control, Phrase):
        return [spelled[: room - 1] + "…"]
    rows = [line.plain for line in wrap(Text(spelled), room)]
    if len(rows) > most:
        rows[most - 1 :] = [rows[most - 1][: room - 1] + "…"]
    return [row + " " * (room - cell_len(row)) for row in rows]


def _stepper(
    name: str,
    control: Control,
    value: Value,
    is_focused: bool,
    width: int,
    theme: Theme,
    most_rows: int = 1,
) -> list[Piece]:
    """The label, and the value between arrows. Only a phrase takes more than one row."""
    label, spelled = respelled((control.label, control.spell(value)), theme)
    rows = _value_rows(control, spelled, max(width - cell_len(label) - 10, 2), most_rows)
    first, *others = pieces = [Piece(name) for _ in rows]
    label_style = theme.style("ink", bold=True) if is_focused else theme.style("muted")
    first.add(Text.assemble(pointer(is_focused, theme), (label, label_style)))
    arrows = theme.style("accent" if is_focused else "faint")
    stepped = control.next_example if isinstance(control, Drawing) else control.moved
    first.add_button(Text.assemble((" ◂", arrows)), stepped(value, -1))
    for piece in others:
        piece.add(Text(" " * first.text.cell_len))
    for piece, row in zip(pieces, rows):
        shown = Text.assemble((f" {row} ", theme.selected() if is_focused else ""))
        if isinstance(control, Choice | Toggle):
            piece.add_button(shown, control.moved(value, 1))
        else:
            piece.add(shown)
    first.add_button(Text.assemble(("▸ ", arrows)), stepped(value, 1))
    if isinstance(control, Drawing):
        first.add_button(Text.assemble(("clear", arrows)), Sketch())
    return pieces


def add_track(
    piece: Piece, control: Control, value: Value, is_focused: bool, length: int, theme: Theme
) -> None:
    if length < 2 or not isinstance(control, Number) or len(control.values) < 3:
        return
    values, last = control.values, len(control.values) - 1
    knob = round(min(bisect_left(values, value), last) / last * (length - 1))

    def value_at(cell: int) -> Value:
        share = min(max(cell / (length - 1), 0), 1)
        return control.accept(values[round(share * last)])

    before = ("━" * knob + "●", theme.style("accent" if is_focused else "muted"))
    after = ("─" * (length - 1 - knob), theme.style("faint"))
    piece.add(Text.assemble(before, after), value_at, can_drag=True)


def _option_rows(
    name: str, control: Control, value: Value, width: int, theme: Theme
) -> list[Piece]:
    """None, if there are too many options to list."""
    if not isinstance(control, Choice):
        return []
    rows: list[Piece] = []
    for option in control.options:
        label = respelled(control.spell(option), theme)
        if not rows or rows[-1].text.cell_len + GAP + cell_len(label) > width:
            rows.append(Piece(name))
        style = theme.style("accent", bold=True) if option == value else theme.style("muted")
        rows[-1].add(Text(" " * GAP))
        rows[-1].add_button(Text.assemble((label, style)), option)
        if len(rows) > OPTION_ROWS or rows[-1].text.cell_len > width:
            return []
    return rows
