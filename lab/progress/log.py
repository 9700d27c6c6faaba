"""A learner's progress: the state in memory, kept in step with the files."""

import gc
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from operator import attrgetter
from pathlib import Path

from lab.progress.events import FORMAT, Event
from lab.progress.files import Appender, read_events, unique_name
from lab.progress.state import State


class Progress:
    """`record` changes the state at once, and a thread of its own does the writing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.trouble = ""  # why the last write failed, until one succeeds
        self.saving: Future[None] | None = None  # done when all that is recorded has been tried
        self._run = unique_name().partition("-")[2]
        self._own: list[Event] = []
        self._saved = 0
        self._appender = Appender(folder)
        self._writer = ThreadPoolExecutor(max_workers=1)
        self.reload()

    def reload(self) -> None:
        """Read the files again, to see what other terminals have done."""
        was_collecting = gc.isenabled()
        gc.disable()  # collecting while a long log is read would double the time, and free nothing
        try:
            stored, self.skipped = read_events(self.folder)
            events = {event.id: event for event in [*stored, *self._own]}
            self.state, self._counter = State(), 0
            # Clocks differ between machines, so the order comes from the counter.
            for event in sorted(events.values(), key=attrgetter("n", "id")):
                self.state.apply(event)
                self._counter = event.n
        finally:
            if was_collecting:
                gc.enable()

    def record(self, event: Event) -> None:
        self._counter += 1
        event.v, event.n, event.id = FORMAT, self._counter, f"{self._run}-{self._counter}"
        event.time = datetime.now(UTC).isoformat(timespec="seconds")
        self.state.apply(event)
        self._own.append(event)
        self.saving = self._writer.submit(self._save)

    def wait(self) -> None:
        if self.saving:
            self.saving.result()

    def close(self) -> None:
        """Try once more to write whatever is unsaved."""
        self._writer.shutdown()
        self._save()
        with suppress(OSError):
            self._appender.close()

    def _save(self) -> None:
        if unsaved := self._own[self._saved :]:
            try:
                self._appender.append(unsaved)
            except OSError as error:
                self.trouble = f"Progress is not being saved: {error.strerror} ({self.folder})."
            else:
                self._saved += len(unsaved)
                self.trouble = ""
