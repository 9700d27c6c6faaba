"""The rows of one sheet of a workbook, written out as a CSV file would hold them."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lab.data.source import Row, Source, listed, shown
from lab.errors import BadInput, unknown


def open_workbook(data: bytes, sheet: str | None, decimal: str | None, notes: list[str]) -> Source:
    with _damage_reported():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = [s.name for s in sheets]
        if sheet is None:
            visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
            chosen, cells = _only_filled(book, visible)
        else:
            chosen = next((name for name in names if name.casefold() == sheet.casefold()), "")
            if not chosen:
                raise unknown("sheet", sheet, names)
            cells = book.get_sheet_by_name(chosen, load_merged_cells=False)
    if sheet is None and len(names) > 1:
        notes.append(f"Read the sheet {shown(chosen)}; the others are empty or hidden.")
    return Source(_rows(cells, "," if decimal == "comma" else "."))


def _only_filled(book: CalamineWorkbook, names: list[str]) -> tuple[str, CalamineSheet]:
    sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    filled = {name: cells for name, cells in sheets.items() if cells.height}
    if not filled:
        raise BadInput("its sheets are empty. Choose a file that holds a table.")
    if len(filled) > 1:
        raise BadInput(f"it has the sheets {listed(list(filled))}. Choose one with --sheet NAME.")
    return filled.popitem()


def _rows(cells: CalamineSheet, mark: str) -> Iterator[Row]:
    if cells.height:
        with _damage_reported():
            rows: Iterator[Sequence[object]] = cells.iter_rows(preserve_errors=True)
            for line, values in enumerate(rows, 1):
                yield line, [_text(value, mark) for value in values]


def _text(value: object, mark: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", mark)
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (BadInput, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        raise BadInput(
            "it is damaged, too large, locked with a password, or not a workbook. "
            "Unpack or open it, and save the table as CSV UTF-8."
        ) from error
