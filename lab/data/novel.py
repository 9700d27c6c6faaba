"""Pride and Prejudice, as numbered words."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from lab.data.catalog import entry
from lab.ml.arrays import Array

WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")


class Novel(NamedTuple):
    text: Array  # a number for each word, in reading order
    numbers: dict[str, int]  # counted up from 0, as each word first appears


def words_in(text: str) -> list[str]:
    """In lower case, without punctuation."""
    return WORD.findall(text.lower())


@cache
def load_novel() -> Novel:
    numbers: dict[str, int] = {}
    with entry("novel").path.open(encoding="utf-8") as file:
        words = (word for line in file for word in words_in(line))
        text = np.fromiter((numbers.setdefault(word, len(numbers)) for word in words), np.int32)
    text.flags.writeable = False
    return Novel(text, numbers)
