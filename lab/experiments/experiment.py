"""An experiment is a repeatable function: settings in, readings and figures out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from lab.errors import unknown
from lab.experiments.controls import Control, Settings, Value
from lab.figures.figure import Figure


@dataclass(frozen=True)
class Result:
    """`code` lists the functions and classes of lab.ml that ran, for the source viewer."""

    figures: Mapping[str, Figure]
    readings: Mapping[str, Value] = field(default_factory=dict)
    code: Sequence[Any] = ()


@dataclass(frozen=True)
class Group:
    """Several controls that reach the experiment as one argument, such as a model.

    `controls` is a generator, and may read each setting as soon as it has yielded it.
    """

    controls: Callable[[Settings], Iterable[tuple[str, Control]]]
    build: Callable[[Settings], Any]


# A function of the settings declared before it makes a control whose range depends on them.
Declared = Control | Group | Callable[[Settings], Control]


@dataclass(frozen=True)
class Experiment:
    function: Callable[..., Result]
    declared: Mapping[str, Declared]

    def resolve(
        self,
        given: Settings,
        offered: Mapping[str, Sequence[Value]] | None = None,
        strict: bool = True,
    ) -> tuple[dict[str, Value], dict[str, Control]]:
        return resolve(self._controls, given, offered, strict)

    def _controls(self, settings: Settings) -> Iterable[tuple[str, Control]]:
        for name, declared in self.declared.items():
            if isinstance(declared, Group):
                yield from declared.controls(settings)
            else:
                yield name, declared if isinstance(declared, Control) else declared(settings)

    def run(self, settings: Settings) -> Result:
        """Run at settings that came from `resolve`."""
        arguments = {
            name: declared.build(settings) if isinstance(declared, Group) else settings[name]
            for name, declared in self.declared.items()
        }
        return self.function(**arguments)

    def __call__(self, **given: Value) -> Result:
        return self.run(self.resolve(given)[0])


def resolve(
    declare: Callable[[Settings], Iterable[tuple[str, Control]]],
    given: Settings,
    offered: Mapping[str, Sequence[Value]] | None = None,
    strict: bool = True,
) -> tuple[dict[str, Value], dict[str, Control]]:
    """Every setting's value, and its control.

    Unless `strict`, a value that no longer fits is moved to one that does.
    """
    settings: dict[str, Value] = {}
    controls: dict[str, Control] = {}
    for name, control in declare(settings):
        if offered and name in offered:
            control = control.offering(offered[name])
        value = given.get(name, control.default)
        settings[name] = control.accept(value) if strict else control.nearest(value)
        controls[name] = control
    if strict and (strays := sorted(given.keys() - settings.keys())):
        raise unknown("setting", strays[0], settings)
    return settings, controls


def experiment(**declared: Declared) -> Callable[[Callable[..., Result]], Experiment]:
    """Declare a control for each argument of the function below."""
    return lambda function: Experiment(function, declared)


def find_experiment(name: str) -> Experiment:
    """`decision-map` is in general.py; `knn.vote` is `vote` in topics/knn.py."""
    if "." in name:
        found: Experiment = find_in("lab.experiments.topics", name, "experiment", Experiment)
    else:
        found = _member("lab.experiments.general", "", name, "experiment", Experiment)
    return found


def find_in(package: str, name: str, noun: str, kind: type) -> Any:
    """Import `file.member` from a package, on first use. Hyphens stand for underscores."""
    file, _, member = name.partition(".")
    files = [_spelled(module.name) for module in iter_modules(import_module(package).__path__)]
    if file not in files:
        raise unknown(f"{noun} file", file, files)
    return _member(f"{package}.{file.replace('-', '_')}", f"{file}.", member, noun, kind)


def _member(module: str, prefix: str, name: str, noun: str, kind: type) -> Any:
    members = vars(import_module(module)).items()
    known = {prefix + _spelled(key): value for key, value in members if isinstance(value, kind)}
    if prefix + name not in known:
        raise unknown(noun, prefix + name, known)
    return known[prefix + name]


def _spelled(identifier: str) -> str:
    return identifier.replace("_", "-")
