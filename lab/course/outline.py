"""course.toml: the units and their lessons. It is all that Home reads of a course."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import msgspec

from lab.course.source import Mistake, Place, decode_toml, read_source
from lab.errors import unknown

BUILT_IN = Path(str(files("lab.lessons")))
ID_PATTERN = "[a-z0-9][a-z0-9-]*"
Id = Annotated[str, msgspec.Meta(pattern=f"^{ID_PATTERN}$")]


class Listing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    title: str
    summary: str = ""
    minutes: int = 20
    builds_on: tuple[str, ...] = ()
    exercise: Id | None = None


class Unit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    lessons: Annotated[tuple[Listing, ...], msgspec.Meta(min_length=1)]


class Outline(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    units: Annotated[tuple[Unit, ...], msgspec.Meta(min_length=1)]


@dataclass(frozen=True, eq=False)
class Course:
    folder: Path
    title: str
    units: tuple[Unit, ...]
    listings: dict[str, Listing]

    def listing(self, lesson: str) -> Listing:
        if lesson not in self.listings:
            raise unknown("lesson", lesson, self.listings)
        return self.listings[lesson]

    def folder_of(self, lesson: str) -> Path:
        return self.folder / self.listing(lesson).id

    @property
    def exercises(self) -> dict[str, Listing]:
        """Each exercise, and the lesson that it is kept with."""
        return {listing.exercise: listing for listing in self.listings.values() if listing.exercise}

    def lesson_with(self, exercise: str) -> Listing:
        if exercise not in self.exercises:
            raise unknown("exercise", exercise, self.exercises)
        return self.exercises[exercise]

    def after(self, lesson: str) -> Listing | None:
        order = list(self.listings.values())
        return dict(zip(self.listings, order[1:])).get(lesson)


def load_course(folder: Path | None = None) -> Course:
    folder = folder or BUILT_IN
    path = folder / "course.toml"
    text, start = read_source(path), Place(str(path))
    outline: Outline = decode_toml(text, Outline, start)
    listings: dict[str, Listing] = {}
    for listing in (listing for unit in outline.units for listing in unit.lessons):
        place = start.below(text.count("\n", 0, max(0, text.find(f'id = "{listing.id}"'))))
        if listing.id in listings:
            raise Mistake(place, f"The lesson {listing.id} is listed twice. Keep one.")
        if listing.exercise and listing.exercise in (x.exercise for x in listings.values()):
            raise Mistake(place, f"The exercise {listing.exercise} is listed twice. Keep one.")
        for earlier in listing.builds_on:
            if earlier not in listings:
                raise Mistake(place, f"It builds on {earlier}, which must be listed before it.")
        listings[listing.id] = listing
    return Course(folder, outline.title, outline.units, listings)
