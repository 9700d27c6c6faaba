"""Reading a number as a person types it."""

import re
import unicodedata
from typing import Literal

from lab.questions.base import Unreadable

# A share runs from 0 to 1, and a percentage from 0 to 100.
Scale = Literal["plain", "share", "percent"]

DECIMAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?", re.ASCII)
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}((,\d{3})+|( \d{3})+)(\.\d*)?", re.ASCII)
EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}", re.ASCII)
EXAMPLES = "Type a number such as 0.75, 3/4 or 75%."
SIGNS = str.maketrans("−–⁄", "--/")


def read_number(typed: str, scale: Scale = "plain", unit: str = "") -> float:
    """The value on the question's scale, so 75 for `3/4` where a percentage is asked for."""
    if re.search(r"[²³¹]|\d[¼-¾⅐-⅞]", typed):
        raise Unreadable(f"Work “{typed.strip()}” out first. {EXAMPLES}")
    text = unicodedata.normalize("NFKC", typed).translate(SIGNS).lower().strip()
    unit = unicodedata.normalize("NFKC", unit).lower()
    text = text.removeprefix(unit).removesuffix(unit).strip()
    if not text:
        raise Unreadable(EXAMPLES)
    marked = text.endswith("%")
    top, slash, bottom = text.removesuffix("%").partition("/")
    value, divisor = _decimal(top, typed), _decimal(bottom, typed) if slash else 1
    if divisor == 0:
        raise Unreadable("A fraction cannot have 0 below the line.")
    value /= divisor
    if marked:
        return value if scale == "percent" else value / 100
    if scale == "share" and 1 < value <= 100 and not slash:
        raise Unreadable(f"A share lies between 0 and 1. If you mean {value:g}%, add the % sign.")
    if scale == "percent" and slash and abs(value) <= 1:
        return 100 * value
    if scale == "percent" and 0 < value < 1:
        raise Unreadable(f"Is that {100 * value:g}% or {value:g}%? Type it with the % sign.")
    return value


def _decimal(part: str, typed: str) -> float:
    text = re.sub(r"^([-+]) +", r"\1", part.strip())
    if EITHER_WAY.fullmatch(text):
        whole, fraction = text.replace(",", ""), text.replace(",", ".")
        raise Unreadable(f"{text} could mean {whole} or {fraction}. Type one of those.")
    text = re.sub("[, ]", "", text) if GROUPED.fullmatch(text) else text.replace(",", ".")
    if not DECIMAL.fullmatch(text) or len(text) > 40:
        raise Unreadable(f"“{typed.strip()}” is not a number that can be read. {EXAMPLES}")
    return float(text)
