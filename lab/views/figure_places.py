"""The places of figures, legends and readings in a space."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import geometric_mean

from lab.figures.figure import Figure
from lab.figures.lines import Lines, widest

SMALL_CHANGE = 4  # columns


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    width: int
    height: int

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.width and 0 <= row - self.top < self.height


@dataclass(frozen=True)
class Place:
    """A figure is drawn at the size of `room`, and then takes up `box`."""

    figure: Figure
    box: Box
    room: tuple[int, int]

    @property
    def cramping(self) -> str:
        (width, height), (least_width, least_height) = self.room, self.figure.least_size()
        if width >= least_width and height >= least_height:
            return ""
        name = type(self.figure).__name__
        return f"A {name} needs {least_width}x{least_height}, and gets {width}x{height}."


@dataclass(frozen=True)
class Note:
    """A legend or the readings."""

    lines: Lines
    left: int
    top: int
    is_centred: bool = False

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, widest(self.lines), len(self.lines))

    def showing(self, lines: Lines) -> "Note":
        """Other lines in the same place. A digit more or less is no reason to move."""
        growth = widest(lines) - widest(self.lines)
        shift = growth // 2 if self.is_centred and abs(growth) > SMALL_CHANGE else 0
        return replace(self, lines=lines, left=self.left - shift)


@dataclass(frozen=True)
class FigurePlan:
    places: Sequence[Place]
    notes: Sequence[Note]

    @property
    def cramping(self) -> str:
        """What does not get the room that it needs."""
        return next(filter(None, (place.cramping for place in self.places)), "")

    @property
    def size(self) -> float:
        """The geometric mean of the figures' areas, which is low if any one is small."""
        boxes = [place.box for place in self.places for _ in range(place.figure.emphasis)]
        return geometric_mean(max(box.width * box.height, 1) for box in boxes)

    @property
    def boxes(self) -> list[Box]:
        return [place.box for place in self.places] + [n.box for n in self.notes if n.lines]

    @property
    def extent(self) -> tuple[int, int]:
        boxes = self.boxes
        return max(b.left + b.width for b in boxes), max(b.top + b.height for b in boxes)

    def moved(self, right: int, down: int) -> "FigurePlan":
        places = [
            replace(p, box=replace(p.box, left=p.box.left + right, top=p.box.top + down))
            for p in self.places
        ]
        notes = [replace(n, left=n.left + right, top=n.top + down) for n in self.notes]
        return FigurePlan(places, notes)
