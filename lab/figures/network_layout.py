"""Where a network's neurons go, and which of its links there is room to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lab.figures.network_links import Cell
from lab.ml.arrays import Matrix

MOST_NEURONS = 8  # in a layer; the rest are folded
MOST_PITCH = 9  # rows from one neuron to the next
LONGEST_LINK = 30
CELLS_PER_LINK = 14


@dataclass(frozen=True)
class NetworkLayout:
    """Row 0 is kept for the layers' headings."""

    columns: list[int]  # where each layer's neurons start
    widths: list[int]
    rows: list[list[int]]  # of the neurons that are shown
    folds: dict[int, int]  # the row at which a layer counts its folded neurons
    height: int

    def ends(self, layer: int, source: int, target: int) -> tuple[Cell, Cell]:
        """Of the link from a neuron in `layer` to one in the next."""
        return (
            (self.columns[layer] + self.widths[layer], self.rows[layer][source]),
            (self.columns[layer + 1] - 1, self.rows[layer + 1][target]),
        )

    def strongest(self, layer: int, weights: Matrix) -> list[tuple[int, int]]:
        """As many links from `layer` as can be told apart, with the strongest last."""
        sizes = np.abs(weights[: len(self.rows[layer]), : len(self.rows[layer + 1])])
        (left, _), (right, _) = self.ends(layer, 0, 0)
        room = max(*sizes.shape, 6, (right - left + 1) * self.height // CELLS_PER_LINK)
        order = np.argsort(sizes, axis=None, kind="stable")[-room:]
        return [divmod(index, sizes.shape[1]) for index in order.tolist()]


def lay_out(
    sizes: Sequence[int], widths: list[int], neuron_rows: int, width: int, height: int
) -> NetworkLayout:
    """Each layer is centred. `widths` and `neuron_rows` give the room that a neuron takes."""
    gaps = len(sizes) - 1
    link = max(1, min((width - sum(widths)) // gaps, LONGEST_LINK))
    margin = max(0, (width - sum(widths) - link * gaps) // 2)
    columns = [margin + sum(widths[:layer]) + link * layer for layer in range(len(sizes))]
    span = max(height - 1 - neuron_rows, 1)
    room = max(span // neuron_rows + 1, 2)
    shown = [n if n <= min(room, MOST_NEURONS) else min(room - 1, MOST_NEURONS) for n in sizes]
    slots = [count + (count < size) for count, size in zip(shown, sizes)]
    most = max(slots) - 1
    pitch = min(span // max(most, 1), MOST_PITCH)
    # An even pitch lets every layer be centred exactly.
    if pitch > max(neuron_rows, 3) and pitch % 2:
        pitch -= 1
    span, top = pitch * most, 1 + (neuron_rows - 1) // 2
    rows, folds = [], {}
    for layer, count in enumerate(slots):
        step = max(pitch, span // count)
        places = [top + (span - step * (count - 1)) // 2 + step * slot for slot in range(count)]
        rows.append(places[: shown[layer]])
        if count > shown[layer]:
            folds[layer] = places[-1]
    return NetworkLayout(columns, widths, rows, folds, 1 + span + neuron_rows)
