"""A post's Markdown with the total of each roll where its brackets were."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from rollbook_projections.table.rich_text import Node, parse
from rollbook_rules.table.post_rolls import replace_rolls, rolls_in

# Unicode sets these characters aside for a program's own use. They keep a roll's place while the
# note is parsed, so that nothing in a formula is taken for markup.
_MARKS = "".join(map(chr, range(0xFDD0, 0xFDF0)))
_MARK = re.compile(f"([{_MARKS}])")


def with_results(note: str, first_wording: str, totals: Sequence[int]) -> list[Node] | None:
    """The tree of `note`. Brackets that the `first_wording` lacked were never rolled, and stay."""
    if not totals:
        return parse(note)
    rolled = dict(zip(_MARKS, zip(rolls_in(first_wording), totals, strict=False), strict=False))
    waiting = list(rolled)

    def mark_for(inside: str) -> str | None:
        if mark := next((mark for mark in waiting if rolled[mark][0] == inside), None):
            waiting.remove(mark)
        return mark

    tree = parse(replace_rolls(_MARK.sub("", note), mark_for))
    results = {mark: f"{typed.strip()} = {total}" for mark, (typed, total) in rolled.items()}
    return tree and [*_filled(tree, results)]


def _filled(nodes: list[Node], results: dict[str, str]) -> Iterator[Node]:
    for node in nodes:
        pieces = list(filter(None, _MARK.split(node.text or "")))
        if node.kind == "text":
            for piece in pieces:
                is_roll = piece in results
                yield Node("code", results[piece]) if is_roll else structs.replace(node, text=piece)
        else:
            text = node.text and "".join(results.get(piece, piece) for piece in pieces)
            yield structs.replace(node, text=text, children=[*_filled(node.children, results)])
