"""Drives the app by keys, as a learner would, without Pilot's fixed pauses."""

import asyncio
from itertools import islice
from random import Random

from textual import events

from lab.tui.app import Mlab
from lab.views.fields import LineForm, MatrixForm
from lab.views.forms import ChoiceForm, OrderForm, SortForm, TickForm


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def page(self):
        return self.app.screen

    @property
    def text(self):
        return self.page.text

    @property
    def words(self):
        """The screen with its line breaks taken out."""
        return " ".join(self.text.split())

    async def send(self, *keys):
        """Keys in a burst, with no wait for their figures."""
        for key in keys:
            await self.app.on_event(events.Key(key, key if len(key) == 1 else None))

    async def press(self, *keys):
        for key in keys:
            await self.send(key)
            await self.rest()

    async def rest(self):
        async with asyncio.timeout(40):
            while True:
                await self._drained(self.app)
                page = self.page
                await self._drained(page)
                await self._drained(page)
                self.app.progress.wait()
                if not self.app.runner.is_busy and page is self.page and len(page.text) > 2:
                    await self._drained(page)
                    if not self.app.runner.is_busy:
                        return
                await asyncio.sleep(0.002)

    async def _drained(self, pump):
        done = asyncio.Event()
        if pump.call_later(done.set):
            await done.wait()

    async def answer(self, response):
        for key in islice(keys_for(self.page.form, response), 500):
            await self.send(key)
        await self.press("enter")

    async def stop_typing(self):
        if self.page.is_typing:
            await self.press("tab")


def keys_for(form, response):
    """The keys that put a response into a form. Each is chosen after the last has acted."""
    if isinstance(form, LineForm):
        yield from ["backspace"] * len(form.text)
        yield from [] if form.typing or form.numeric else ["tab"]
        yield from response[0]
    elif isinstance(form, MatrixForm):
        while form.cursor:
            yield "left"
        for cell in response:
            yield from [*cell, "tab"]
    elif isinstance(form, ChoiceForm):
        yield str(form.texts.index(response[0]) + 1)
    elif isinstance(form, TickForm):
        yield from [str(form.texts.index(text) + 1) for text in form.ticked ^ set(response)]
    elif isinstance(form, OrderForm):
        for place, text in enumerate(response):
            yield from [str(form.texts.index(text) + 1), " "]
            while form.cursor > place:
                yield "up"
            yield " "
    elif isinstance(form, SortForm):
        for row, group in enumerate(response):
            yield str(row + 1)
            while form.groups[row] != group:
                yield "right"


def play(course, progress, script, size=(80, 24), opening=None):
    """Run `script(player)` in the app. An error that the app survived still fails the test."""

    async def session():
        app = Mlab(course, progress, opening, Random(0))
        async with app.run_test(size=size) as pilot:
            player = Player(app, pilot)
            await player.rest()
            await script(player)

    asyncio.run(session())
    log = progress.folder / "errors.log"
    assert not log.is_file(), log.read_text()
