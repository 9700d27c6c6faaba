"""The glossary and search, as orders."""

from collections.abc import Sequence

from lab.course import finding
from lab.plain.talk import Order, Talk

MOST_HITS = 5


def finding_orders(talk: Talk, text: str = "") -> list[Order]:
    def tell(found: Sequence[finding.Entry], query: str) -> None:
        for entry in found[:MOST_HITS]:
            where = "" if entry.is_term else f" (lesson {entry.lesson})"
            talk.say(f"{entry.name}{where}: {entry.snippet(query)}")
        if not found:
            talk.say("Nothing found. Type g and a term, or / and some words.")

    def define(query: str) -> None:
        terms = finding.glossary(talk.course)
        tell(finding.search(terms, query) if query else finding.used_in(text, terms), query)

    def search(query: str) -> None:
        tell(finding.search(finding.entries(talk.course), query) if query else [], query)

    return [
        Order(["g"], "define a term", define, "[TERM]", False),
        Order(["/"], "search the lessons", search, "WORDS", False),
    ]
