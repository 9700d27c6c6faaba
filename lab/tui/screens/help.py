"""The keys of the screen below, and how mlab works."""

from rich.text import Text

from lab.figures.lines import Lines, beside, stacked
from lab.figures.prose import prose
from lab.tui.screens.base import BaseScreen, HelpTopic
from lab.tui.screens.document import DocumentScreen

EVERYWHERE = ("question_mark", "q", "colon", "ctrl+p", "ctrl+c", "ctrl+z")  # listed last
LEAVING = ("ctrl+c", "ctrl+z")  # a stray click must not end the app
SAVED = "Nothing is locked. Skip, go back or jump to any step. Progress is saved as you go."
MOUSE = "The mouse works too: click a key or a row, drag a slider, select text to copy it."
NUMBERS = "0.75, 3/4 and 75% are the same answer, and a box works out sqrt(2) or (7+9)/2 for you."
TYPING = "While you type an answer, letters are text. Tab gives you the keys back."
ADVICE = {
    HelpTopic.GENERAL: [SAVED, MOUSE],
    HelpTopic.HOME: [
        "A lesson is ○ new, ◐ begun, ● read or ★ mastered by its quiz. ◆ marks the core path.",
        SAVED,
        MOUSE,
    ],
    HelpTopic.LESSON: [
        SAVED,
        "Nothing in a lesson is graded. Its quiz comes last.",
        NUMBERS,
        MOUSE,
    ],
    HelpTopic.QUIZ: [
        "A question scores if it is right at the first try, with no hint. You can keep trying "
        "either way. In a lesson's quiz, your best attempt counts, and 7 of 8 is mastery.",
        NUMBERS,
        TYPING,
    ],
    HelpTopic.EXAM: [
        "You get no hints and no feedback until you finish. Until then, you can change any answer.",
        "If you leave, the exam waits for you. A time limit keeps running.",
        NUMBERS,
        TYPING,
    ],
    HelpTopic.PRACTICE: ["Practice does not change your mastery.", NUMBERS, TYPING],
    HelpTopic.EXERCISE: [
        "You write in your own editor. Your file is checked when you close it.",
        "You can also keep the file open in another window. Save it there, and press `c` here.",
    ],
    HelpTopic.PLAYGROUND: [
        "Each panel is one model, and all of them learn the same points. The keys act on the "
        "panel with the heavy frame.",
        "Hollow points are validation points: no model trains on them. A ✗ is misclassified.",
    ],
    HelpTopic.WORKBENCH: [
        "Change a setting on the left, and the model is fitted again. Each tab is one view of it.",
        "Choose your settings by the validation error. Open the test set once, at the end.",
    ],
}


class HelpScreen(DocumentScreen):
    def __init__(self, below: BaseScreen) -> None:
        super().__init__()
        place = {key: index for index, key in enumerate(EVERYWHERE)}
        hints = sorted(below.key_hints(), key=lambda hint: place.get(hint.key, -1))
        self.entries = {(hint.display, hint.label): hint.key for hint in hints}
        self._subject = below.trail()[:1]
        self._advice = "\n".join(f"- {line}" for line in ADVICE[below.help_topic()])

    def trail(self) -> list[str]:
        return [*self._subject, "Help"]

    def lines(self, width: int) -> Lines:
        theme = self.lab_theme
        keys = []
        for (display, label), key in self.entries.items():
            line = Text.assemble((f"{display:>11}  ", theme.style("accent", bold=True)), label)
            keys.append(line if key in LEAVING else line.on(click=f"screen.use({key!r})"))
        half = (len(keys) + 1) // 2
        columns = beside([(keys[:half], width // 2), (keys[half:], width // 2)], gap=0)
        return stacked(
            [Text("Keys", theme.style(bold=True)), *columns],
            [Text("Good to know", theme.style(bold=True)), *prose(self._advice, width, theme)],
        )

    def action_use(self, key: str) -> None:
        """A click on a key presses it on the screen below."""
        if not self.get_selected_text():
            self.action_leave()
            self.app.simulate_key(key)

    def action_help(self) -> None:
        self.action_leave()
