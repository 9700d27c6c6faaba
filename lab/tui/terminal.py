"""Running the app in a real terminal, and ending it when that terminal goes away."""

import asyncio
import os
import signal

from lab.tui.app import Mlab

WATCH_SECONDS = 1


def run(app: Mlab) -> None:
    asyncio.run(_run(app))


async def _run(app: Mlab) -> None:
    loop = asyncio.get_running_loop()

    def end() -> None:
        if os.isatty(0):
            app.exit()
            return
        # Textual cannot restore a terminal that is gone, and would spin trying to read it.
        app.progress.close()
        os._exit(0)

    def watch() -> None:
        if not os.isatty(0):
            end()
        loop.call_later(WATCH_SECONDS, watch)

    for ending in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(ending, end)
    watch()
    await app.run_async()
