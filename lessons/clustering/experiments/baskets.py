"""Synthetic pizza orders, with two built-in dependencies for association rules to find."""

from numpy.random import RandomState

from lab.experiments.controls import Choice, Number, Toggle
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.bars import Bars
from lab.figures.tables import Sheet
from lab.figures.theme import Tone
from lab.ml.association import (
    AssociationRule,
    Basket,
    association_rules,
    frequent_sets,
    measure_rule,
    support,
)

ORDERS = 400
# The chance of each item, whatever else is in the order.
CHANCES = {"pizza": 0.85, "cola": 0.4, "wings": 0.2, "salad": 0.2, "cake": 0.1}
CHANCES |= {"olives": 0.02, "tea": 0.02, "soup": 0.02}
# An item, what it depends on, and its chance with and without that.
DEPENDENCIES = (("dip", "wings", 0.7, 0.05), ("chips", "salad", 0.08, 0.45))
ITEMS = ("wings", "salad", "cola", "pizza", "dip", "chips")
RULES_SHOWN = 6


@memo
def orders() -> list[Basket]:
    rng, baskets = RandomState(0), list[Basket]()
    while len(baskets) < ORDERS:
        items = {item for item, chance in CHANCES.items() if rng.rand() < chance}
        for item, cause, together, alone in DEPENDENCIES:
            if rng.rand() < (together if cause in items else alone):
                items.add(item)
        if items:
            baskets.append(frozenset(items))
    return baskets


@experiment(
    given=Choice("if", "wings", ITEMS),
    then=lambda s: Choice(
        "then",
        "wings" if s["given"] == "dip" else "dip",
        [item for item in ITEMS if item != s["given"]],
    ),
    others=Toggle("other items", False),
)
def one_rule(given: str, then: str, others: bool) -> Result:
    rule, usual = measure_rule(orders(), {given}, then), support(orders(), {then})
    holders, both = round(ORDERS * support(orders(), {given})), round(ORDERS * rule.support)
    labels = ["all orders", f"with {given}", f"with {given} and {then}"]
    counts = [ORDERS, holders, both]
    items = [given, *(item for item in ITEMS if others and item not in (given, then))]
    groups = [*(f"orders with {item:<5}" for item in items), "all orders"]
    shares = [*(measure_rule(orders(), {item}, then).confidence for item in items), usual]
    tones: list[Tone] = [*(0 for _ in items), "muted"]
    figures = {
        "counts": Bars("Synthetic orders", [f"{name:<20}" for name in labels], counts),
        "shares": Bars(f"Fraction with {then}", groups, shares, tones, ".1%", 1),
    }
    readings = {
        "orders": ORDERS,
        "holders": holders,
        "both": both,
        "usual": usual,
        "support": rule.support,
        "confidence": rule.confidence,
        "lift": rule.lift,
    }
    return Result(figures, readings, [support, measure_rule])


@memo
def mined(min_support: float) -> list[AssociationRule]:
    return association_rules(orders(), min_support, most_items=2)


def format_rule(rule: AssociationRule) -> str:
    return f"{', '.join(sorted(rule.given))} → {rule.then}"


@experiment(
    rank_by=Choice("rank by", "confidence", ("confidence", "lift")),
    min_support=Number("minimum support", 0.0025, (0.0025, 0.005, 0.01, 0.02, 0.05, 0.2), ".2%"),
)
def mine(rank_by: str, min_support: float) -> Result:
    # Rounded, so that a rule and its reverse tie on lift on every processor.
    rules = sorted(mined(min_support), key=lambda rule: -round(getattr(rule, rank_by), 9))
    rows = [
        [format_rule(r), f"{ORDERS * r.support:.0f}", f"{r.confidence:.0%}", f"{r.lift:.2f}"]
        for r in rules[:RULES_SHOWN]
    ]
    sheet = Sheet(["rule", "orders", "confidence", "lift"], rows, title=f"{len(rules)} rules found")
    top = rules[0]
    readings = {"top": format_rule(top), "lift": top.lift, "seen": round(ORDERS * top.support)}
    return Result({"rules": sheet}, readings, [frequent_sets, association_rules, measure_rule])
