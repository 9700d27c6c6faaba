"""A question as lines, and a typed line as its answer."""

import re
from collections.abc import Sequence
from functools import partial

from lab.errors import BadInput
from lab.plain.live import describe, refresh
from lab.plain.talk import Order, Talk
from lab.questions.base import Question, Response
from lab.questions.picking import OneChoice, Ordering, SeveralChoices, Sorting
from lab.questions.typed import MatrixFilling
from lab.study.asking import Asking, Help

LETTERS = "ABCDEFGHI"


def picked(typed: str, texts: Sequence[str], how_many: int | None = None) -> Response:
    """Numbers from a list. There are nine at most, so `132` needs no spaces."""
    digits = re.sub(r"[\s,;.]", "", typed)
    if not (re.fullmatch(f"[1-{len(texts)}]+", digits) and how_many in (None, len(digits))):
        wanted = {None: "numbers", 1: "one number"}.get(how_many, f"{how_many} numbers")
        raise BadInput(f"Type {wanted} from 1 to {len(texts)}, or ? for help.")
    return tuple(texts[int(digit) - 1] for digit in digits)


def response_to(question: Question, typed: str) -> Response:
    match question:
        case OneChoice():
            return picked(typed, [choice.text for choice in question.choices], 1)
        case SeveralChoices():
            return tuple(dict.fromkeys(picked(typed, [c.text for c in question.choices])))
        case Ordering():
            return picked(typed, question.dealt, len(question.items))
        case Sorting():
            pairs = sorted(re.findall(r"([A-I])\W*(\d)", typed.upper()))
            is_lettered = "".join(letter for letter, _ in pairs) == LETTERS[: len(question.items)]
            typed = "".join(digit for _, digit in pairs) if is_lettered else typed
            return picked(typed, question.groups, len(question.items))
        case MatrixFilling():
            return tuple(re.findall(r"[^\s,;/]+", typed))
    return (typed,)


def numbered(talk: Talk, texts: Sequence[str], label: str = "") -> None:
    for number, text in enumerate(texts, 1):
        talk.remark(f"{label} {number}.", text)


def pose(talk: Talk, asking: Asking) -> None:
    question, fill = asking.question, asking.fill
    refresh(talk, asking.live)
    talk.read_out(fill(question.prompt))
    if asking.live:
        describe(talk, asking.live)
    match question:
        case OneChoice() | SeveralChoices():
            numbered(talk, [fill(choice.text) for choice in question.choices])
            several = isinstance(question, SeveralChoices)
            how = "Type the numbers of all that apply." if several else "Type one number."
        case Ordering():
            numbered(talk, [*map(fill, question.dealt)])
            how = "Type all the numbers, in the right order."
        case Sorting():
            for letter, item in zip(LETTERS, question.items):
                talk.remark(f"Item {letter}.", fill(item.text))
            numbered(talk, question.groups, "Group")
            how = "Give every item its group, all on one line: A2 B1 and so on."
        case MatrixFilling():
            cells = [f"true {t}, predicted {p}" for t in question.labels for p in question.labels]
            how = f"Type {len(cells)} counts on one line, in this order: {'; '.join(cells)}."
        case _:
            how = question.instruction()
    talk.say(how)
    for hint in () if asking.shows_solution else asking.hints:
        talk.remark("Hint:", fill(hint))
    reply(talk, asking)


def reply(talk: Talk, asking: Asking) -> None:
    question, verdict, fill = asking.question, asking.verdict, asking.fill
    if asking.card.answers:
        label = "Saved:" if asking.attempt.withholds_feedback else "You answered:"
        talk.remark(label, fill(question.spell(asking.card.answers[-1].response)))
    if verdict:
        talk.remark(
            asking.praise if verdict.right else "Wrong.",
            "" if verdict.right else fill(verdict.feedback),
        )
    if asking.shows_solution:
        _solve(talk, asking)
    elif verdict:
        talk.say("Try again.")
    if asking.notice:
        talk.say(asking.notice)


def _solve(talk: Talk, asking: Asking) -> None:
    question = asking.question
    if not asking.card.solved:
        talk.remark("Answer:", asking.fill(question.spell(question.key())))
    talk.read_out(asking.fill(question.solution))


def answer(talk: Talk, asking: Asking, typed: str) -> None:
    """`=` in front makes an answer of a word such as `next`."""
    if not asking.is_open:
        raise BadInput("This question is done. Type n to go on, or ? for help.")
    if asking.submit(response_to(asking.question, typed.removeprefix("=").strip())) is None:
        raise BadInput(asking.notice)
    reply(talk, asking)


def help_orders(talk: Talk, asking: Asking) -> list[Order]:
    def ask_for(wanted: Help) -> None:
        asking.ask_for(wanted)
        if asking.notice:
            talk.say(asking.notice)
        elif asking.shows_solution:
            _solve(talk, asking)
        else:
            talk.remark("Hint:", asking.fill(asking.hints[-1]))

    hint = Order(["h", "hint"], "hint", partial(ask_for, "hint"), offered=asking.has_more_hints)
    solution = Order(["w", "solution"], "solution", partial(ask_for, "solution"))
    if asking.attempt.withholds_feedback:
        refuse = partial(talk.say, "An exam gives no hints or solutions until you finish.")
        return [Order([*hint.words, *solution.words], "not in an exam", refuse, offered=False)]
    return [hint, solution] * asking.offers_help
