"""The layers of a plot that are points, lines and words. Each returns its part of the legend."""

import re
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from lab.export.style import PAPER, Key, colour, shade, swatch
from lab.figures.arrows import Arrow
from lab.figures.error_curves import ErrorCurves
from lab.figures.histogram import Histogram
from lab.figures.marks import Columns, Label, Line, Mixed, Points, Rule
from lab.figures.theme import marker

FILLED = dict(zip("●▲■◆✚★▼✖•█◀▶·.", "o^sDP*vXos<>.."))
HOLLOW = dict(zip("o○◯◎△□◇☆▽◐", "oooo^sD*vh"))
CROSSES = dict(zip("×✗✕+│|─", "xxx+||_"))
MOST_VECTOR_POINTS = 1500  # more are embedded as a picture, which keeps an SVG small
MOST_DOTTED_RESULTS = 30
# On screen, "now" follows the controls. The reader of a chart has no controls.
NOW = re.compile(r"^now(?=$|: )")
BACKING = {"boxstyle": "round,pad=0.1", "facecolor": PAPER, "edgecolor": "none", "alpha": 0.8}


def marker_style(symbol: str, ink: str, size: float) -> dict[str, Any]:
    """A symbol that matplotlib has no marker for is drawn in its own outline."""
    if symbol in FILLED:
        size *= {"★": 1.9, "◆": 0.9, "✚": 1.3, "✖": 1.3}.get(symbol, 1)
        return {"marker": FILLED[symbol], "ms": size, "mfc": ink, "mec": PAPER, "mew": size / 16}
    if symbol in HOLLOW or symbol in CROSSES:
        shape = (HOLLOW | CROSSES)[symbol]
        return {"marker": shape, "ms": size, "mfc": "none", "mec": ink, "mew": size / 5}
    font = FontProperties(weight="bold")
    outline = TextPath((0, 0), symbol.replace("$", r"\$"), prop=font)
    middle = outline.get_extents().get_points().mean(axis=0)
    centred: Path = Affine2D().translate(*-middle).transform_path(outline)
    return {"marker": centred, "ms": 1.4 * size, "mfc": ink, "mec": ink, "mew": 0}


def draw_points(axes: Axes, points: Points, crowd: int = 0) -> Key:
    """`crowd` counts the points that share the layer, so that all get the same size."""
    xs, ys = np.ravel(points.x), np.ravel(points.y)
    crowd, ink = crowd or len(xs), colour(points.tone)
    size = 3.5 if points.small or crowd > 600 else 5.5 if crowd > 40 else 7.5
    symbol = points.symbol.strip() or marker(points.tone)
    is_dense = crowd > MOST_VECTOR_POINTS
    style = marker_style(symbol, ink, size)
    if is_dense:
        style["alpha"] = 0.5
    if is_dense and symbol in FILLED:
        style["mew"] = 0  # white rims would wash a crowd out
    # A marker on the frame is drawn whole, so those beyond the frame must be left out.
    places = (axes.transScale + axes.transLimits).transform(np.column_stack([xs, ys]))
    inside = (np.abs(places - 0.5) <= 0.5 + 1e-9).all(axis=1)
    if inside.any():
        axes.plot(xs[inside], ys[inside], ls="", rasterized=is_dense, clip_on=False, **style)
    label = NOW.sub("current point", points.label)
    return [(Line2D([], [], ls="", **marker_style(symbol, ink, max(size, 6))), label)]


def draw_mixed(axes: Axes, mixed: Mixed) -> Key:
    crowd = sum(np.size(points.x) for points in mixed.sets)
    return [entry for points in mixed.sets for entry in draw_points(axes, points, crowd)]


def draw_line(axes: Axes, line: Line) -> Key:
    xs, ys = np.broadcast_arrays(*np.atleast_2d(line.x, line.y))
    is_guide = len(xs) > 1 or line.thin or line.dashed or line.tone in ("muted", "faint")
    breaks = np.full((len(xs), 1), np.nan)
    [drawn] = axes.plot(
        np.hstack([xs, breaks]).ravel(),
        np.hstack([ys, breaks]).ravel(),
        color=colour(line.tone),
        lw=0.9 if len(xs) > 1 else 1.3 if is_guide else 2,
        ls="--" if line.dashed else "-",
        marker="." if xs.shape[1] == 1 else "",
    )
    return [(drawn, line.label)]


def draw_rule(axes: Axes, rule: Rule) -> Key:
    across = axes.axvline if rule.axis == "x" else axes.axhline
    dashes = ":" if rule.axis == "x" else "-."
    label = NOW.sub("current setting", rule.label)
    return [(across(rule.value, color=colour(rule.tone), lw=1.1, ls=dashes), label)]


def draw_label(axes: Axes, label: Label) -> Key:
    """Near an edge the words turn inwards, so that they stay inside the plot."""
    across, up = (axes.transScale + axes.transLimits).transform((label.x, label.y))
    axes.annotate(
        label.text,
        (label.x, label.y),
        xytext=(0, -12 if label.below else 0),
        textcoords="offset points",
        ha="left" if across < 0.08 else "right" if across > 0.92 else "center",
        va="bottom" if up < 0.03 else "top" if up > 0.97 else "center",
        color=colour(label.tone),
        size=9,
        bbox=BACKING,
    )
    return []


def draw_arrow(axes: Axes, arrow: Arrow) -> Key:
    shaft, (across, up) = arrow.shaft(), np.ravel(arrow.tip).tolist()
    ink, dashes = colour(shaft.tone), "--" if shaft.dashed else "-"
    head = {"arrowstyle": "-|>", "color": ink, "ls": dashes, "lw": 1.4, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", (across, up), (0, 0), arrowprops=head)
    onward = 9 * np.array([across, up]) / (np.hypot(across, up) or 1)
    axes.annotate(
        arrow.letter,
        (across + arrow.aside, up),
        tuple(onward),
        textcoords="offset points",
        ha="center",
        va="center",
        weight="bold",
    )
    return [(Line2D([], [], color=ink, ls=dashes), arrow.label)]


def draw_columns(axes: Axes, columns: Columns) -> Key:
    edges, heights = np.ravel(columns.edges), np.ravel(columns.heights)
    bars = axes.bar(edges[:-1], heights, np.diff(edges), align="edge", alpha=0.8, zorder=2)
    for bar in bars:
        bar.set(facecolor=colour(columns.tone), edgecolor=PAPER, linewidth=0.5)
    return [(bar, columns.label) for bar in bars[:1]]


def draw_histogram(axes: Axes, histogram: Histogram) -> Key:
    key: Key = []
    tops = histogram.counts.cumsum(axis=0)
    for code, (name, top, counts) in enumerate(zip(histogram.names, tops, histogram.counts)):
        area = axes.stairs(top, histogram.edges, baseline=top - counts, fill=True, zorder=2)
        area.set(facecolor=colour(histogram.tone(code)), alpha=0.8, linewidth=0)
        key.append((area, name))
    axes.vlines(histogram.edges[1:-1], 0, np.minimum(tops[-1, 1:], tops[-1, :-1]), PAPER, lw=0.6)
    return key


def draw_error_curves(axes: Axes, curves: ErrorCurves) -> Key:
    xs, train, unseen = map(np.ravel, (curves.x, curves.train, curves.unseen))
    key: Key = []
    for ys, name, tone, dashes, dot in (
        (train, curves.train_name, curves.tones[0], "--", "s"),
        (unseen, curves.name, curves.tones[1], "-", "o"),
    ):
        dot = dot if len(xs) <= MOST_DOTTED_RESULTS else ""
        [line] = axes.plot(xs, ys, color=colour(tone), lw=1.8, ls=dashes, marker=dot, ms=3.5)
        key.append((line, name))
    if curves.now is not None:
        key += draw_rule(axes, Rule("x", curves.now, "now"))
    if curves.best:
        best = Points([xs[curves.lowest]], [unseen[curves.lowest]], curves.best_name, "ink", "★")
        key += draw_points(axes, best)
    if curves.gap:
        axes.fill_between(xs, train, unseen, color=shade("muted", 0.4), lw=0)
        key += swatch(shade("muted", 0.4), "gap between the curves")
    for end, name in curves.named_sides().items():
        words, across, side = (
            (f"← {name}", 0.02, "left") if end == 0 else (f"{name} →", 0.98, "right")
        )
        place: dict[str, Any] = {"transform": axes.transAxes, "ha": side, "va": "top"}
        axes.text(across, 0.98, words, color=colour("muted"), size=9, bbox=BACKING, **place)
    return key
