"""The error for bad input, and the wording shared by its messages."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches

from lab.text import printable


class BadInput(ValueError):
    """The message names the cause and the remedy. It is shown without a traceback."""


class UnknownName(BadInput):
    """A name that is not among those on offer."""


class Cancelled(Exception):
    """Raised inside long work whose result is no longer wanted. It is not a fault."""


def complain(message: str) -> None:
    print(f"mlab: {printable(message)}", file=sys.stderr, flush=True)


def unknown(kind: str, name: str, known: Iterable[str]) -> UnknownName:
    """An error for a mistyped name, which suggests the near ones."""
    names = list(known)
    lowered = {known_name.lower(): known_name for known_name in names}
    near = get_close_matches(name.lower(), lowered, cutoff=0.6)
    near += [n for n in lowered if len(name) > 2 and name.lower() in n and n not in near]
    if near:
        remedy = f"Did you mean {' or '.join(lowered[n] for n in near[:3])}?"
    elif names:
        remedy = f"Choose from: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
    else:
        remedy = "There are none to choose from."
    return UnknownName(f"There is no {kind} {name!r}. {remedy}")
