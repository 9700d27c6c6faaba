"""Arranging lines of styled text."""

import re
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

Lines = list[Text]
NO_STYLE = Style.null()

# "k = 15" stays on one line: its spaces are swapped for a private character while wrapping.
SHORT_EQUATION = re.compile(r"(?<!\S)\S{1,8} = \S{1,8}(?!\S)")
# So do "2 / ‖w‖" and "(3, 1, 4)". Where rows are scarce, a formula may break to save one.
OPERATORS = "=+−×÷/·<>≤≥≈|"
FORMULA = re.compile(rf"(?<!\S)\S+(?:(?: [{OPERATORS}] |(?<=\d,) (?=[−\d., ]+\)))\S+)+")
OPEN_TUPLE = re.compile(r"\([−\d., ]+,$")
LONGEST_FORMULA = 28
TALL_COLUMNS = range(36, 66)  # the widths of prose beside a figure, in a large window
GLUE = "\ue000"

# Rich asks for a console to wrap and render text. Nothing is ever printed on this one.
CONSOLE = Console(width=200, force_terminal=False, color_system=None)


def segments_of(line: Text, base: Style = NO_STYLE) -> list[Segment]:
    """The line over a base style. Rich's own way is slow, and is kept for spans that overlap."""
    base += CONSOLE.get_style(line.style) if line.style else NO_STYLE
    plain, segments, done = line.plain, [], 0
    for start, end, style in line.spans:
        if start < done or isinstance(style, str):
            return list(Segment.apply_style(line.render(CONSOLE), base))
        if start > done:
            segments.append(Segment(plain[done:start], base))
        if end > start:
            segments.append(Segment(plain[start:end], base + style))
        done = end
    return [*segments, Segment(plain[done:], base)] if done < len(plain) else segments


def wrap(text: Text, width: int, first: Text | str = "") -> Lines:
    """Wrap text. `first` starts the first line, and the others hang below its end."""
    prefix = Text(first) if isinstance(first, str) else first
    room = max(1, width - prefix.cell_len)
    wrapped = _wrap_keeping(SHORT_EQUATION, text, room, len(text))
    if any(map(_breaks_formula, wrapped, wrapped[1:])):
        whole = _wrap_keeping(FORMULA, text, room, min(room, LONGEST_FORMULA))
        wrapped = whole if width in TALL_COLUMNS else min(whole, wrapped, key=len)
    hang = " " * prefix.cell_len
    return [Text.assemble(hang if i else prefix, line) for i, line in enumerate(wrapped)]


def _wrap_keeping(pattern: re.Pattern[str], text: Text, width: int, longest: int) -> Lines:
    """Matches of up to `longest` characters stay whole, and so do the short equations of others."""

    def glued(found: re.Match[str]) -> str:
        return found[0].replace(" ", GLUE)

    text = text.copy()
    text.plain = pattern.sub(
        lambda found: (
            glued(found) if len(found[0]) <= longest else SHORT_EQUATION.sub(glued, found[0])
        ),
        text.plain,
    )
    wrapped = list(text.wrap(CONSOLE, width, overflow="fold"))
    for line in wrapped:
        line.plain = line.plain.replace(GLUE, " ").rstrip()
    return wrapped


def _breaks_formula(line: Text, following: Text) -> bool:
    around = line.plain.split()[-1:] + following.plain.split()[:1]
    return any(word in OPERATORS for word in around) or bool(OPEN_TUPLE.search(line.plain))


def fitted(line: Text, width: int) -> Text:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    exact = Text.assemble(line)
    exact.truncate(max(width, 0), overflow="ellipsis" if width > 0 else "crop", pad=True)
    return exact


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with a text at each end. The left one is cut if both do not fit."""
    room = width - right.cell_len
    if left.cell_len > room > 1 and right.plain[:1].strip():  # a cut text must not run into it
        return Text.assemble(fitted(left, room - 1), " ", right)
    return Text.assemble(fitted(left, room), right)


def padded(lines: Lines, height: int) -> Lines:
    return lines + [Text() for _ in range(height - len(lines))]


def indented(lines: Iterable[Text], by: int) -> Lines:
    return [Text.assemble(" " * by, line) for line in lines]


def widest(lines: Iterable[Text]) -> int:
    return max((line.cell_len for line in lines), default=0)


def beside(columns: Sequence[tuple[Lines, int]], gap: int = 2) -> Lines:
    """Blocks of lines side by side, each at its given width."""
    height = max(len(lines) for lines, _ in columns)
    blocks = [[fitted(line, width) for line in padded(lines, height)] for lines, width in columns]
    return [Text(" " * gap).join(row) for row in zip(*blocks)]


def stacked(*blocks: Lines) -> Lines:
    """The blocks that are not empty, with a blank line between them."""
    lines: Lines = []
    for block in filter(None, blocks):
        lines += [Text(), *block] if lines else block
    return lines


def flow(items: Iterable[Text], width: int, gap: int = 3) -> Lines:
    """As many items on each line as fit, with none broken in two."""
    lines: Lines = []
    for item in items:
        if lines and lines[-1].cell_len + gap + item.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], " " * gap, item)
        else:
            lines.append(item)
    return lines
