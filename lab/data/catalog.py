"""What the bundled data is, and whose work it is. Reading this loads no data."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal

import msgspec

from lab.errors import unknown

Task = Literal["classification", "regression"]


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    file: str
    credit: str
    licence: str
    licence_seen: bool
    taken_from: str
    changes: str
    rows: int | None = None
    target: str | None = None
    task: Task = "classification"
    image_side: int | None = None

    @property
    def path(self) -> Traversable:
        return files("lab.datasets") / self.file


@cache
def catalog() -> dict[str, Entry]:
    source = (files("lab.datasets") / "catalog.toml").read_bytes()
    return msgspec.toml.decode(source, type=dict[str, Entry])


def entry(name: str) -> Entry:
    if name not in catalog():
        raise unknown("dataset", name, catalog())
    return catalog()[name]
