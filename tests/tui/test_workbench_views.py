import re

import pytest

from lab.workbench.charts import WorkbenchView
from tests.support.player import play
from tests.tui.test_workbench import on


def test_the_second_row_of_views_is_reached_by_keys_and_by_the_mouse(course, progress):
    async def script(player):
        bench = player.screen.bench
        await player.press("shift+tab")
        assert bench.view is WorkbenchView.TREE
        await player.click(*player.find("flavanoids"))
        assert bench.settings["node"] > 0
        assert "examples in a leaf 1" in " ".join(player.text.split())
        await player.click(*player.find("Correlations"))
        assert "Pearson correlation" in player.text
        await player.press("v", "up", "enter")
        assert bench.view is WorkbenchView.SCATTER
        await player.click(*player.find("Folds"))
        assert [tab.id for tab in player.screen.query("Tab.-active")] == ["FOLDS"]

    play(course, progress, script, opening=on("wine", model="tree"))


@pytest.mark.parametrize(
    ("data", "row"),
    [("penguins", "sex 2 categories 7"), ("breast_cancer", "mean_radius 6.98 to 28.1 0")],
)
def test_the_data_table_shows_all_its_columns_at_80x24(course, progress, data, row):
    async def script(player):
        assert "column values missing" in player.words and row in player.words

    play(course, progress, script, opening=on(data))


def test_the_fit_keeps_its_legend_after_a_lesson_was_open(course, progress):
    async def script(player):
        await player.press("enter", "q", "o")
        assert "▲ Chinstrap" in player.text

    play(course, progress, script, (160, 48))


def test_a_pick_is_kept_if_the_window_shrinks_and_hides_its_view(course, progress):
    async def script(player):
        bench = player.screen.bench
        while player.screen.menu.marked != "across":
            await player.press("down")
        before = bench.settings["across"]
        await player.press("enter")
        bench.make_room(0)
        await player.press("end", "enter")
        bench.show(WorkbenchView.FIT)
        assert bench.settings["across"] != before

    play(course, progress, script, (160, 48), opening=on("penguins"))


@pytest.mark.parametrize("clicked", ["Matrix", "3 classes"])
def test_the_keys_stay_with_the_settings_after_a_click_on_a_tab_or_a_table(
    course, progress, clicked
):
    async def script(player):
        await player.press("1")
        await player.click(*player.find(clicked))
        assert player.app.focused is player.screen.menu

    play(course, progress, script, opening=on("iris"))


def test_the_cursor_returns_to_a_setting_that_went_with_its_view(course, progress):
    async def script(player):
        await player.press("6", "end", "up")
        assert player.screen.menu.marked == "against"
        await player.press("1", "2", "6")
        assert player.screen.menu.marked == "against"

    play(course, progress, script, opening=on("iris"))


def test_a_click_on_the_sweep_takes_up_that_value_and_a_readout_is_whole(course, progress):
    async def script(player):
        await player.press("6")
        column, row = player.find("└")
        await player.click(column + 1, row - 2)
        assert player.screen.bench.settings["k"] == 1
        await player.hover(column + 1, row - 2)
        assert re.search(r"at 1:.*training 0%,.*validation.*\d%", player.text, re.DOTALL)

    play(course, progress, script, opening=on("iris"))
