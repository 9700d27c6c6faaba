"""Measuring a program in a pty, and reporting a figure beside its target."""

import os
import sys
import time
from pathlib import Path

from tests.support.terminal import Terminal

BARE = (sys.executable, Path(__file__).with_name("bare.py"))
# Longer than the app waits before it says that it is working.
QUIET = 0.13


def report(name, value, unit="", at_most=None, at_least=None):
    verdict = ""
    if at_most is not None:
        verdict = f"{'ok' if value <= at_most else 'SHORT'} (at most {at_most:g})"
    if at_least is not None:
        verdict = f"{'ok' if value >= at_least else 'SHORT'} (at least {at_least:g})"
    print(f"  {name:<52}{value:>9.3g} {unit:<5} {verdict}".rstrip(), flush=True)


def first_frame(*command, **environment):
    began = time.perf_counter()
    with Terminal(*command, **environment) as terminal:
        while b"mastered" not in terminal.output:
            assert terminal.read(30), terminal.text
        return time.perf_counter() - began


def settle(terminal):
    """Read until the screen is still and no work is showing. When did the last byte come?"""
    last = None
    while True:
        while terminal.read(QUIET):
            last = time.perf_counter()
        if not terminal.text.splitlines()[1].startswith(" working"):
            return last


def key_cost(terminal, key):
    """Seconds to the last byte that a key causes, and the bytes; None if it changes nothing."""
    before, began = len(terminal.output), time.perf_counter()
    terminal.send(key)
    last = settle(terminal)
    return last and (last - began, len(terminal.output) - before)


def megabytes(pid, field="VmHWM"):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
