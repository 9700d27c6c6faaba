"""Reading an author's files, with errors that name the file and the line."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from lab.errors import BadInput
from lab.text import printable


class Place(NamedTuple):
    file: str
    line: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def below(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)


class Mistake(BadInput):
    """A fault in a course, where it is, and what to do about it."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(f"{place}: {message}")
        self.place, self.message = place, message


def read_source(path: Path) -> str:
    try:
        return printable(path.read_text(encoding="utf-8-sig").expandtabs(4))
    except OSError as error:
        raise Mistake(Place(str(path)), f"{error.strerror}. The course needs this file.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Mistake(Place(str(path), line), "This is not UTF-8. Save it as UTF-8.") from None


def decode_toml(text: str, kind: Any, start: Place) -> Any:
    """Typed TOML, whose first line is at `start`."""
    try:
        return msgspec.convert(tomllib.loads(text), kind)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        reason = re.sub(r" \(at .*\)", "", str(error))
        place = start.below(int(line[1]) - 1 if line else text.rstrip().count("\n"))
        raise Mistake(place, f"{reason}. Mend the TOML: check quotes and brackets.") from None
    except msgspec.ValidationError as error:
        raise _explained(str(error), text, start) from None


def _explained(message: str, text: str, start: Place) -> Mistake:
    stray = re.search(r"unknown field `(.*?)`", message)
    path = re.findall(r"\.(\w+)", message.partition(" - at ")[2])
    key = stray[1] if stray else path[-1] if path else ""
    found = re.search(rf"(?<![\w-]){re.escape(key)}\"?\s*[=\]]", text) if key else None
    if stray:
        remedy = "Correct its spelling, or remove it."
    else:
        remedy = "Add it." if "missing required" in message else "Correct the value."
    place = start.below(text.count("\n", 0, found.start()) if found else 0)
    return Mistake(place, f"{message.replace('$.', '').replace('Object', 'This table')}. {remedy}")
