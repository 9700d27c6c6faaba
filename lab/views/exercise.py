"""The findings on an exercise, and its payoff, as lines."""

from rich.text import Text

from lab.exercises.verdict import Comparison, Showing, Standing, Verdict
from lab.figures.lines import Lines, beside, fitted, flow, stacked, wrap
from lab.figures.look import Look, Tone
from lab.figures.prose import prose, remark
from lab.figures.respelling import respelled
from lab.text import number, printable
from lab.views.body import Body
from lab.views.exhibit import compact

MARKS: dict[Standing, tuple[str, Tone]] = {
    "passed": ("✓", "good"),
    "failed": ("✗", "bad"),
    "todo": ("○", "muted"),
    "waiting": ("·", "muted"),
}
MOST_PRINTED = 12
GAP = 2


def task_label(name: str, standing: Standing, look: Look) -> Text:
    mark, tone = MARKS[standing]
    return Text.assemble((mark, look.style(tone, bold=True)), f" {name}")


def verdict_lines(verdict: Verdict, width: int, look: Look) -> Lines:
    mark, tone = MARKS[verdict.standing]
    said = remark(mark, printable(verdict.message) or "It passes.", tone, width, look)
    if verdict.line and verdict.standing == "failed":
        at = Text.assemble((f"  line {verdict.line}: ", look.style("muted")))
        said += wrap(Text(printable(verdict.code), look.style(bold=True)), width, at)
    values = {f"{name} =": value for name, value in verdict.inputs.items()}
    values |= {"expected": verdict.expected, "returned": verdict.returned}
    margin = max(map(len, values)) + 1
    tones: dict[str, Tone] = {"expected": "good", "returned": "bad"}
    shown = [
        line
        for label, value in values.items()
        if value
        for line in _labelled(label.rjust(margin), value, tones.get(label, "muted"), width, look)
    ]
    title = [Text("On this input:", look.style("muted"))] * bool(verdict.inputs)
    return stacked(
        said,
        remark("Likely cause:", verdict.cause, "warn", width, look),
        title + shown,
        printed_lines(verdict.printed, width, look),
    )


def _labelled(label: str, value: str, tone: Tone, width: int, look: Look) -> Lines:
    rows = printable(value).split("\n")
    starts = [
        Text.assemble((label + " ", look.style(tone))),
        *[Text(" " * (len(label) + 1))] * len(rows),
    ]
    return [line for row, start in zip(rows, starts) for line in wrap(Text(row), width, start)]


def printed_lines(printed: str, width: int, look: Look) -> Lines:
    rows = printable(printed).rstrip("\n").split("\n") if printed else []
    rule = Text.assemble(("  ▎ ", look.style("faint")))
    lines = [line for row in rows for line in wrap(Text(row), width, rule)]
    more = [Text("  … and more", look.style("muted"))] * (len(lines) > MOST_PRINTED)
    title = Text("Your code printed:", look.style("muted"))
    return [title, *lines[:MOST_PRINTED], *more] if lines else []


def hint_lines(hints: list[str], width: int, look: Look) -> Lines:
    said = [remark(f"Hint {n}:", hint, "warn", width, look) for n, hint in enumerate(hints, 1)]
    return [line for hint in said for line in hint]


def outcome(name: str, side: Showing) -> str:
    return f"{name}: {side.score}, {number(side.seconds, 2)} s"


def comparison_in_words(comparison: Comparison, width: int, look: Look) -> Lines:
    if isinstance(comparison.yours, Verdict):
        return comparison_body(comparison, width, 0, look).lines
    sides = {"Yours": comparison.yours, "Reference": comparison.reference}
    told = [f"{outcome(name, side)}\n{side.figure.describe()}" for name, side in sides.items()]
    blocks = [[*map(Text, words.split("\n"))] for words in told]
    return stacked(prose(comparison.about, width, look), *blocks)


def comparison_body(comparison: Comparison, width: int, height: int, look: Look) -> Body:
    about, yours = prose(comparison.about, width, look), comparison.yours
    if isinstance(yours, Verdict):
        trouble = prose("The small cases pass, but on the real data:", width, look)
        return Body(stacked(about, trouble + verdict_lines(yours, width, look)))
    comparison = respelled(comparison, look)
    yours = respelled(yours, look)
    half = min((width - GAP) // 2, 70)
    key = flow(compact(comparison.reference.figure.key(look)), width)
    room = min(height - len(about) - len(key) - 2, 24)
    columns, cramped = [], ""
    for name, side in (("Yours", yours), ("Reference", comparison.reference)):
        title = Text(outcome(name, side), look.style("accent" if side is yours else "ink", True))
        least = max(side.figure.least_size()[0], len(title)), side.figure.least_size()[1]
        if least[0] > half or least[1] > room:
            cramped = f"A side needs {least[0]}x{least[1]}, and gets {half}x{room}."
        columns.append(([fitted(title, half), *side.figure.draw(half, room, look)], half))
    lines = stacked(about, beside(columns, GAP) + key)
    return Body(stacked(lines, printed_lines(yours.printed, width, look)), cramped=cramped)
