"""The workbench: settings at the left, and as many views as the window has room for."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical

from lab.experiments.controls import Choice, Control, Number, Value
from lab.experiments.memo import forget
from lab.figures.lines import Lines, wrap
from lab.figures.tables import Words
from lab.text import count
from lab.tui.screens.base import HelpTopic
from lab.tui.screens.dialogs import PickDialog, PromptDialog, TickDialog, path_dialog
from lab.tui.screens.saving import SAVE_IMAGE
from lab.tui.screens.workbench_files import offer_files, save_report
from lab.tui.screens.workbench_jobs import WorkbenchJobs
from lab.tui.widgets.lines import TextBlock
from lab.tui.widgets.settings_menu import SettingsMenu
from lab.tui.widgets.view_pane import ViewPane
from lab.tui.widgets.view_tabs import ViewTabs
from lab.views.workbench import score_bars, score_lines
from lab.workbench.charts import WorkbenchView
from lab.workbench.choices import (
    ANOTHER_FILE,
    ASK_FOR_PATH,
    column_choices,
    data_choices,
    option_choices,
)
from lab.workbench.evaluation import sealed_score
from lab.workbench.named_views import view_choices
from lab.workbench.plan import resolve_settings
from lab.workbench.predictions_file import save_predictions
from lab.workbench.results import SCORES, WorkbenchResults
from lab.workbench.source import DataSource, open_source
from lab.workbench.state import WorkbenchState
from lab.workbench.subset import Subset

DATA = "data"  # the first row of the settings
ROOMY = 30  # rows for the scores as bars
TALL = 36  # rows for two more views
VERY_WIDE = 150  # columns for one more view


class WorkbenchScreen(WorkbenchJobs):
    AUTO_FOCUS = "SettingsMenu"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP_TOPIC = HelpTopic.WORKBENCH
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "sample", "use a sample"),
        Binding("right", "move(1)", show=False),
        Binding("left", "move(-1)", show=False),
        Binding("tab", "turn(1)", "view"),
        Binding("shift+tab", "turn(-1)", show=False),
        Binding("v", "list_views", "pick a view from a list", show=False),
        Binding("1", "view(0)", "a view by its place", False, key_display="1-9"),
        *(Binding(str(place + 1), f"view({place})", show=False) for place in range(1, 9)),
        Binding("shift+right", "pan(12)", "scroll a wide table", False, key_display="shift+arrow"),
        Binding("shift+left", "pan(-12)", show=False),
        Binding("r", "run_again", "run again", show=False),
        Binding("b", "adopt_best", "best"),
        Binding("p", "pin", "pin"),
        Binding("t", "unseal", "test"),
        Binding("s", "save", "save"),
        Binding("w", "report", "write a report", show=False),
        Binding("c", "code", "code"),
        Binding("n", "predict", "predict new rows", show=False),
        SAVE_IMAGE,
    ]

    def __init__(self, bench: WorkbenchState) -> None:
        super().__init__(bench)
        self.menu, self.panes = SettingsMenu("model"), [ViewPane() for _ in range(3)]
        self.tabs = ViewTabs()
        self._bars = TextBlock(partial(self._scores, True), id="score-bars", classes="panel")
        self._foot = TextBlock(partial(self._scores, False), id="score-lines")
        self._asked_to_unseal = False

    def trail(self) -> list[str]:
        return ["Workbench", self.bench.source.name]

    def corner(self) -> Text:
        pinned = f"{len(self.bench.pins)} pinned   " if self.bench.pins else ""
        rows = count(len(self.bench.source.table), "row")
        return Text(pinned + rows, self.lab_theme.style("muted"))

    def compose_body(self) -> ComposeResult:
        yield self.tabs
        with Horizontal(id="bench"):
            with Vertical(id="side"):
                with Vertical(id="settings") as frame:
                    frame.border_title, self._bars.border_title = "Settings", "Scores"
                    yield self.menu
                yield self._bars
            yield Container(*self.panes, id="views")
        yield self._foot

    async def show_now(self) -> None:
        width, height = self.app.size
        self.bench.make_room(2 if self.is_wide and height >= TALL else int(width >= VERY_WIDE))
        self.set_class(self.is_wide and height >= ROOMY, "-roomy")
        # Even while a frame waits for its fit, the next key must find the new settings.
        self._show_settings()
        await super().show_now()

    def _show_settings(self) -> None:
        name = self.bench.source.name
        controls: dict[str, Control] = {DATA: Choice(DATA, name, [name]), **self.bench.controls}
        self.menu.show_settings(controls, {DATA: name, **self.bench.settings})

    def refresh_view(self) -> None:
        bench, shown, pending = self.bench, self.bench.shown, self.results.pending()
        self.tabs.show(bench.views, bench.view)
        self.query_one("#views").set_class(len(shown) == 1, "-alone")
        self.query_one("#views").set_class(len(shown) > 2, "-above")
        for index, pane in enumerate(self.panes):
            pane.display = index < len(shown)
        for pane, view in zip(self.panes, shown):
            outcome = self.results.outcome(view)
            pane.border_title = f"{view.value} (working…)" if view in pending else view.value
            pane.show(
                [Words([(outcome.refusal, "warn")])] if outcome.refusal else outcome.value or ()
            )
        self._bars.show()
        self._foot.show()

    def _scores(self, as_bars: bool, width: int) -> Lines:
        if run := self.results.run:
            return (score_bars if as_bars else score_lines)(self.bench, run, width, self.lab_theme)
        refusal = self.results.outcome(SCORES).refusal
        if refusal and refusal != self.results.outcome(self.bench.view).refusal:
            return wrap(Text(refusal, self.lab_theme.style("warn")), width, " ")
        return [Text(), Text()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("pin", "unseal", "save", "report", "code"):
            return self.results.run is not None
        if action == "adopt_best":
            return WorkbenchView.SWEEP in self.bench.shown
        if action == "sample":
            return self.results.sample_size() is not None
        return super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        if event.key != "t":
            self._asked_to_unseal = False

    async def on_view_tabs_picked(self, event: ViewTabs.Picked) -> None:
        async with self.change():
            self._show(event.view)

    async def on_settings_menu_changed(self, event: SettingsMenu.Changed) -> None:
        async with self.change():
            if event.name in self.bench.controls:
                self._set(event.name, event.value)

    async def on_settings_menu_wants_editing(self) -> None:
        async with self.change():
            self.action_edit()

    async def on_view_pane_clicked(self, event: ViewPane.Clicked) -> None:
        async with self.change():
            view, spot = self.bench.shown[self.panes.index(event.pane)], event.spot
            if view is WorkbenchView.TREE and spot.item is not None:
                self._set("node", spot.item)
            else:
                self.results.pick(view, spot)

    def _set(self, name: str, value: Value) -> None:
        self._asked_to_unseal = False
        # A view's setting is gone if the window shrank while its dialog was open.
        if value != self.bench.settings.get(name):
            self.bench.change(name, value)

    def action_view(self, place: int) -> None:
        if place < len(self.bench.views):
            self._show(self.bench.views[place])

    def _show(self, view: WorkbenchView) -> None:
        self.bench.show(view)
        self.panes[0].scroll_home(animate=False)

    def action_list_views(self) -> None:
        choices, now = view_choices(self.bench), self.bench.view.value
        self.app.push_screen(
            PickDialog("View", choices, now, lambda title: self._show(WorkbenchView(title)))
        )

    def action_turn(self, by: int) -> None:
        views = self.bench.views
        self.action_view((views.index(self.bench.view) + by) % len(views))

    def action_page(self, by: int) -> None:
        self.panes[0].page(by)

    def action_pan(self, columns: int) -> None:
        self.panes[0].table.scroll_relative(x=columns, animate=False)

    def action_sample(self) -> None:
        self.bench.change("rows", self.results.sample_size())

    def action_move(self, by: int) -> None:
        control = self.bench.controls.get(name := self.menu.marked)
        if control is None or isinstance(control, Subset):
            self.action_edit()
        else:
            self._set(name, control.moved(self.bench.settings[name], by))

    def action_edit(self) -> None:
        bench, name, push = self.bench, self.menu.marked, self.app.push_screen
        if name == DATA:
            choices = data_choices(Path(), self.mlab.course.resources.tables)
            push(PickDialog("Data", choices, bench.source.name, self._load))
            return
        control, now, change = bench.controls[name], bench.settings[name], partial(self._set, name)
        if isinstance(control, Subset):
            push(TickDialog(control.label, column_choices(bench, control), now, change))
        elif isinstance(control, Choice):
            push(PickDialog(control.label, option_choices(name, control), now, change))
        elif isinstance(control, Number):
            request = f"Type {control.span()}. It is {control.spell(now)} now."
            push(PromptDialog(control.label, request, lambda typed: change(control.parse(typed))))
        else:
            self.post_message(SettingsMenu.Changed(name, control.moved(now, 1)))

    def _load(self, data: str) -> None:
        if data == ANOTHER_FILE:
            self.app.push_screen(path_dialog("Data", ASK_FOR_PATH, self._load))
            return
        tables = self.mlab.course.resources.tables

        def read() -> DataSource:
            source = open_source(data, tables=tables)
            resolve_settings(source, {}, strict=False)  # looks the columns over, off the UI thread
            return source

        def loaded(source: DataSource) -> None:
            forget()
            self.results = WorkbenchResults(WorkbenchState(source, self.mlab.progress))

        self.run_command(read, loaded)

    def action_adopt_best(self) -> None:
        adopted = self.bench.adopt(self.results.finished_sweep().best)
        self.notify(f"Best on the validation set: {adopted}.", markup=False)

    def action_pin(self) -> None:
        self.bench.pin(self.results.finished_run())

    def action_unseal(self) -> None:
        plan = self.results.finished_run().plan
        if plan in self.bench.opened:
            self.notify("The test set is already open for this run.")
        elif not self._asked_to_unseal:
            self._asked_to_unseal = True
            before = count(self.bench.openings, "opening")
            self.mlab.warn(
                f"Test once, when your choices are final ({before} so far). Press t again."
            )
        else:
            self._asked_to_unseal = False
            self.run_command(partial(sealed_score, plan), partial(self.bench.unseal, plan))

    def action_save(self) -> None:
        offer_files(self)

    def action_report(self) -> None:
        save_report(self)

    def action_predict(self) -> None:
        plan = self.results.finished_run().plan

        def start(typed: str) -> None:
            self.run_command(
                partial(save_predictions, plan, typed),
                lambda said: self.notify("\n".join(said), timeout=30, markup=False),
            )

        request = "Type the path of a second file, or nothing to predict the rows with no label."
        self.app.push_screen(path_dialog("Predict", request, start))

    def action_code(self) -> None:
        if run := self.results.run:
            self.mlab.open_code(run.code)

    def action_leave(self) -> None:
        self.stop_work()
        forget()
        super().action_leave()
