"""Text boxes with long or selected text, and the keys that a click can press."""

import pytest

from lab.course.outline import load_course
from lab.tui.screens.exam_setup import ExamSetupScreen
from lab.tui.screens.step_list import StepListScreen
from tests.support.player import play

COURSE = load_course()


def on_number_question(app):
    app.open_lesson("knn", "cost")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_a_formula_longer_than_its_box_shows_its_end_and_counts_in_full(progress, size):
    async def script(player):
        player.app.focused.value = "10+" * 39
        await player.press("end", *"1000")
        assert "10+10+1000" in player.text and "= 1390" in player.text

    play(COURSE, progress, script, size, on_number_question)


def test_an_answer_past_the_limit_is_refused_and_kept(progress):
    async def script(player):
        box = player.app.focused
        box.value = typed = "1+" * 150 + "1"
        await player.press("enter")
        assert "over 200 characters" in player.words and box.value == typed

    play(COURSE, progress, script, opening=on_number_question)


def test_ctrl_c_copies_what_is_selected_in_a_box(progress):
    async def script(player):
        await player.press(*"12345", "shift+left", "shift+left", "ctrl+c")
        box = player.app.focused
        assert (player.app.clipboard, box.value, box.selected_text) == ("45", "12345", "")

    play(COURSE, progress, script, opening=on_number_question)


def test_a_click_on_the_open_step_keeps_what_was_typed(progress):
    async def script(player):
        await player.press(*"2*90")
        await player.click(*player.find("▸"))
        assert "= 180" in player.text

    play(COURSE, progress, script, (160, 48), on_number_question)


@pytest.mark.parametrize(("clicked", "minutes"), [("enter done", 15), ("esc cancel", None)])
def test_a_click_on_its_frame_closes_a_dialog(course, progress, clicked, minutes):
    async def script(player):
        await player.press("e", "t", *"15")
        await player.click(*player.find(clicked))
        assert isinstance(player.screen, ExamSetupScreen) and player.screen.minutes == minutes

    play(course, progress, script)


def test_a_click_on_a_key_in_help_presses_it(course, progress):
    async def script(player):
        await player.press("enter", "?")
        await player.click(*player.find("s  steps"))
        assert isinstance(player.screen, StepListScreen)

    play(course, progress, script)
