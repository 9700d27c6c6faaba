"""The least that a Textual app can be, to measure mlab against."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    presses = 0

    def compose(self):
        yield Static("Nothing mastered")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"{self.presses} keys")


Bare().run()
