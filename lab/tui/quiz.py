"""The screen of a quiz or of practice."""

from rich.text import Text

from lab.progress.state import Card
from lab.study.asking import Asking
from lab.study.sitting import Sitting
from lab.text import count
from lab.tui.page import Command
from lab.tui.results import ResultPage, card_mark
from lab.tui.studying import Studying


class QuizPage(Studying):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.way_out = "back" if sitting.attempt.finished else "leave"
        self._warned = False

    @property
    def current(self) -> Asking:
        return self.sitting.asking

    def trail(self) -> list[str]:
        attempt = self.sitting.attempt
        return [self.mlab.title_of(attempt.scope), attempt.mode.capitalize()]

    def corner(self) -> Text:
        cards, here = self.sitting.attempt.cards, self.current.index

        def mark(card: Card) -> Text:
            return (
                Text("·", self.look.style("muted"))
                if card.untouched
                else card_mark(card, self.look)
            )

        marks = [mark(card) for card in cards]
        if cards[here].untouched:
            marks[here] = Text("◆", self.look.style("accent", bold=True))
        position = (f"  {here + 1}/{len(cards)}", self.look.style("muted"))
        return Text.assemble(Text(" " * (len(cards) <= 12)).join(marks), position)

    def takes(self, key: str) -> bool:
        self._warned &= key == "n"
        return super().takes(key)

    def commands(self) -> list[Command]:
        sitting, here = self.sitting, self.current.index
        if sitting.following() is not None:
            onward = "skip" if here in sitting.unanswered and self.current.is_open else "next"
        else:
            onward = "result" if sitting.attempt.finished else "finish"
        commands = [*self.doing(), Command("n", onward, self.forward, ["n", "enter"])]
        if here:
            commands.append(Command("b", "back", lambda: sitting.go(here - 1)))
        return commands + self.extras()

    def forward(self) -> None:
        sitting = self.sitting
        if (following := sitting.following()) is not None:
            sitting.go(following)
        elif sitting.attempt.finished:
            self.leave()
        elif sitting.unanswered and not self._warned:
            self._warned = True
            skipped = count(len(sitting.unanswered), "skipped question")
            self.notice = f"{skipped} would count as wrong. n finishes anyway; b goes back."
        else:
            sitting.finish()
            self.app.switch_screen(ResultPage(sitting.attempt))
