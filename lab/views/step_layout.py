"""Which way a step's parts are arranged in a window, and whether they then fit.

The app's stylesheet places the parts. The checker asks `overflow` whether they fit 80x24.
"""

from enum import StrEnum

from lab.figures.theme import Theme
from lab.questions.choices import Sorting
from lab.questions.typed import MatrixFilling
from lab.study.lesson import StepState
from lab.study.live_experiment import LiveExperiment
from lab.views.answers import form_height
from lab.views.body import SMALLEST
from lab.views.figure_layout import layout
from lab.views.figure_plan import TALL
from lab.views.sliders import sliders
from lab.views.step_text import Current, feedback, least_text_width, story

FORM_WIDTH = 34  # beside a figure
CARD_WIDTH = 72  # of the text inside a card's frame
CARD_FRAME_ROWS = 4
COLUMN_GAP = 4
TWO_COLUMNS_FROM = 92
MUCH_LARGER, LARGER_THAN_MATHS = 1.7, 3  # in area
LONGEST_LINE = 100  # of prose
SPACIOUS_ROWS = 5  # that a tall window gives to the title, the controls and the margins


class Arrangement(StrEnum):
    CARD = "card"  # text alone, in a frame
    TEXT = "text"  # text alone, with no room for a frame
    STACKED = "stacked"  # the text, the figure and the controls, one above another
    BESIDE_FORM = "beside-form"  # the text above, and the figure beside the answer form
    FIGURE_HIDDEN = "figure-hidden"  # the answer form leaves the figure no room
    COLUMNS = "columns"  # the figure beside all the rest
    FIGURE_ALONE = "figure-alone"


def usual_column_width(width: int) -> int:
    return min(max(width * 3 // 8, 38), 64)


def text_column_width(current: Current, width: int, theme: Theme) -> int:
    """Beside a figure. The column widens for a table or code, and the figure gets the rest."""
    return max(usual_column_width(width), least_text_width(current, theme))


def readings_of(live: LiveExperiment) -> dict[str, str]:
    return {label: live.fill(text) for label, text in live.scene.panel.items()}


def awaits_answer(current: Current) -> bool:
    return current.awaits_guess if isinstance(current, StepState) else current.is_open


def arrange(
    current: Current,
    live: LiveExperiment | None,
    width: int,
    height: int,
    theme: Theme,
    has_maths: bool = False,
) -> Arrangement:
    """`live` is the experiment whose figure is to be shown, if any.

    `has_maths` says that a maths page would be shown in columns, which counts in their favour.
    """
    if live and width >= TWO_COLUMNS_FROM:
        figure_width = width - text_column_width(current, width, theme) - COLUMN_GAP
        if figure_width > 0 and not _cramping(live, figure_width, height - 1, theme):
            gain = _gain_if_stacked(current, live, figure_width, width, height, theme)
            is_wide = gain >= (LARGER_THAN_MATHS if has_maths else MUCH_LARGER)
            return Arrangement.STACKED if is_wide else Arrangement.COLUMNS
    if not live or live is not current.live:
        fits = text_height(current, CARD_WIDTH, theme) + CARD_FRAME_ROWS <= height
        fits = fits and least_text_width(current, theme) <= CARD_WIDTH
        return Arrangement.CARD if fits else Arrangement.TEXT
    if not form_height(current, width, theme):
        return Arrangement.STACKED
    if _is_wide_form(current) or _beside_form_fault(current, live, width, height, theme):
        return Arrangement.FIGURE_HIDDEN
    return Arrangement.BESIDE_FORM


def overflow(current: Current, theme: Theme) -> str:
    """Why a step does not fit 80x24, or nothing if it does."""
    width, height = SMALLEST
    live = current.live if not isinstance(current, StepState) or current.shows_figure else None
    rows, fault = text_height(current, width, theme), ""
    match arrange(current, live, width, height, theme), live:
        case Arrangement.STACKED, LiveExperiment() as live:
            rows = _rows_around_figure(current, live, width, theme)
            fault = _cramping(live, width, height - rows, theme)
        case Arrangement.BESIDE_FORM, _:
            rows = height
        case Arrangement.FIGURE_HIDDEN, LiveExperiment() as live:
            rows += 2  # the line that says how to see the figure
            if isinstance(current, StepState):  # a guess is about the figure, so both must show
                fault = _beside_form_fault(current, live, width, height, theme)
            else:
                fault = _cramping(live, width, height, theme)
    if rows > height:
        return f"It takes {rows} of the {height} rows."
    if (columns := least_text_width(current, theme)) > width:
        return f"It takes {columns} of the {width} columns."
    return fault


def _rows_around_figure(current: Current, live: LiveExperiment, width: int, theme: Theme) -> int:
    controls = sliders(live.controls, live.settings, live.focus, width, theme)
    rows = len(story(current, width, theme)) + 1 + len(feedback(current, width, theme))
    return rows + len(controls.lines)


def _gain_if_stacked(
    current: Current, live: LiveExperiment, column: int, width: int, height: int, theme: Theme
) -> float:
    """How many times larger the figures are under the text than in a column beside it."""
    if not live.outcome or live is not current.live or not isinstance(current, StepState):
        return 0
    if current.prediction and current.prediction.reveal is not None:
        return 0  # it stood beside the guesses, and must stay there to be compared
    room = height - _rows_around_figure(current, live, min(width, LONGEST_LINE), theme)
    if (room := room - SPACIOUS_ROWS) < TALL:
        return 0
    shown = live.outcome.figures, readings_of(live)
    under, beside = layout(*shown, width, room, theme), layout(*shown, column, height - 1, theme)
    is_flat = 2 * under.extent[1] < room  # most of the window would be left empty
    return 0 if under.cramping or is_flat else under.size / beside.size


def _is_wide_form(current: Current) -> bool:
    return not isinstance(current, StepState) and isinstance(
        current.question, Sorting | MatrixFilling
    )


def text_height(current: Current, width: int, theme: Theme) -> int:
    """The story, the form and the feedback, with a blank row between them."""
    parts = [
        len(story(current, width, theme)),
        form_height(current, width, theme),
        len(feedback(current, width, theme)),
    ]
    return sum(rows + 1 for rows in parts if rows) - 1


def _beside_form_fault(
    current: Current, live: LiveExperiment, width: int, height: int, theme: Theme
) -> str:
    room = height - text_height(current, width, theme) + form_height(current, width, theme)
    if form_height(current, FORM_WIDTH, theme) > room:
        return "The choices are too long."
    return _cramping(live, width - FORM_WIDTH - 1, room, theme)


def _cramping(live: LiveExperiment, width: int, height: int, theme: Theme) -> str:
    if not live.outcome:
        return ""
    return layout(live.outcome.figures, readings_of(live), width, height, theme).cramping
