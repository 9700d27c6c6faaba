"""A small working course, for a teacher to edit."""

import secrets
from pathlib import Path

from lab.course.outline import slug
from lab.data.catalog import entry
from lab.errors import BadInput

TEMPLATE = Path(__file__).with_name("template")


def write_new_course(folder: Path) -> list[Path]:
    """The files written. A folder that holds anything is left alone."""
    # Two teachers may choose one name, and their learners' progress must not mix.
    course_id = f"{slug(folder)}-{secrets.token_hex(2)}"
    wine = entry("wine")
    fillings = {"ID": course_id, "CREDIT": wine.credit, "LICENCE": wine.licence}
    texts = {Path("wines.csv"): wine.path.read_text(encoding="utf-8")}
    for path in sorted(TEMPLATE.rglob("*.*")):
        text = path.read_text(encoding="utf-8")
        for name, filling in fillings.items():
            text = text.replace(f"<{name}>", filling.replace('"', "'"))
        texts[path.relative_to(TEMPLATE)] = text
    try:
        if folder.exists() and any(folder.iterdir()):
            raise BadInput(f"{folder} is not empty. Name a new folder.")
        for path, text in texts.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"{folder} cannot be written: {error.strerror}.") from None
    return [folder / path for path in texts]
