"""Markdown as wrapped lines: paragraphs, lists, quoted formulas, tables and code."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from lab.ascii import name_keys, spelled_out
from lab.figures.lines import Lines, indented, stacked, widest, wrap
from lab.figures.table_words import table_sentences
from lab.figures.tables import UNBOUNDED, aligned
from lab.figures.theme import MONO, Theme, Tone
from lab.speech import aloud
from lab.text import printable

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
BEFORE_A_RELATION = re.compile(r"(?<=\S)(?= [=≈≤≥<>]=? )")
FORMULA_FENCE = "maths"
INDENTS = {"blockquote": 4, "bullet_list": 2, "ordered_list": 4}  # at most


def prose(source: str, width: int, theme: Theme) -> Lines:
    return list(_rendered(source, width, theme))


def phrase(source: str, theme: Theme) -> Text:
    """One run of text with bold, italics and code, not yet wrapped."""
    return _parsed_phrase(source, theme).copy()


@lru_cache(maxsize=256)
def _parsed_phrase(source: str, theme: Theme) -> Text:
    return _inline(SyntaxTreeNode(MARKDOWN.parseInline(_legible(source, theme))), theme)


def remark(symbol: str, source: str, tone: Tone, width: int, theme: Theme) -> Lines:
    """A paragraph that hangs from a coloured sign or word."""
    return list(_remark(symbol, source, tone, width, theme)) if source else []


@lru_cache(maxsize=32)  # a goal is laid out again after every key
def _remark(symbol: str, source: str, tone: Tone, width: int, theme: Theme) -> Lines:
    sign = Text.assemble((f"{symbol} ", theme.style(tone, True)))
    return wrap(phrase(source, theme), width, sign)


def bare(source: str) -> str:
    """A phrase as plain text, without its Markdown."""
    return phrase(source, MONO).plain


def formula_blocks(source: str) -> list[str]:
    tokens = MARKDOWN.parse(source)
    return [t.content for t in tokens if t.type == "fence" and t.info.strip() == FORMULA_FENCE]


@lru_cache(maxsize=256)
def least_width(source: str, theme: Theme) -> int:
    """The columns that its tables and code need. They cannot wrap, so in fewer they are cut."""
    blocks = _tree(_legible(source, theme)).children
    return max((_least_width(block, theme) for block in blocks), default=0)


def _least_width(node: SyntaxTreeNode, theme: Theme) -> int:
    if node.type == "fence" and node.info.strip() == FORMULA_FENCE:
        return 0
    if node.type in ("table", "fence", "code_block"):
        return widest(_block(node, UNBOUNDED, theme))
    inner = max((_least_width(child, theme) for child in node.children), default=0)
    return inner and inner + INDENTS.get(node.type, 0)


def split_remark(line: str) -> tuple[str, str]:
    """A line of a formula block, and what follows ` # ` on it."""
    formula, _, note = line.partition(" # ")
    return formula.rstrip(), note.strip()


def _legible(source: str, theme: Theme) -> str:
    return printable(name_keys(source) if theme.ascii or theme.spoken else source)


def respelled(text: str, theme: Theme) -> str:
    """Formulas in ASCII or in words, if the theme asks for that.

    It comes after parsing, since the `||` and `_` of a spelled formula are not Markdown.
    """
    if theme.ascii:
        return spelled_out(text)
    return aloud(text) if theme.spoken else text


@lru_cache(maxsize=256)
def _rendered(source: str, width: int, theme: Theme) -> Lines:
    return _block(_tree(_legible(source, theme)), width, theme)


@lru_cache(maxsize=16)
def _tree(source: str) -> SyntaxTreeNode:
    """Laying out one step measures its text, and then tries it at several widths."""
    return SyntaxTreeNode(MARKDOWN.parse(source))


def _block(node: SyntaxTreeNode, width: int, theme: Theme) -> Lines:
    match node.type:
        case "paragraph":
            return wrap(_inline(node, theme), width)
        case "heading":
            return wrap(Text(_inline(node, theme).plain, theme.style("accent", bold=True)), width)
        case "bullet_list" | "ordered_list":
            return _list(node, width, theme)
        case "blockquote" if not theme.spoken:
            rule = ("  ▎ ", theme.style("accent"))
            return [Text.assemble(rule, line) for line in _children(node, width - 4, theme)]
        case "fence" if node.info.strip() == FORMULA_FENCE:
            return _formulas(respelled(node.content, theme), width, theme)
        case "fence" if node.info.strip() == "python":
            from lab.figures.syntax import highlighted  # Pygments is slow to load

            code = spelled_out(node.content) if theme.ascii else node.content
            return indented(highlighted(code, theme), 2)
        case "fence" | "code_block":
            return indented(map(Text, respelled(node.content, theme).rstrip().splitlines()), 2)
        case "table":
            rows = [
                [_inline(cell, theme) for cell in row.children]
                for part in node.children
                for row in part.children
            ]
            if theme.spoken:
                header, *body = ([cell.plain for cell in row] for row in rows)
                return [x for row in table_sentences(header, body) for x in wrap(Text(row), width)]
            return indented(aligned(rows[0], rows[1:], width - 2, theme), 2)
    return _children(node, width, theme)


def _formulas(block: str, width: int, theme: Theme) -> Lines:
    """Each line as it was typed. The remarks line up at the right, or go below if they must."""
    pairs, room, lines = [*map(split_remark, block.rstrip().splitlines())], width - 2, []
    if theme.spoken:
        told = (
            f"{formula.strip()}; {note}" if note else formula.strip() for formula, note in pairs
        )
        return [line for each in told for line in wrap(Text(each), width)]
    column = max((cell_len(formula) for formula, note in pairs if note), default=0) + 3
    for formula, note in pairs:
        indent = formula[: len(formula) - len(formula.lstrip())]
        remark = Text(note, theme.style("muted"))
        if note and column + cell_len(note) <= room:
            lines.append(Text.assemble(set_cell_size(formula, column), remark))
        else:
            parts = _broken_at_relations(formula, indent, room)
            lines += map(Text, parts) if parts else wrap(Text(formula.lstrip()), room, indent)
            lines += wrap(remark, room, indent + "    ") if note else []
    return [Text.assemble(("▎ ", theme.style("accent")), line) for line in lines]


def _broken_at_relations(formula: str, indent: str, room: int) -> list[str]:
    """As in a textbook, a long formula goes on before an = or a ≤ that is outside all brackets.

    There are no lines if a part would have to be wrapped as well, since that only adds rows.
    """
    terms: list[str] = []
    for piece in BEFORE_A_RELATION.split(formula):
        if terms and sum(map(terms[-1].count, "([{")) > sum(map(terms[-1].count, ")]}")):
            terms[-1] += piece
        else:
            terms.append(piece)
    # It hangs under the first relation, if there is room for that.
    if cell_len(terms[0]) + max(map(cell_len, terms[1:]), default=0) <= room:
        hang = " " * cell_len(terms[0])
    else:
        hang = f"{indent} "
    lines = terms[:1]
    for term in terms[1:]:
        if cell_len(lines[-1] + term) <= room:
            lines[-1] += term
        else:
            lines.append(hang + term)
    return lines if max(map(cell_len, lines)) <= room else []


def _children(node: SyntaxTreeNode, width: int, theme: Theme) -> Lines:
    return stacked(*(_block(child, width, theme) for child in node.children))


def _list(node: SyntaxTreeNode, width: int, theme: Theme) -> Lines:
    lines = []
    for position, item in enumerate(node.children, 1):
        bullet = "• " if node.type == "bullet_list" else f"{position}. "
        for row, line in enumerate(_children(item, width - len(bullet), theme)):
            start = " " * len(bullet) if row else bullet
            lines.append(Text.assemble((start, theme.style("accent")), line))
    return lines


def _inline(node: SyntaxTreeNode, theme: Theme) -> Text:
    match node.type:
        case "text":
            return Text(respelled(node.content, theme))
        case "code_inline":
            return Text.assemble((respelled(node.content, theme), theme.style("warn", bold=True)))
        case "softbreak":
            return Text(" ")
        case "hardbreak":
            return Text("\n")
    text = Text.assemble(*(_inline(child, theme) for child in node.children))
    if node.type == "strong":
        text.stylize(theme.style("accent", bold=True))
    elif node.type == "em":
        text.stylize(Style(italic=True))
    return text
