from lab.figures.figure import Spot
from lab.workbench.charts import WorkbenchView
from lab.workbench.results import WorkbenchResults
from lab.workbench.source import open_source
from lab.workbench.state import WorkbenchState
from tests.support.player import play


def test_b_adopts_the_best_cell_of_the_heat_map(course, progress):
    given = {"model": "tree", "max_depth": 1, "and_against": "min_samples_leaf"}

    async def script(player):
        screen = player.app.screen
        await player.press(str(screen.bench.views.index(WorkbenchView.SWEEP) + 1))
        await player.until(lambda: "★" in player.text)
        sweep = screen.results.finished_sweep()
        assert sweep.best["max_depth"] > 1
        await player.press("b")
        assert sweep.best.items() <= screen.bench.settings.items()

    play(
        course, progress, script, opening=lambda app: app.open_workbench(open_source("iris"), given)
    )


def test_a_picked_cell_gives_its_settings(progress):
    bench = WorkbenchState(open_source("iris"), progress, {"and_against": "weights"})
    bench.show(WorkbenchView.SWEEP)
    results = WorkbenchResults(bench)
    while task := results.next_task():
        results.record(task, results.job(task)())
    results.pick(WorkbenchView.SWEEP, Spot("", cell=(0, 1)))
    assert (bench.settings["k"], bench.settings["weights"]) == (1, "distance")
