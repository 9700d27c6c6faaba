"""course.toml: the units and their lessons. It is all that Home reads of a course."""

from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Annotated

import msgspec

from lab.course.source import Mistake, Place, decode_toml, read_source
from lab.errors import unknown

ID_PATTERN = "[a-z0-9][a-z0-9-]*"
Id = Annotated[str, msgspec.Meta(pattern=f"^{ID_PATTERN}$")]


class Listing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    title: str
    summary: str = ""
    minutes: int = 20
    builds_on: tuple[str, ...] = ()


class Unit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    lessons: Annotated[tuple[Listing, ...], msgspec.Meta(min_length=1)]


class Outline(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    units: Annotated[tuple[Unit, ...], msgspec.Meta(min_length=1)]


@dataclass(frozen=True, eq=False)
class Course:
    folder: Traversable
    title: str
    units: tuple[Unit, ...]
    listings: dict[str, Listing]

    def listing(self, lesson: str) -> Listing:
        if lesson not in self.listings:
            raise unknown("lesson", lesson, self.listings)
        return self.listings[lesson]

    def after(self, lesson: str) -> Listing | None:
        order = list(self.listings.values())
        return dict(zip(self.listings, order[1:])).get(lesson)


def load_course(folder: Traversable | None = None) -> Course:
    folder = folder or files("lab.lessons")
    path = folder / "course.toml"
    text, start = read_source(path), Place(str(path))
    outline: Outline = decode_toml(text, Outline, start)
    listings: dict[str, Listing] = {}
    for listing in (listing for unit in outline.units for listing in unit.lessons):
        place = start.below(text.count("\n", 0, max(0, text.find(f'id = "{listing.id}"'))))
        if listing.id in listings:
            raise Mistake(place, f"The lesson {listing.id} is listed twice. Keep one.")
        for earlier in listing.builds_on:
            if earlier not in listings:
                raise Mistake(place, f"It builds on {earlier}, which must be listed before it.")
        listings[listing.id] = listing
    return Course(folder, outline.title, outline.units, listings)
