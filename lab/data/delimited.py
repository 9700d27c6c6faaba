"""The rows of a CSV or TSV file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from lab.data.decoding import encoding_of
from lab.data.source import Row, Source, shown
from lab.errors import BadInput

SEPARATORS = "\t;|,"  # a tie goes to the first, as cells hold commas more often than tabs
SAMPLE_LINES = 200
END = "\ud800"  # follows the last line; no decoded text holds it
SAVE_AGAIN = "Save the table as CSV UTF-8, or as .xlsx."


def open_text(data: bytes, notes: list[str]) -> Source:
    lines = _lines(data, notes)
    sample = list(islice(lines, SAMPLE_LINES))
    start = "".join(sample[:3]).lstrip()
    if re.match(r'\{\s*"|\[\s*[{\[]|<[?!]|<(html|table)|%PDF', start):
        raise BadInput(f"it starts with {shown(start)}, so it is not a table. {SAVE_AGAIN}")
    if declared := re.fullmatch(r'"?sep=([^\w"\r\n])"?\W*', "".join(sample[:1]), re.IGNORECASE):
        return Source(_rows(chain(sample[1:], lines), declared[1], 2), declared[1])
    separator = _separator(sample)
    return Source(_rows(chain(sample, lines), separator, 1), separator)


def _lines(data: bytes, notes: list[str]) -> Iterator[str]:
    encoding = encoding_of(data)
    if encoding is None:
        raise BadInput(f"it is not text. {SAVE_AGAIN}")
    if "1252" in encoding:
        notes.append("Read as Windows-1252; if letters look wrong, save the file as CSV UTF-8.")
    try:
        yield from io.TextIOWrapper(io.BytesIO(data), encoding)
    except UnicodeError:
        raise BadInput(f"part of it is not {encoding} text. {SAVE_AGAIN}") from None


def _separator(sample: list[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    lines = [line for line in sample if line.strip() and not re.match(r"#\s", line)]

    def agreement(separator: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):  # reported, with its line, when the rows are read
            widths.update(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
        most = max((times for width, times in widths.items() if width > 1), default=0)
        return most if 3 * most >= widths[1] else 0

    lone_heading = lines and not re.search("[,;\t|]", lines[0])
    if lone_heading and all(re.fullmatch(r"-?\d+(,\d+)?\s*", line) for line in lines[1:]):
        return ";" if "," in "".join(lines) else ","  # one column, with decimal commas
    best = max(SEPARATORS, key=agreement)
    return best if agreement(best) else ","


def _rows(lines: Iterable[str], separator: str, first: int) -> Iterator[Row]:
    reader = csv.reader(chain(lines, [END]), delimiter=separator, skipinitialspace=True)
    line = first
    with suppress(csv.Error):  # a cell longer than the csv module's limit
        for cells in reader:
            if cells == [END]:
                return
            if cells and cells[-1].endswith(END):
                break
            yield line, cells
            line = first + reader.line_num
    raise BadInput(f'line {line} has a cell that does not end. Close or remove its quote (").')
