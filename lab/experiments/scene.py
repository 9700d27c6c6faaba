"""An experiment as a lesson stages it: the `toml experiment` block."""

from typing import Any

import msgspec


class Scene(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    use: str
    settings: dict[str, Any] = {}
    controls: tuple[str, ...] = ()
    values: dict[str, list[Any]] = {}  # what a control offers here, in place of its own list
    figures: tuple[str, ...] = ()  # by default, all of them
    panel: dict[str, str] = {}  # a label, and the text with placeholders shown beside it
    cases: dict[str, dict[str, Any]] = {}  # other settings, whose readings the text may quote
    claims: tuple[str, ...] = ()
    carry: tuple[str, ...] = ()  # earlier steps, whose controls hold here too
    reduced: dict[str, Any] | None = None  # marks a slow step: the settings for quick checks
