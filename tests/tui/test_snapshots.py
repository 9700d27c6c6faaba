"""The text of each kind of screen, under its class's name, in a small and a large window.

After a change that is meant, run `make snapshots` and read the difference in git.
"""

import os
import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest
from textual.screen import Screen

from lab.tui import screens
from tests.support.exercises import write_course_with_exercise
from tests.support.maths import write_course_with_maths
from tests.support.player import play

FOLDER = Path(__file__).with_name("snapshots")
DATE = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d)?")
DURATION = re.compile(r"(?<=got 42, )[^ ]+ m?s *")


def without_times(text):
    text = DURATION.sub(lambda found: "TIME".ljust(len(found[0])), text)
    lines = DATE.sub(lambda found: "YYYY-MM-DD hh:mm"[: len(found[0])], text).split("\n")
    return "".join(f"{line.rstrip()}\n" for line in lines)


async def lesson(player):
    for name, keys in {
        "home": [],
        "step-text": ["enter"],
        "step-explore": ["n"],
        "help": ["?"],
        "code": ["q", "c"],
        "steps": ["q", "s"],
        "step-predict": ["q", "n"],
        "step-figure-alone": ["f"],
        "step-revealed": ["f", "1", "enter"],
        "step-challenge": ["n", "h"],
        "search": ["/", *"tiny"],
    }.items():
        await player.press(*keys)
        yield name


async def quiz(player):
    await player.press("z")
    for _ in range(8):
        current = player.screen.current
        name, question = current.card.shown.question, current.question
        yield f"question-{name}"
        if name == "pick":
            await player.answer(question.mistakes()[0])
            yield "question-wrong"
        await player.answer(question.key())
        await player.press("n")
    yield "result"
    await player.press("a")
    yield "attempts"
    await player.press("q", "q", "p")
    yield "progress"


async def tools(player):
    await player.press("e")
    yield "exam-setup"
    await player.press("q", ":", *"theme")
    await player.until(lambda: "Light theme" in player.text and "Glossary" not in player.text)
    yield "palette"
    await player.press("escape", "y")
    yield "exercise-list"
    await player.press("enter")
    yield "exercise"
    await player.press("c")
    yield "payoff"
    player.app.open_workbench()
    await player.until(lambda: "Split the examples" in player.text)
    yield "workbench"
    await player.press("v", *["down"] * 10, "enter")
    yield "workbench-histogram"


async def crowded(player):
    """The arrangements that an 80x24 window falls back on."""
    await player.press("enter")
    yield "step-long-text"
    await player.press("z")
    await player.turn_to("sort")
    yield "question-with-figure"


async def maths(player):
    for name, keys in {
        "maths-list": ["m"],
        "maths": ["enter"],
        "step-text-with-maths": ["q", "q", "enter"],
        "step-explore-with-maths": ["n"],
    }.items():
        await player.press(*keys)
        yield name


async def playground(player):
    await player.press("d")
    yield "playground-empty"
    await player.press("d")
    yield "dialog-pick"
    await player.press("down", "down", "enter")
    yield "playground-start"
    await player.press("enter", "right")
    yield "playground"
    await player.press("x")
    yield "playground-matrix"


async def revision(player):
    for name, keys in {
        "notes": ["u"],
        "glossary": ["q", "g"],
        "practice-topics": ["escape", "x"],
        "practice": [*"vot", "enter"],
    }.items():
        await player.press(*keys)
        yield name


async def exam(player):
    await player.press("e", "l")
    yield "dialog-tick"
    await player.press("escape", "t")
    yield "dialog-prompt"
    await player.press("escape", "enter")
    yield "exam-question"
    for _ in player.screen.state.attempt.cards:
        await player.answer(player.screen.current.question.key())
    await player.stop_typing()
    await player.press("n", "b")
    yield "exam-by-lesson"


async def small(player):
    await player.pilot.resize_terminal(70, 20)
    await player.rest()
    yield "too-small"


def crowd(course):
    paragraphs = "".join(f"\n\nThis is paragraph {number}." for number in range(2, 11))
    figure = '\n\n```toml experiment\nuse = "decision-map"\nsettings = { rows = 40 }\n```'
    for name, text, more in (("lesson", "** lesson.", paragraphs), ("quiz", "Sort them.", figure)):
        path = course.folder / f"tiny/{name}.md"
        path.write_text(path.read_text().replace(text, text + more))


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=["80x24", "160x48"])
@pytest.mark.parametrize(
    "tour", [lesson, quiz, tools, crowded, maths, playground, revision, exam, small]
)
def test_screens_look_as_recorded(tour, size, tmp_path, progress, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "double.py").write_text("def double(x):\n    return x + x\n")
    course, texts = write_course_with_exercise(tmp_path / "course"), {}
    if tour is crowded:
        crowd(course)
    if tour is maths:
        course = write_course_with_maths(tmp_path / "maths")

    async def script(player):
        async for name in tour(player):
            text = f"{type(player.screen).__name__}\n{player.text}"
            texts[FOLDER / f"{name}.{size[0]}x{size[1]}.txt"] = without_times(text)

    play(course, progress, script, size)
    for path, text in texts.items():
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(text, encoding="utf-8")
        assert text == path.read_text(encoding="utf-8"), f"{path.name}: see `make snapshots`"


def kinds_of_screen(base=Screen):
    """The classes that no other extends."""
    for kind in base.__subclasses__():
        if kind.__subclasses__():
            yield from kinds_of_screen(kind)
        elif kind.__module__.startswith("lab."):
            yield kind.__name__


@pytest.mark.parametrize("size", ["80x24", "160x48"])
def test_every_kind_of_screen_has_a_snapshot(size):
    for module in iter_modules(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    texts = [path.read_text(encoding="utf-8") for path in FOLDER.glob(f"*.{size}.txt")]
    assert {text.partition("\n")[0] for text in texts} == set(kinds_of_screen())
