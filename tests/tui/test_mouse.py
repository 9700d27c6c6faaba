"""The mouse on figures and controls, in the app and in a real terminal."""

import re

from lab.course.outline import load_course
from lab.course.reader import load_lesson
from tests.support.player import play
from tests.support.terminal import MLAB, Terminal

COURSE = load_course()
LEFT_BUTTON, DRAG, HOVER, WHEEL_UP = 0, 32, 35, 64
PLACE = r"bill length \(mm\) [\d.]+, bill depth \(mm\) [\d.]+"


def step_of(lesson, number):
    return lambda app: app.open_lesson(lesson, load_lesson(COURSE, lesson).steps[number - 1].id)


def test_a_drag_goes_on_outside_the_plot_and_ends_with_the_button(progress):
    async def script(player):
        live, (column, row) = player.screen.current.live, player.find("└─")
        await player.drag((column + 20, row - 4), (79, 0))
        assert live.settings["query"] == (54, 21)
        await player.hover(column + 5, row - 2)
        assert live.settings["query"] == (54, 21)

    play(COURSE, progress, script, opening=step_of("knn", 2))


def test_a_readout_follows_the_pointer_and_leaves_with_it(progress):
    async def script(player):
        before, (column, row) = player.text, player.find("└─")
        await player.hover(column + 20, row - 4)
        assert re.search(PLACE, player.text.splitlines()[row - 5])
        await player.hover(5, 0)
        assert player.text == before

    play(COURSE, progress, script, opening=step_of("knn", 2))


def test_before_a_guess_the_mouse_moves_nothing_and_reads_only_the_axes(progress):
    async def script(player):
        assert player.screen.current.awaits_guess
        live, (column, row) = player.screen.current.live, player.find("└─")
        start = live.settings
        await player.click(column + 20, row - 4)
        assert live.settings == start
        label = player.text.splitlines()[row - 5]
        assert re.search(r"x₁ [-\d.]+, x₂ [-\d.]+", label) and " · " not in label
        await player.press("1", "enter")
        column, row = player.find("└─")
        await player.hover(column + 20, row - 4)
        assert " · " in player.text.splitlines()[row - 5]

    play(COURSE, progress, script, (160, 48), step_of("knn", 12))


def report(terminal, button, column, row, released=False):
    terminal.send(f"\x1b[<{button};{column + 1};{row + 1}{'m' if released else 'M'}")


def drag(terminal, start, *path):
    report(terminal, LEFT_BUTTON, *start)
    for position in path:
        report(terminal, DRAG, *position)
    report(terminal, LEFT_BUTTON, *[start, *path][-1], released=True)


def find(terminal, pattern):
    found = terminal.expect(pattern)
    before = found.string[: found.start()]
    return len(before.rpartition("\n")[2]), before.count("\n")


def test_a_real_terminal_hovers_drags_a_point_and_clicks_a_dot():
    with Terminal(MLAB, "lesson", "knn", "--step", "2") as terminal:
        terminal.expect(r"distance +\d")
        column, row = find(terminal, "└─")
        report(terminal, HOVER, column + 20, row - 4)
        terminal.expect(PLACE)
        drag(terminal, (column + 20, row - 4), (column + 30, row - 5), (0, 23))
        terminal.expect("34, 13")
        column, row = find(terminal, "◆")
        drag(terminal, (column + 1, row))
        terminal.expect(r" 3/\d+")


def test_a_real_terminal_clicks_a_matrix_cell():
    with Terminal(MLAB, "lesson", "errors", "--step", "4") as terminal:
        terminal.expect("row 0, column 0")
        drag(terminal, find(terminal, "FN 1"))
        terminal.expect("FN: false negative")


def test_a_real_terminal_drags_a_slider_and_turns_the_wheel():
    with Terminal(MLAB, "lesson", "preparing-data", "--step", "2") as terminal:
        column, row = find(terminal, "●[─━]")
        drag(terminal, (column, row), (column + 3, row), (79, row))
        terminal.expect(r"▸ row\b.*\b40\b")
        report(terminal, WHEEL_UP + 1, column + 2, row)
        terminal.expect(r"▸ row\b.*\b39\b")


def test_a_click_on_a_tree_selects_the_node(progress):
    async def script(player):
        await player.press("right")
        for label, node in (("755?", 2), ("40 of 41", 3), ("36 of 46", 1)):
            await player.click(*player.find(label))
            assert player.screen.current.live.settings == {"questions": 2, "node": node}
            await player.hover(0, 0)

    play(COURSE, progress, script, (80, 24), step_of("decision-trees", 9))
