"""Lending the terminal to the learner's editor."""

import os
import shlex
import signal
import subprocess
from contextlib import nullcontext
from pathlib import Path

from textual.app import App

from lab.errors import BadInput

OPEN_AT_A_LINE = {"nano", "pico", "vi", "vim", "nvim", "emacs", "micro", "joe", "kak"}


def edit(app: App[None], path: Path, line: int) -> None:
    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip() or "nano"
    trouble = ""
    # Ctrl+C in the editor must not end the app behind it.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    with nullcontext() if app.is_headless else app.suspend():
        try:
            words = shlex.split(editor)
            at = [f"+{line}"] * (Path(words[0]).name in OPEN_AT_A_LINE)
            subprocess.run([*words, *at, path], check=False)
        except (OSError, ValueError):
            trouble = f"Cannot run {editor}. Set EDITOR, or edit {path.name} elsewhere and press c."
    signal.signal(signal.SIGINT, interrupt)
    if trouble:
        raise BadInput(trouble)
