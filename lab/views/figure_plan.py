"""Where each figure, its legend and the readings go in a space. Nothing is drawn here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rich.text import Text

from lab.figures.figure import Figure
from lab.figures.legend import LegendEntry, compact
from lab.figures.lines import Lines, flow, spread, stacked, widest
from lab.figures.theme import Theme
from lab.views.figure_places import Box, FigurePlan, Note, Place

GAP, WIDEST_GAP = 2, 6
MOST_ROWS_ABOVE = 2  # so that a short figure stands level with the text beside it
COMFORTABLE = 42  # a plot gives up no more width than this to a side panel
TALL = 24  # from this many rows, figures may be stacked, and each has its legend under it
LEAST_ROWS = 4
LEAST_HELD = 0.75  # of the size that figures would have if they were placed afresh

Keyed = tuple[Figure, list[LegendEntry]]
Reading = tuple[Text, Text]


def plan_figures(
    figures: Sequence[Figure], readings: Mapping[str, str], width: int, height: int, theme: Theme
) -> FigurePlan:
    """The arrangement that shows the figures largest, at the top middle of the space."""
    keyed = _with_legends(figures, theme)
    pairs = [
        (
            Text.assemble((label, theme.style("muted"))),
            Text.assemble((value, theme.style(bold=True))),
        )
        for label, value in readings.items()
    ]
    beside = _notes_beside(keyed, pairs, width, height)
    plans = [beside or _notes_below(keyed, pairs, width, height)]
    if height >= TALL or plans[0].cramping:
        roomy = [plan for rows in _splits(keyed) for plan in _in_rows(rows, pairs, width, height)]
        if beside and not any(entries for _, entries in keyed[:-1]):
            roomy.append(beside)
        plans = [p for p in roomy if not p.cramping and p.extent[1] <= height] or plans
    best = max(plans, key=lambda plan: plan.size)
    right, down = (max(0, room - used) // 2 for room, used in zip((width, height), best.extent))
    return best.moved(right, min(down, MOST_ROWS_ABOVE) if height >= TALL else 0)


def held_still(before: FigurePlan, after: FigurePlan, width: int, height: int) -> FigurePlan:
    """The new figures where the old ones stood, unless they no longer suit those places."""
    if [type(p.figure) for p in before.places] != [type(p.figure) for p in after.places]:
        return after
    if len(before.notes) == len(after.notes):
        places = [
            _placed(new.figure, old.box.left, old.box.top, *old.room)
            for old, new in zip(before.places, after.places)
        ]
        notes = [old.showing(new.lines) for old, new in zip(before.notes, after.notes)]
        held = FigurePlan(places, notes)
        if _fits(held, width, height) and held.size >= LEAST_HELD * after.size:
            return held
    # Something has grown, but the first figure may still keep its corner.
    was, now = before.places[0].box, after.places[0].box
    anchored = after.moved(was.left - now.left, was.top - now.top)
    return anchored if _fits(anchored, width, height) else after


def _fits(plan: FigurePlan, width: int, height: int) -> bool:
    boxes, (right, bottom) = plan.boxes, plan.extent
    is_inside = right <= width and bottom <= height and all(min(b.left, b.top) >= 0 for b in boxes)
    collides = any(_touch(a, b) for i, a in enumerate(boxes) for b in boxes[:i])
    return is_inside and not collides and not plan.cramping


def _touch(a: Box, b: Box) -> bool:
    across = a.left <= b.left + b.width and b.left <= a.left + a.width
    return across and a.top < b.top + b.height and b.top < a.top + a.height


def _with_legends(figures: Sequence[Figure], theme: Theme) -> list[Keyed]:
    """An entry that several figures share goes with the first of them."""
    keyed: list[Keyed] = []
    seen: set[str] = set()
    for figure in figures:
        entries = {entry.line().plain: entry for entry in figure.key(theme)}
        keyed.append((figure, [entry for text, entry in entries.items() if text not in seen]))
        seen.update(entries)
    return keyed


def _splits(keyed: list[Keyed]) -> Iterator[list[list[Keyed]]]:
    """Every way to break the figures into rows, in their order."""
    yield [keyed]
    for first in range(1, len(keyed)):
        yield from ([keyed[:first], *rest] for rest in _splits(keyed[first:]))


def _placed(figure: Figure, left: int, top: int, width: int, height: int) -> Place:
    return Place(figure, Box(left, top, *figure.size_in(width, height)), (width, height))


def _row(keyed: list[Keyed], width: int, height: int) -> list[Place]:
    figures, height = [figure for figure, _ in keyed], max(height, LEAST_ROWS)
    least = [figure.least_size()[0] for figure in figures]
    most = [figure.most_width(height) or width for figure in figures]
    places, left = [], 0
    for figure, given in zip(figures, _share(width - GAP * (len(figures) - 1), least, most)):
        places.append(_placed(figure, left, 0, given, height))
        left += places[-1].box.width + GAP
    return places


def _share(total: int, least: Sequence[int], most: Sequence[int]) -> list[int]:
    """Each gets the least that it needs. Then the smallest grows, fixed shapes first."""
    sizes = list(least)
    while sum(sizes) > total and max(sizes) > 1:
        sizes[sizes.index(max(sizes))] -= 1
    for _ in range(total - sum(sizes)):
        if not (growing := [i for i, size in enumerate(sizes) if size < most[i]]):
            break
        sizes[min(growing, key=lambda i: min(sizes[i], 30) if most[i] < total else sizes[i])] += 1
    return sizes


def _notes_beside(
    keyed: list[Keyed], pairs: list[Reading], width: int, height: int
) -> FigurePlan | None:
    legend = [entry.line() for _, entries in keyed for entry in entries]
    # Rounding up keeps the figure still while a reading gains or loses a digit.
    longest = max([widest(legend), *(len(label) + max(len(v), 5) + 1 for label, v in pairs)])
    side_width = longest + longest % 2
    side = stacked(legend, [spread(*p, side_width) for p in pairs])
    needed = sum(
        max(f.least_size()[0], min(f.most_width(height) or width, COMFORTABLE)) + GAP
        for f, _ in keyed
    )
    if not side or needed + side_width > width or len(side) >= height:
        return None
    row = FigurePlan(_row(keyed, width - GAP - side_width, height), [])
    # On the first row, it would run on from a figure's title.
    return FigurePlan(row.places, [Note(side, min(row.extent[0] + 2 * GAP, width - side_width), 1)])


def _notes_below(keyed: list[Keyed], pairs: list[Reading], width: int, height: int) -> FigurePlan:
    """One legend for all the figures, where rows are scarce."""
    marks = compact([entry for _, entries in keyed for entry in entries])
    values = [Text(" ").join(pair) for pair in pairs]
    apart = flow(marks, width, GAP) + flow(values, width)
    below = min(apart, flow(marks + values, width, GAP), key=len)
    row = FigurePlan(_row(keyed, width, height - len(below)), [])
    bottom = row.extent[1]
    explained = next((p.box.left for p, (_, entries) in zip(row.places, keyed) if entries), 0)
    left = max(0, min(explained, width - widest(below)))
    return FigurePlan(row.places, [Note(below, left, bottom + (bottom + len(below) < height))])


def _in_rows(
    rows: list[list[Keyed]], pairs: list[Reading], width: int, height: int
) -> Iterator[FigurePlan]:
    """Rows of figures, each with its own legend under it, and the readings last."""
    readings = flow([Text(" ").join(pair) for pair in pairs], width)
    room = height - (len(readings) + 1 if readings else 0) - (len(rows) - 1)
    largest = [_over_legends(row, width, room) for row in rows]
    least = [
        max(p.figure.least_size()[1] for p in plan.places) + max(len(n.lines) for n in plan.notes)
        for plan in largest
    ]
    most = [plan.extent[1] for plan in largest]
    last = [FigurePlan([], [Note(readings, 0, 0, is_centred=True)])] if readings else []

    def at_heights(heights: Sequence[int]) -> list[FigurePlan]:
        return [
            plan if plan.extent[1] <= given else _over_legends(row, width, given)
            for row, plan, given in zip(rows, largest, heights)
        ]

    shares = _share(room, least, most)
    yield _one_above_another((even := at_heights(shares)) + last)
    # Images and matrices grow in steps. Each step is tried for the row that wastes most.
    wasted = [given - plan.extent[1] for given, plan in zip(shares, even)]
    if len(rows) == 1 or max(wasted) < 2:
        return
    at = wasted.index(max(wasted))
    limit = room - sum(least) + least[at]
    while limit >= even[at].extent[1]:
        least[at] = most[at] = min(_over_legends(rows[at], width, limit).extent[1], limit)
        yield _one_above_another(at_heights(_share(room, least, most)) + last)
        limit = least[at] - 1


def _one_above_another(plans: list[FigurePlan]) -> FigurePlan:
    whole, top = max(plan.extent[0] for plan in plans), 0
    places: list[Place] = []
    notes: list[Note] = []
    for plan in plans:
        centred = plan.moved((whole - plan.extent[0]) // 2, top)
        places += centred.places
        notes += centred.notes
        top += plan.extent[1] + 1
    return FigurePlan(places, notes)


def _over_legends(keyed: list[Keyed], width: int, height: int) -> FigurePlan:
    marks = [compact(entries) for _, entries in keyed]
    legends: list[Lines] = [[] for _ in keyed]
    # A legend's rows narrow its figure, which may wrap the legend. A tiny window leaves no height.
    for rows in range(max(height, 0) + 1):
        places = _row(keyed, width, height - rows)
        widths = [width] if len(places) == 1 else [place.box.width for place in places]
        legends = [flow(items, across, GAP + 1) for items, across in zip(marks, widths)]
        if max(map(len, legends)) <= rows:
            break
    placed: list[Place] = []
    notes, left = [], 0
    widths = [max(place.box.width, widest(legend)) for place, legend in zip(places, legends)]
    # Close together, two tables would read as one.
    gap = min(max((width - sum(widths)) // max(len(places) - 1, 1), GAP), WIDEST_GAP)
    for place, legend, across in zip(places, legends, widths):
        box = replace(place.box, left=left + (across - place.box.width) // 2)
        # A legend that is wider than its figure may push the next one past the edge.
        room = place.room if left + across <= width else (max(width - left - 1, 1), 1)
        placed.append(Place(place.figure, box, room))
        notes.append(Note(legend, left + (across - widest(legend)) // 2, box.height, True))
        left += across + gap
    return FigurePlan(placed, notes)
