"""A neural network as a diagram of neurons and weighted links."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from lab.ascii import spelled_out
from lab.figures.canvas import Canvas
from lab.figures.figure import Figure, Spot
from lab.figures.legend import LegendEntry
from lab.figures.lines import Lines
from lab.figures.marks import key_entry
from lab.figures.network_layout import NetworkLayout, lay_out
from lab.figures.network_links import NEGATIVE, POSITIVE, draw_link, link_dots
from lab.figures.theme import Theme, Tone
from lab.ml.arrays import Matrix, Vector

Neuron = tuple[int, int]  # its layer, where the inputs are 0, and its place in that layer
Link = tuple[int, int, int]  # the layer that it leaves, its source there, and its target

MOST_BOXED = 2  # neurons in a layer; with more, the numbers on the links would collide
ROLES = ("input", "hidden", "output")
MOST_LISTED = 30  # weights in a description
SHORTEST_LABELLED_LINK = 7
ROOMY_LINK = 18  # on which a weight of two decimals keeps clear of a bias
FAINT_BELOW, THICK_FROM = 0.2, 0.85  # as shares of the largest weight


def rounded(number: float) -> str:
    """Two decimals at most, but a small number is never shown as 0."""
    text = f"{number + 0:.1g}" if abs(number) < 0.005 else f"{round(number, 2):g}"
    return text.replace("-", "−")


@dataclass(frozen=True)
class NetworkDiagram(Figure):
    """`weights` and `biases` are a model's `coefs_` and `intercepts_`.

    `values` and `deltas` are keyed by layer, and `gradients` as `weights` is, so a pass can be
    shown half done. A small network has its numbers written on it, if there is room.
    """

    weights: Sequence[Matrix]
    biases: Sequence[Vector] = ()
    names: Sequence[Sequence[str]] = ()  # of each layer's neurons
    link_names: Mapping[Link, str] = field(default_factory=dict)
    values: Mapping[int, Vector] = field(default_factory=dict)
    deltas: Mapping[int, Vector] = field(default_factory=dict)
    gradients: Mapping[int, Matrix] = field(default_factory=dict)
    highlighted: Sequence[Neuron] = ()  # the links between these are highlighted too
    notes: Sequence[str] = ()  # lines below the diagram

    @property
    def sizes(self) -> list[int]:
        return [len(self.weights[0]), *(W.shape[1] for W in self.weights)]

    def name(self, layer: int, index: int) -> str:
        if self.names:
            return self.names[layer][index]
        if layer == len(self.weights):
            return "out" if self.sizes[-1] == 1 else f"out{index + 1}"
        if layer and len(self.weights) > 2:
            return f"h{layer}.{index + 1}"
        return f"{'h' if layer else 'x'}{index + 1}"

    def role(self, layer: int, words: Sequence[str] = ROLES) -> str:
        first, middle, last = words
        return first if layer == 0 else last if layer == len(self.weights) else middle

    def facts(self, layer: int, index: int, delta: str = "δ") -> list[str]:
        """A neuron's bias and its error term, where it has them."""
        facts = [f"b = {rounded(self.biases[layer - 1][index])}"] if layer and self.biases else []
        if layer in self.deltas:
            facts.append(f"{delta} = {rounded(self.deltas[layer][index])}")
        return facts

    def _box_widths(self) -> list[int]:
        return [
            max(7 if layer else 5, *(len(self.name(layer, i)) + 2 for i in range(size)))
            for layer, size in enumerate(self.sizes)
        ]

    @property
    def _box_rows(self) -> int:
        # A pass keeps a row for the error terms to come, so that the diagram stays still.
        return 3 + bool(self.biases) + bool(self.deltas or self.highlighted)

    @property
    def _needs_numbers(self) -> bool:
        return bool(self.values or self.link_names)

    def _boxed_size(self) -> tuple[int, int]:
        link = SHORTEST_LABELLED_LINK if self._needs_numbers or not self.biases else ROOMY_LINK
        width = sum(self._box_widths()) + link * len(self.weights)
        return width, 1 + self._box_rows * max(self.sizes) + len(self.notes)

    def _layout(self, width: int, height: int) -> tuple[NetworkLayout, bool]:
        """The layout, and whether its neurons are boxes with numbers."""
        rows = height - len(self.notes)
        if max(self.sizes) <= MOST_BOXED and all(
            np.less_equal(self._boxed_size(), (width, height))
        ):
            return lay_out(self.sizes, self._box_widths(), self._box_rows, width, rows), True
        # The last row says how many links are drawn.
        widths = [3 if width >= 12 * len(self.sizes) else 1] * len(self.sizes)
        return lay_out(self.sizes, widths, 1, width, rows - 1), False

    def _links(self, layout: NetworkLayout) -> list[Link]:
        return [(k, *ends) for k, W in enumerate(self.weights) for ends in layout.strongest(k, W)]

    def draw(self, width: int, height: int, theme: Theme) -> Lines:
        layout, is_boxed = self._layout(width, height)
        links, total = self._links(layout), sum(W.size for W in self.weights)
        notes = [f"{len(links)} of {total} links"] if len(links) < total else []
        if notes and not layout.folds and width >= 32:
            notes = [f"{notes[0]}: the strongest"]
        top = layout.height + (layout.height + len(notes) + len(self.notes) < height)
        canvas = Canvas(width, top + len(notes) + len(self.notes), theme)
        largest = [float(np.abs(W).max()) for W in self.weights]
        for layer, source, target in links:
            weight = float(self.weights[layer][source, target])
            tone: Tone | None = None if abs(weight) > FAINT_BELOW * largest[layer] else "faint"
            if {(layer, source), (layer + 1, target)} <= set(self.highlighted):
                tone = "accent"
            thick = abs(weight) > THICK_FROM * (max(largest) if is_boxed else largest[layer])
            draw_link(canvas, layout.ends(layer, source, target), weight, thick, tone)
        for link in links if is_boxed else ():
            self._label_link(canvas, layout, link)
        for layer in range(len(self.sizes)):
            self._draw_layer(canvas, layout, layer, is_boxed)
        for note in notes:
            _centred(canvas, width // 2, top, note, "muted")
        left = max(0, min(layout.columns[0], width - max(map(len, self.notes), default=0)))
        for row, note in enumerate(self.notes, top + len(notes)):
            canvas.write(left, row, note, "accent" if note.startswith("▸") else "ink")
        return canvas.lines()

    def _label_link(self, canvas: Canvas, layout: NetworkLayout, link: Link) -> None:
        layer, source, target = link
        (left, start), (right, end) = layout.ends(*link)
        # Links that cross would share a midpoint, so their labels move towards their targets.
        along = 0.75 if min(self.weights[layer].shape) > 1 and start != end else 0.5
        column, row = round(left + along * (right - left)), round(start + along * (end - start))
        weight, name = self.weights[layer][source, target], self.link_names.get(link)
        text = f"{name} = {rounded(weight)}" if name else rounded(weight)
        tone: Tone = NEGATIVE if weight < 0 else POSITIVE if weight else "muted"
        weight_row, gradient_row = row - (start == end), row + 1
        if start == end and min(self.weights[layer].shape) > 1:  # keep clear of the crossing
            weight_row, gradient_row = row + (1 if source else -1), row
        if canvas.theme.ascii:  # or the link's own plus signs would read as the weight's sign
            text = f" {text} "
        _centred(canvas, column, weight_row, text, tone, bold=True)
        if layer in self.gradients:
            gradient = rounded(self.gradients[layer][source, target])
            _centred(canvas, column, gradient_row, f"◂ {gradient}", "warn", bold=True)

    def _draw_layer(
        self, canvas: Canvas, layout: NetworkLayout, layer: int, is_boxed: bool
    ) -> None:
        left, width = layout.columns[layer], layout.widths[layer]
        centre = left + width // 2
        pitch = layout.columns[1] - layout.columns[0]
        words = ROLES if pitch > 9 else ("in", "hid" if pitch > 4 else "h", "out")
        _centred(canvas, centre, 0, self.role(layer, words), "muted")
        for index, row in enumerate(layout.rows[layer]):
            is_lit = (layer, index) in self.highlighted
            tone: Tone = "accent" if is_lit else "ink"
            if not is_boxed:
                narrow = "O@" if canvas.theme.ascii else "○●"  # a dot would read as a link
                symbol = narrow if width == 1 else ("( )", "(●)")
                canvas.write(left, row, symbol[is_lit], tone, bold=True)
                continue
            edges = "┏┓┗┛━┃" if is_lit else "╭╮╰╯─│"
            canvas.box(left, row - 1, width, 3, "accent" if is_lit else "muted", edges)
            name = self.name(layer, index)
            if self.values:
                value = rounded(self.values[layer][index]) if layer in self.values else "?"
                _centred(canvas, centre, row - 1, name, tone)
                _centred(canvas, centre, row, value, tone, bold=True)
            else:
                _centred(canvas, centre, row, name, tone, bold=True)
            for below, fact in zip((row + 2, row - 2), self.facts(layer, index)):
                _centred(canvas, centre, below, fact, "warn" if "δ" in fact else "muted")
        if layer in layout.folds:
            folded = f"+{self.sizes[layer] - len(layout.rows[layer])}"
            text = folded if len(folded) < pitch else "⋮"
            _centred(canvas, centre, layout.folds[layer], text, "muted")

    def spot_at(self, column: int, row: int, width: int, height: int, theme: Theme) -> Spot | None:
        layout, is_boxed = self._layout(width, height)
        for layer, rows in enumerate(layout.rows):
            for index, centre in enumerate(rows):
                across = column - layout.columns[layer]
                if 0 <= across < layout.widths[layer] and abs(row - centre) <= is_boxed:
                    return Spot(self._neuron_words(layer, index))
        for link in reversed(self._links(layout)):
            if (column, row) in link_dots(*layout.ends(*link)):
                return Spot(self._link_words(link))
        return None

    def _neuron_words(self, layer: int, index: int) -> str:
        value = [f"value {rounded(self.values[layer][index])}"] if layer in self.values else []
        facts = ", ".join([*value, *self.facts(layer, index, "error term δ")])
        return f"{self.name(layer, index)}: {facts or ('a neuron' if layer else 'an input')}"

    def _link_words(self, link: Link) -> str:
        layer, source, target = link
        name = f"{self.link_names[link]} = " if link in self.link_names else ""
        words = f"{self.name(layer, source)} to {self.name(layer + 1, target)}: "
        words += f"weight {name}{rounded(self.weights[layer][source, target])}"
        if layer in self.gradients:
            words += f", gradient {rounded(self.gradients[layer][source, target])}"
        return words

    def describe(self) -> str:
        sizes = ", ".join(map(str, self.sizes))
        lines = [f"A network whose layers, from input to output, have the sizes {sizes}."]
        if sum(W.size for W in self.weights) <= MOST_LISTED:
            for layer, size in enumerate(self.sizes):
                for index in range(size):
                    sources = range(self.sizes[layer - 1] if layer else 0)
                    lines += [f"{self._link_words((layer - 1, s, index))}." for s in sources]
                    lines.append(f"{self._neuron_words(layer, index)}.")
        else:
            for layer, W in enumerate(self.weights):
                source, target = divmod(int(np.abs(W).argmax()), W.shape[1])
                signs = f"{np.sum(W > 0)} positive and {np.sum(W < 0)} negative weights"
                strongest = self._link_words((layer, source, target))
                lines.append(f"Into layer {layer + 1}: {signs}. The strongest is {strongest}.")
        if self.highlighted:
            lines.append(f"Highlighted: {', '.join(self.name(*n) for n in self.highlighted)}.")
        return "\n".join([*lines, *filter(None, (note.strip("▸ ") for note in self.notes))])

    def key(self, theme: Theme) -> list[LegendEntry]:
        solid, dashed = ("+#", ".:") if theme.ascii else ("⠒⠶", "⠒ ⠶")
        entries = key_entry(solid, "weight > 0", POSITIVE, theme)
        if any((W < 0).any() for W in self.weights):
            entries += key_entry(dashed, "weight < 0", NEGATIVE, theme)
        return entries + key_entry("◂", "gradient" if self.gradients else "", "warn", theme)

    def least_size(self) -> tuple[int, int]:
        if self._needs_numbers:
            width, height = self._boxed_size()
            if max(self.sizes) <= MOST_BOXED:
                return max([width, *map(len, self.notes)]), height
        return max([4 * len(self.sizes) - 3, 17, *map(len, self.notes)]), 10 + len(self.notes)


def _centred(
    canvas: Canvas, column: int, row: int, text: str, tone: Tone, bold: bool = False
) -> None:
    text = spelled_out(text) if canvas.theme.ascii else text
    start = max(0, min(column - len(text) // 2, canvas.width - len(text)))
    canvas.write(start, row, text, tone, bold)
