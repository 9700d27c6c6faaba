"""How a live step uses a window of 160x48."""

from lab.course.outline import load_course
from lab.views.step_layout import Arrangement
from tests.support.player import play


def on_step(progress, lesson, step, script):
    play(load_course(), progress, script, (160, 48), lambda app: app.open_lesson(lesson, step))


def test_a_figure_stays_in_its_place_after_a_guess(progress):
    async def script(player):
        before = player.find("↑ debt")
        await player.press("1", "enter")
        assert player.screen.current.guess and player.find("↑ debt") == before

    on_step(progress, "perceptron", "doubling", script)


def test_a_wide_figure_goes_under_a_title_and_lines_of_a_readable_length(progress):
    async def script(player):
        stage = player.screen.stage
        assert stage.arrangement is Arrangement.STACKED
        lines = [stage.story.line_at(row).plain for row in range(stage.story.size.height)]
        assert lines[0] == player.screen.step_title and 80 < max(map(len, lines)) <= 100

    on_step(progress, "reinforcement-learning", "policy", script)


def test_options_that_fill_several_rows_are_listed_and_can_be_clicked(progress):
    async def script(player):
        live, bar = player.screen.current.live, player.screen.stage.controls.bar
        name, control = live.focused
        last, corner = control.options[-1], bar.region.offset
        rows = [bar.line_at(row).plain for row in range(bar.size.height)]
        assert len(rows) > 2
        await player.click(
            corner.x + rows[-1].rindex(control.spell(last)), corner.y + len(rows) - 1
        )
        assert live.settings[name] == last

    on_step(progress, "neural-networks", "spaces", script)
