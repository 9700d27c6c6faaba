"""Palettes. Everything on screen names a tone, and the theme gives it a colour."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from math import ceil
from typing import Literal, get_args

from rich.color import Color, blend_rgb
from rich.style import Style

NamedTone = Literal["ink", "muted", "faint", "accent", "good", "bad", "warn", "train", "validation"]
# A whole number is a class or a series, each with its own colour and marker.
Tone = int | NamedTone

MARKERS = "●▲■◆✚★▼✖◐◇"
# Without muted backgrounds, regions are told apart by texture.
TEXTURES = "·░╱~:-'╲,="
SHADES = " ·░▒▓"


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    tones: Mapping[str, str]
    series: tuple[str, ...] = ()
    paper: str | None = None
    panel: str | None = None
    # Backgrounds for a tone, from weak to strong. In full colour, the paper is mixed with the last.
    ramps: Mapping[Tone, tuple[str, ...]] = field(default_factory=dict)
    greys: tuple[str, ...] = ()  # from the paper to full ink
    relief: tuple[str, ...] = ()  # greys for heights, weak enough for lines to show on them
    diverging: tuple[str, ...] = ()  # from series 0, through neutral, to series 1
    stipple: str | None = None  # dots on a region, where there are too few colours to fade it
    ascii: bool = False
    spoken: bool = False  # for a screen reader: tables are sentences, and nothing is ruled

    @property
    def has_halves(self) -> bool:
        """Whether a cell can show two colours, one above the other."""
        return self.has_fills and not self.ascii

    @property
    def has_fills(self) -> bool:
        return bool(self.ramps)

    @property
    def is_full_colour(self) -> bool:
        return (self.paper or "").startswith("#")

    def colour(self, tone: Tone) -> str | None:
        if isinstance(tone, str):
            return self.tones.get(tone)
        return self.series[tone % len(self.series)] if self.series else None

    def fill(self, tone: Tone) -> str | None:
        """The flat background of a class."""
        return self.panel if isinstance(tone, str) else self.shade(tone, 1)

    def shade(self, tone: Tone, strength: float) -> str | None:
        """A background in the tone's hue, from the paper at 0 to the strongest at 1."""
        if not self.ramps or self.paper is None:
            return None
        ramp = self.ramps.get(tone if isinstance(tone, str) else tone % len(self.series))
        ramp, strength = ramp or self.ramps["muted"], min(max(strength, 0), 1)
        if self.is_full_colour:
            return mix(self.paper, ramp[-1], strength)
        return (self.paper, *ramp)[ceil(strength * len(ramp))]

    def style(self, tone: Tone = "ink", bold: bool = False) -> Style:
        return style_of(self.colour(tone), None, bold)

    def selected(self, tone: Tone = "accent") -> Style:
        """The style of the item that has the focus."""
        return Style(color=self.colour(tone), reverse=True, bold=True)

    @property
    def page(self) -> Style:
        return style_of(self.colour("ink"), self.paper, False)


@cache
def style_of(colour: str | None, background: str | None, bold: bool) -> Style:
    return Style(color=colour, bgcolor=background, bold=bold or None)


def mix(first: str, second: str, share: float) -> str:
    """The colour that is `share` of the way from the first to the second."""
    ends = (Color.parse(colour).get_truecolor() for colour in (first, second))
    return blend_rgb(next(ends), next(ends), share).hex


def diverging_ramp(low: str, middle: str, high: str) -> tuple[str, ...]:
    """Six steps on each side of the middle."""
    below, above = ([mix(middle, end, step / 6) for step in range(1, 7)] for end in (low, high))
    return (*reversed(below), middle, *above)


def marker(tone: Tone) -> str:
    return MARKERS[tone % len(MARKERS)] if isinstance(tone, int) else "•"


def _xterm(*numbers: int) -> tuple[str, ...]:
    return tuple(f"color({number})" for number in numbers)


_TONES: tuple[NamedTone, ...] = get_args(NamedTone)


def _full_colour(name: str, paper: str, panel: str, tones: str, series: str, fills: str) -> Theme:
    """A 24-bit theme. Each list of colours is one string, with spaces between them."""
    named: dict[str, str] = dict(zip(_TONES, tones.split(), strict=True))
    strongest = fills.split()
    ramps: dict[Tone, tuple[str, ...]] = {code: (fill,) for code, fill in enumerate(strongest)}
    ramps |= {tone: (mix(paper, named[tone], 0.36),) for tone in _TONES}
    greys = tuple(mix(panel, named["ink"], step / 8) for step in range(9))
    relief = tuple(mix(paper, named["ink"], 0.07 + 0.06 * step) for step in range(6))
    diverging = diverging_ramp(strongest[0], panel, strongest[1])
    return Theme(name, named, tuple(series.split()), paper, panel, ramps, greys, relief, diverging)


def _ramps(series: list[tuple[int, ...]], **named: tuple[int, ...]) -> dict[Tone, tuple[str, ...]]:
    ramps: dict[Tone, tuple[str, ...]] = {code: _xterm(*ramp) for code, ramp in enumerate(series)}
    return ramps | {tone: _xterm(*named[tone]) for tone in _TONES if tone in named}


FULL_DARK = _full_colour(
    "full-dark",
    paper="#14161f",
    panel="#222636",
    tones="#e2e6f3 #9aa3bd #565e7a #5fd7d0 #86dc9a #ff8c94 #f5d06f #8fe8b4 #d987f5",
    series="#7cc0ff #ffab57 #b8f5c4 #ff8fd0 #fff176 #ff8070 #ad94ff #4fd1c5 #c9b79c #e8e8f0",
    fills="#1f4a78 #72421a #16452e #682a50 #585416 #6e2424 #41327e #124c54 #4a4032 #464a58",
)
FULL_LIGHT = _full_colour(
    "full-light",
    paper="#fcfbf8",
    panel="#eceae4",
    tones="#23283a #5a6178 #a3a8b8 #00707c #1d7538 #c0283c #8f5c00 #0f7a55 #7a1fb8",
    series="#1660c4 #b84e00 #0a5240 #b03a82 #7a6a00 #8f1420 #48209c #087884 #6b5540 #30343f",
    fills="#b3d4fa #fcd0a0 #d0f2d0 #f7c6e0 #eee596 #f7b8b4 #d2c6f7 #b0e6ec #e0d2bc #d0d2da",
)
# The palette has few dark colours, so most ramps start from grey rather than change their hue.
DARK = Theme(
    "dark",
    dict(zip(_TONES, _xterm(254, 247, 241, 80, 114, 210, 221, 121, 177))),
    series=_xterm(153, 215, 122, 218, 227, 210, 147, 194, 187, 255),
    paper="color(233)",
    panel="color(235)",
    ramps=_ramps(
        [(236, 24, 25), *((236, fill, fill) for fill in (94, 23, 89, 58, 88, 54, 22, 238, 240))],
        muted=(235, 237, 239),
        accent=(236, 23, 23),
        good=(236, 22, 22),
        bad=(52, 88, 124),
        warn=(236, 58, 58),
        train=(236, 22, 22),
        validation=(236, 53, 54),
    ),
    greys=_xterm(235, 237, 239, 241, 244, 247, 250, 253, 231),
    relief=_xterm(235, 236, 238, 239, 240, 242),
    diverging=_xterm(25, 24, 24, 236, 94, 94, 130),
    stipple="color(16)",
)
LIGHT = Theme(
    "light",
    dict(zip(_TONES, _xterm(235, 241, 247, 23, 28, 160, 94, 29, 91))),
    series=_xterm(26, 130, 29, 90, 58, 124, 55, 25, 95, 236),
    paper="color(231)",
    panel="color(254)",
    ramps=_ramps(
        [
            (255, 189, 153),
            *((255, fill, fill) for fill in (223, 158, 225, 229, 217, 183, 159, 187, 252)),
        ],
        muted=(255, 253, 251),
        accent=(195, 159, 116),
        good=(194, 157, 114),
        bad=(224, 217, 210),
        warn=(230, 229, 222),
        train=(194, 158, 115),
        validation=(225, 219, 183),
    ),
    greys=_xterm(255, 253, 251, 249, 246, 243, 240, 236, 16),
    relief=_xterm(255, 254, 253, 251, 250, 248),
    diverging=_xterm(111, 153, 153, 255, 223, 223, 216),
    stipple="color(245)",
)
# The terminal's own background shows, so each colour must be legible on black and on white.
SIXTEEN = Theme(
    "16",
    {"faint": "bright_black", "accent": "cyan", "good": "green", "bad": "bright_red"}
    | {"warn": "magenta", "train": "green", "validation": "magenta"},
    series=("bright_blue", "bright_red", "green", "magenta", "bright_black"),
)
MONO = Theme("mono", {})
SPOKEN = Theme("spoken", {}, spoken=True)


@cache
def in_ascii(theme: Theme) -> Theme:
    return replace(theme, ascii=True)


def choose_theme(environment: Mapping[str, str], preferences: Mapping[str, str] = {}) -> Theme:
    """The theme that the learner prefers, or else the best that the terminal says it supports."""
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR") or term == "dumb":
        return MONO
    is_announced = environment.get("COLORTERM") in ("truecolor", "24bit")
    colours = preferences.get("colours", "full" if is_announced else "")
    many = "256" in term or term.endswith(("direct", "kitty", "ghostty", "alacritty", "foot"))
    if not (many or is_announced):
        return SIXTEEN
    looks_light = environment.get("COLORFGBG", "").split(";")[-1] in ("7", "15")
    preferred = preferences.get("theme", environment.get("MLAB_THEME", ""))
    is_light = {"light": True, "dark": False}.get(preferred, looks_light)
    if colours == "full":
        return FULL_LIGHT if is_light else FULL_DARK
    return LIGHT if is_light else DARK
