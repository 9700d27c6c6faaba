"""A simulated car, held at one speed by an on/off rule or by fuzzy ones."""

from collections.abc import Callable, Sequence

import numpy as np

from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Label, Line, Points, Rule
from lab.figures.plot import Layer, Plot
from lab.figures.tables import Sheet, Span
from lab.figures.theme import Tone
from lab.ml import fuzzy
from lab.ml.arrays import Vector

TARGET, START = 80, 65  # km/h
SECONDS, SETTLED = 75, 20  # a drive is judged on its last SETTLED seconds
HILL_STARTS, HILL = 30, 6  # seconds; metres climbed in 100
# Changes of speed, in km/h each second: for 1% of throttle, 1 km/h of speed and 1% of hill.
PUSH, DRAG, CLIMB = 0.08, 0.05, 1 / 3
RESPONSE = 0.4  # the fraction of a change of throttle that the engine takes up each second
SETS = ("slow", "about right", "fast")
SPEEDS = (64, 96)
SPEED = Number("speed", 76, range(SPEEDS[0], SPEEDS[1] + 1), unit="km/h")
WIDTH = Number("width", 10.0, (0.5, 1, 2, 3, 4, 6, 10, 15), unit="km/h")
ON_OFF = "on/off"
CONTROL_TONES = {"fuzzy": 0, ON_OFF: 1}
MEMBERSHIP = Axis("membership", 0, 1.15, ticks=(0, 0.5, 1))
OUTPUT_PEAKS = {"high": 75, "medium": 50, "low": 25}  # in the order of SETS


def steepness(hill: float) -> float:
    return fuzzy.ramp(hill, zero_at=1, one_at=HILL)


def simulate(controller: Callable[[float, float], float], hill: float) -> tuple[Vector, Vector]:
    """The speed and the throttle, each second. The controller is told the speed and the hill."""
    speed, engine, log = float(START), DRAG * START / PUSH, []
    for second in range(SECONDS + 1):
        road = hill if second >= HILL_STARTS else 0
        throttle = controller(speed, road)
        log.append((speed, throttle))
        speed += PUSH * engine - DRAG * speed - CLIMB * road
        engine += RESPONSE * (throttle - engine)
    speeds, throttles = np.array(log).T
    return speeds, throttles


@experiment(
    control=Choice("control", "fuzzy", (ON_OFF, "fuzzy")),
    width=WIDTH,
    hill=Toggle("hill", False),
    climbing=Number("throttle if about right and steep", 50, range(50, 101, 5), unit="%"),
)
def drive(control: str, width: float, hill: bool, climbing: int) -> Result:
    def crisp(speed: float, road: float) -> float:
        return fuzzy.on_off(speed, TARGET)

    def blended(speed: float, road: float) -> float:
        rules = fuzzy.cruise_rules(speed, TARGET, width)
        return fuzzy.defuzzify(fuzzy.with_hill_rule(rules, steepness(road), climbing))

    slope = HILL if hill else 0
    speeds, throttles = simulate(crisp if control == ON_OFF else blended, slope)
    seconds, time = np.arange(SECONDS + 1), Axis("seconds", 0, SECONDS)
    # These limits keep 80 km/h, 50% and 75% off the borders between rows of the screen. On a
    # border, a steady line would jump between two rows, and seem to oscillate.
    up, power = Axis("speed, km/h", START, 94), Axis("throttle, %", -5, 103, ticks=(0, 50, 100))
    road = [Rule("x", HILL_STARTS, "hill starts")] if hill else []
    marks, tone = [Rule("y", TARGET, "target"), *road], CONTROL_TONES[control]
    both = [
        Line(seconds, simulate(crisp, slope)[0], ON_OFF, CONTROL_TONES[ON_OFF], dashed=True),
        Line(seconds, simulate(blended, slope)[0], "fuzzy", CONTROL_TONES["fuzzy"]),
    ]
    figures = {
        "speed": Plot(time, up, [*marks, Line(seconds, speeds, tone=tone)], "simulated"),
        "throttle": Plot(time, power, [*road, Line(seconds, throttles, tone=tone)]),
        "both": Plot(time, up, [*marks, *both], "simulated"),
    }
    late = speeds[-SETTLED:]
    readings = {
        "target": TARGET,
        "swing": np.ptp(late),
        "average": late.mean(),
        "worst": abs(late - TARGET).max(),
        "throttle": throttles[-SETTLED:].mean(),
        "throttle_swing": np.ptp(throttles[-SETTLED:]),
    }
    if control == ON_OFF:
        return Result(figures, readings, [fuzzy.on_off])
    code: list[object] = [fuzzy.cruise_rules, fuzzy.defuzzify]
    if hill:
        code.insert(0 if climbing > 50 else len(code), fuzzy.with_hill_rule)
    return Result(figures, readings, code)


def memberships(speed: float) -> list[float]:
    return [strength for strength, _ in fuzzy.cruise_rules(speed, TARGET, WIDTH.default)]


def membership_plot(layers: Sequence[Layer], spoken: str = "") -> Plot:
    return Plot(Axis("speed, km/h", *SPEEDS), MEMBERSHIP, layers, spoken=spoken)


@experiment(speed=SPEED)
def edges(speed: int) -> Result:
    """The word "slow", with a sharp edge and with a soft one."""
    edge, across = TARGET - WIDTH.default / 2, np.array(SPEED.values)
    soft, crisp = memberships(speed)[0], int(speed < edge)
    layers = [
        Line([SPEEDS[0], edge, edge, SPEEDS[1]], [1, 1, 0, 0], "crisp slow", 1, dashed=True),
        Line(across, [memberships(x)[0] for x in across], "fuzzy slow", 0),
        Points([speed], [soft], "the car", "ink", "★"),
    ]
    readings = {"soft": soft, "crisp": crisp, "edge": edge}
    return Result({"sets": membership_plot(layers)}, readings, [fuzzy.ramp])


def rule_sheet(names: Sequence[str], rules: Sequence[fuzzy.FuzzyRule], sums: bool) -> Sheet:
    header = ["if", "then throttle", "strength", "strength × throttle"]
    rows: list[list[Span]] = [
        [(name, tone), f"{action:g}%", f"{strength:.1f}", f"{strength * action:.0f}"]
        for tone, (name, (strength, action)) in enumerate(zip(names, rules))
    ]
    if not sums:
        return Sheet(header[:-1], [row[:-1] for row in rows])
    strengths, products = sum(s for s, _ in rules), sum(s * action for s, action in rules)
    rows.append(["total", "", f"{strengths:.1f}", f"{products:.0f}"])
    return Sheet(header, rows)


@experiment(speed=SPEED, sums=Toggle("show the products and totals", True))
def blend(speed: int, sums: bool) -> Result:
    rules, across = fuzzy.cruise_rules(speed, TARGET, WIDTH.default), np.array(SPEED.values)
    curves = np.array([memberships(x) for x in across]).T
    layers: list[Layer] = [Rule("x", speed, "the car")]
    for tone, curve in enumerate(curves):
        # Each set stops where it reaches 0, so that the three do not overlap along the axis.
        near_set = np.convolve(curve, np.ones(3), "same") > 0
        layers.append(Line(across[near_set], curve[near_set], tone=tone))
    layers += [Label(TARGET + 13 * (i - 1), 1.15, name, i) for i, name in enumerate(SETS)]
    slow, right, fast = memberships(speed)
    readings = {"slow": slow, "right": right, "fast": fast, "throttle": fuzzy.defuzzify(rules)}
    low, high = TARGET - WIDTH.default, TARGET + WIDTH.default
    spoken = (
        f'Membership against speed, in straight lines. "Slow" is 1 up to {low:g} km/h, and falls '
        f'to 0 at {TARGET}. "About right" rises from 0 at {low:g} to 1 at {TARGET}, and falls to 0 '
        f'at {high:g}. "Fast" rises from 0 at {TARGET} to 1 at {high:g}, and stays there. The car '
        f"is at {speed}."
    )
    figures = {"sets": membership_plot(layers, spoken), "rules": rule_sheet(SETS, rules, sums)}
    return Result(
        figures, readings, [fuzzy.cruise_rules, fuzzy.defuzzify, fuzzy.ramp, fuzzy.triangle]
    )


@experiment(speed=SPEED, hill=Number("hill", 3, range(HILL + 1), unit="%"))
def joined(speed: int, hill: int) -> Result:
    right, steep = memberships(speed)[1], steepness(hill)
    values = {
        "about right": right,
        "steep": steep,
        "about right AND steep": fuzzy.fuzzy_and(right, steep),
        "about right OR steep": fuzzy.fuzzy_or(right, steep),
        "NOT steep": fuzzy.fuzzy_not(steep),
    }
    tones: list[Tone] = ["muted", "muted", 0, 0, 0]
    bars = Bars(
        "the degree of each condition", list(values), list(values.values()), tones, ".1f", 1
    )
    readings = dict(zip(("right", "steep", "both", "either", "flat"), values.values()))
    return Result({"table": bars}, readings, [fuzzy.fuzzy_and, fuzzy.fuzzy_or, fuzzy.fuzzy_not])


@experiment(speed=SPEED)
def mamdani(speed: int) -> Result:
    """The same three conditions, with a fuzzy set of throttles as each rule's output."""
    throttles, strengths = np.arange(101.0), memberships(speed)
    peaks = OUTPUT_PEAKS.values()
    sets = np.array([[fuzzy.triangle(z, p - 25, p, p + 25) for z in throttles] for p in peaks])
    combined = fuzzy.mamdani(strengths, sets)
    throttle = fuzzy.centroid(throttles, combined)
    layers: list[Layer] = [
        Line([p - 25, p, p + 25], [0, 1, 0], tone="muted", thin=True) for p in peaks
    ]
    layers += [Rule("x", throttle, "centroid"), Line(throttles, combined, "combined set", 0)]
    layers += [Label(peak, 1.15, name, "ink") for name, peak in OUTPUT_PEAKS.items()]
    plot = Plot(Axis("throttle, %", 0, 100), MEMBERSHIP, layers)
    readings = dict(zip(("slow", "right", "fast"), strengths))
    readings |= {"throttle": throttle, "height": combined.max()}
    return Result({"output": plot}, readings, [fuzzy.mamdani, fuzzy.centroid])
