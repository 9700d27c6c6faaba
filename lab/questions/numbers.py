"""Reading a number, or a formula for one, as a person types it."""

import math
import re
import unicodedata
from typing import Literal, NamedTuple

from lab.questions.arithmetic import DIVIDED_BY_ZERO, FUNCTIONS, work_out
from lab.questions.base import Ambiguous, Unreadable
from lab.questions.units import is_unit_of_answer

# A share runs from 0 to 1, and a percentage from 0 to 100.
Scale = Literal["plain", "share", "percent"]

DECIMAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?", re.ASCII)
# Groups of three, or the Indian groups of two, as in 1,00,000.
GROUPED = re.compile(r"[-+]?[1-9](\d{0,2}([, '_]\d{3})+|\d?(,\d\d)+,\d{3})(\.\d*)?", re.ASCII)
# With a decimal comma, as in 1.250,5, or with too many dots for a decimal point.
GROUPED_BY_DOTS = re.compile(r"[-+]?[1-9]\d{0,2}(([. ]\d{3})+,\d+|(\.\d{3}){2,})", re.ASCII)
EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}", re.ASCII)
POWER = re.compile(r"([-+]?) *(?:([^x×*]+)[x×*] *)?([\d.,]+) *\^ *([-+]?\d{1,3})", re.ASCII)
NAMED = re.compile(r"([^=≈<>!]*)[=≈](.*)")
LABELLED = re.compile(r"([-+]?) *([£$€¥]?)(.*[\d.,%])([^\d%]*)")
CALCULATION = re.compile(
    r"[\d.,%] *[-+]|[*/^×÷·⋅∗∕√π(\[{]|\d *x(?![a-z])|(?<![a-z])(sqrt|ln|lg|log|exp|pi|e)(?![a-z])"
)
# A formula, and the words after it.
FORMULA_AND_LABEL = re.compile(r"(.*(?:[\d)\]}%π]|(?<![a-z])(?:pi|e)\b)) *([a-z°£$€¥][a-z ]*)\.?")
TIMES_100 = re.compile(r"(?<![\d.,/])100 *[*x×·(]|[*x×·] *100(?![\d.,])")
EXAMPLES = "Type a number such as 0.75, 3/4 or 75%, or a formula such as (7+9)/2."
SIGNS = str.maketrans("−–⁄’′", "--/''")
LONGEST_ANSWER = 200


class _Reading(NamedTuple):
    value: float
    is_percentage: bool  # it was typed with a % sign
    is_fraction: bool


def read_number(
    typed: str, scale: Scale = "plain", unit: str = "", *, whole: bool = False, prompt: str = ""
) -> float:
    """The value on the question's scale, so 75 for `3/4` where a percentage is asked for.

    `whole` says that a whole number is asked for. The prompt tells which labels are harmless.
    """
    if re.search(r"\d[¼-¾⅐-⅞]", typed):
        raise Unreadable(f"Work “{typed.strip()}” out first. {EXAMPLES}")
    text, unit, prompt = _normalised(typed), _normalised(unit), _normalised(prompt)
    if len(text) > LONGEST_ANSWER:
        raise Unreadable(f"That is over {LONGEST_ANSWER} characters. Work a part of it out first.")
    if not text:
        raise Unreadable(EXAMPLES)
    try:
        text = _without_unit(_without_name(text, prompt), scale, unit, prompt)
        reading = _number(text, typed, whole)
    except Unreadable as reason:
        formula = _formula_in(typed, prompt)
        if isinstance(reason, Ambiguous) or not CALCULATION.search(formula):
            raise
        reading = _calculation(formula, scale, unit, prompt, whole)
    return _on_scale(reading, scale)


def is_calculation(typed: str, unit: str = "", prompt: str = "") -> bool:
    """Whether a readable answer has to be worked out, unlike `12`, `1e-3` or `5 km/h`."""
    formula = _formula_in(typed, _normalised(prompt))
    bare = _without_suffix(formula, _normalised(unit))
    return bool(CALCULATION.search(re.sub(r"(?<=[\d.])e[-+]?(?=\d)", "", bare)))


def _on_scale(reading: _Reading, scale: Scale) -> float:
    value, is_percentage, is_fraction = reading
    if is_percentage:
        return value if scale == "percent" else value / 100
    if scale == "share" and 1 < value <= 100 and not is_fraction:
        raise Ambiguous(f"The answer lies between 0 and 1. If you mean {value:g}%, add the % sign.")
    if scale == "percent" and is_fraction and abs(value) <= 1:
        return 100 * value
    if scale == "percent" and 0 < value <= 1:
        raise Ambiguous(f"Is that {100 * value:g}% or {value:g}%? Type it with the % sign.")
    return value


def _number(text: str, typed: str, whole: bool) -> _Reading:
    """A decimal, a power or a fraction of those."""
    top, slash, bottom = text.removesuffix("%").partition("/")
    if re.search("[x×*]", bottom):  # 1/2*3^2 is a formula, which is worked from the left
        raise _not_a_number(typed)
    value, divisor = _term(top, typed, whole), _term(bottom, typed, whole) if slash else 1
    if divisor == 0:
        raise Unreadable(DIVIDED_BY_ZERO)
    if not math.isfinite(value / divisor):
        raise _not_a_number(typed)
    return _Reading(value / divisor, text.endswith("%"), bool(slash))


def _formula_in(typed: str, prompt: str) -> str:
    # These would lose their meaning when normalised: (1+2)², log₂8 and 1/½.
    text = re.sub(r"(?<![a-zA-Z])(e|E|pi)(?=[⁻⁰¹²³⁴-⁹])|([¼-¾⅐-⅞])", r"(\g<0>)", typed)
    text = re.sub(r"(?<=[)\]}π])(?=[⁻⁰¹²³⁴-⁹])", "^", re.sub("[₀-₉]+", r"\g<0> ", text))
    return _without_name(_normalised(text).removesuffix("=").strip(), prompt)


def _without_suffix(text: str, unit: str) -> str:
    return re.sub(rf"(?<![a-z]){re.escape(unit)}$", "", text).strip() if unit else text


def _calculation(text: str, scale: Scale, unit: str, prompt: str, whole: bool) -> _Reading:
    if unit != "%":
        text = _without_suffix(text, unit)
    found = FORMULA_AND_LABEL.fullmatch(text)
    if found and found[2].strip() not in ("x", "e", "pi", "log", *FUNCTIONS):
        text = found[1] + _without_unit(f"1 {found[2]}", scale, unit, prompt).removeprefix("1")
    for currency in re.findall("[£$€¥]", text):
        _without_unit(f"{currency}1", scale, unit, prompt)  # it refuses the wrong currency
        text = text.replace(currency, "")

    def value_of(formula: str) -> float:
        # Within a formula, a dot before three digits is a decimal point.
        return work_out(formula, lambda part: _decimal(part, part, whole and "," in part))

    if "%" not in text:
        is_fraction = bool(re.search("[/÷∕]", text)) and not TIMES_100.search(text)
        return _Reading(value_of(text), False, is_fraction)
    if "%" in text[:-1]:
        percentage = 100 * value_of(text)
    else:
        percentage = value_of(text[:-1])
        if _is_sum(text):
            raise Ambiguous("Add brackets to show what the % sign applies to.")
    return _Reading(percentage, unit != "%" or scale != "plain", False)


def _is_sum(text: str) -> bool:
    """Whether it adds or subtracts outside all brackets."""
    return any(
        len(re.findall(r"[(\[{]", before := text[: found.end()]))
        == len(re.findall(r"[)\]}]", before))
        for found in re.finditer(r"[\d.,)\]}] *[-+]", text)
    )


def _normalised(text: str) -> str:
    # Left to itself, NFKC would turn 10⁵ into 105.
    text = re.sub(r"(?<=[0-9])(?=[⁻⁰¹²³⁴-⁹])", "^", text)
    text = unicodedata.normalize("NFKC", text).translate(SIGNS).lower()
    return " ".join(text.replace("**", "^").split())


def _without_name(text: str, prompt: str) -> str:
    """`C = 2` is 2. `log C = 2` is left as it is, and so cannot be read."""
    if found := NAMED.fullmatch(text):
        name = found[1].strip()
        # Spaces do not matter, and R^2 is the prompt's R², which is normalised to r2.
        pattern = " ?".join(map(re.escape, re.sub(r"[ ^]", "", name)))
        in_prompt = name[:1].isalpha() and re.search(
            rf"(?<!\w){pattern}(?!\w)", prompt.replace("^", "")
        )
        if not name or in_prompt or (len(name) == 1 and name.isalpha()):
            text = found[2].strip()
    return re.sub(r"^(about|approximately|roughly|~) *", "", text)


def _without_unit(text: str, scale: Scale, unit: str, prompt: str) -> str:
    # The m of "14 mm" is not the unit m, so no letter may be left.
    bare = text.removeprefix(unit).removesuffix(unit).strip()
    if bare != text and re.fullmatch(r"[-+\d.,/%^e '_]+", bare):
        return bare
    text = re.sub(r"(?<=[^\d.])\.$", "", text)
    if not (found := LABELLED.fullmatch(text)):
        return text
    sign, currency, digits, label = (part.strip() for part in found.groups())
    percentage_points = re.fullmatch(r"(percentage )?points?|pp", label)
    if label in ("percent", "per cent") or (scale == "percent" and percentage_points):
        digits, label = digits.removesuffix("%") + ("" if unit == "%" else "%"), ""
    for word in filter(None, (currency, label)):
        if (scale != "plain" and not unit) or not is_unit_of_answer(word, unit, prompt):
            remedy = f"Give the number in {unit}." if unit else "Type the number alone."
            raise Unreadable(f"“{word}” is not understood here. {remedy}")
    return sign + digits


def _term(part: str, typed: str, whole: bool) -> float:
    """A decimal, or a power such as 4^5 or 2.5 × 10^3."""
    if not (found := POWER.fullmatch(part.strip())):
        return _decimal(part, typed, whole)
    sign, factor, base, exponent = found.groups()
    try:
        power = math.pow(_decimal(base, typed, whole), int(exponent))
    except (OverflowError, ValueError):
        raise _not_a_number(typed) from None
    return _decimal(sign + (factor or "1"), typed, whole=False) * power


def _decimal(part: str, typed: str, whole: bool) -> float:
    text = re.sub(r"^([-+]) +", r"\1", part.strip())
    # Before three digits, a comma is the thousands mark of a whole number, and a dot is the
    # decimal point of any other. The other two cases depend on where the learner went to school.
    if EITHER_WAY.fullmatch(text) and ("." if whole else ",") in text:
        large, small = re.sub("[,.]", "", text), float(text.replace(",", "."))
        raise Ambiguous(f"{text} could mean {large} or {small:g}. Type one of those.")
    if GROUPED.fullmatch(text):
        text = re.sub("[, '_]", "", text)
    elif GROUPED_BY_DOTS.fullmatch(text):
        text = re.sub("[. ]", "", text)
    text = text.replace(",", ".")
    if not DECIMAL.fullmatch(text) or len(text) > 40:
        raise _not_a_number(typed)
    return float(text)


def _not_a_number(typed: str) -> Unreadable:
    return Unreadable(f"“{typed.strip()}” is not a number that can be read. {EXAMPLES}")
