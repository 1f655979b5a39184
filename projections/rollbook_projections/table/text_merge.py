"""Joining two edits of one text, so that neither loses anything."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

_MOST_PAIRS = 1_000_000
"""Of lines to compare. Past this only the beginning and the end are matched, which is quick."""
_MOST_SENTENCES = 20
"""Of a line, to compare. The rest counts as one."""
_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?…]) ")


def merged(base: str, theirs: str, mine: str) -> str:
    """Where both changed the same sentence, both versions of its line are kept, theirs first."""
    if base in (theirs, mine):
        return mine if base == theirs else theirs
    texts = (
        each.replace("\r\n", "\n").split("\n") if each else [] for each in (base, theirs, mine)
    )
    return "\n".join(_joined(*texts))


def _joined(base: list[str], theirs: list[str], mine: list[str]) -> Iterator[str]:
    """Of the lines of a text, or the sentences of a line."""
    (their_kept, their_added), (my_kept, my_added) = _edit(base, theirs), _edit(base, mine)
    for at in range(len(base) + 1):
        first, second = their_added.get(at, []), my_added.get(at, [])
        if first == second:
            second = []
        is_replaced = (
            first and second and at < len(base) and not (at in their_kept or at in my_kept)
        )
        if is_replaced and (line := _one_line(base[at], first[0], second[0])):
            first, second = [line, *first[1:]], second[1:]
        yield from (*first, *second)
        if at in their_kept and at in my_kept:
            yield base[at]


def _one_line(*versions: str) -> str | None:
    """A paragraph with both edits, if each kept some of it and they changed different sentences."""
    base, theirs, mine = (_SENTENCE_END.split(each, _MOST_SENTENCES) for each in versions)
    (their_kept, _), (my_kept, _) = _edit(base, theirs), _edit(base, mine)
    is_apart = their_kept and my_kept and len(their_kept | my_kept) == len(base)
    return " ".join(_joined(base, theirs, mine)) if is_apart else None


def _edit(base: list[str], edited: list[str]) -> tuple[set[int], dict[int, list[str]]]:
    """The places of the lines that an edit kept, and the lines that it put before each place."""
    kept, added, done, taken = set[int](), {}, 0, 0
    for at, place, size in _matches(base, edited):
        added[done] = edited[taken:place]
        kept.update(range(at, at + size))
        done, taken = at + size, place + size
    added.setdefault(done, edited[taken:])
    return kept, added


def _matches(base: list[str], edited: list[str]) -> Iterator[tuple[int, int, int]]:
    head = _alike(base, edited)
    tail = _alike(base[head:][::-1], edited[head:][::-1])
    old, new = base[head : len(base) - tail], edited[head : len(edited) - tail]
    is_small = len(old) * len(new) <= _MOST_PAIRS
    middle = SequenceMatcher(None, old, new).get_matching_blocks() if is_small else []
    blocks = [
        (0, 0, head),
        *((head + at, head + place, size) for at, place, size in middle),
        (len(base) - tail, len(edited) - tail, tail),
    ]
    return (block for block in blocks if block[2])


def _alike(some: list[str], others: list[str]) -> int:
    """How many lines two texts begin with alike."""
    pairs = zip(some, others, strict=False)
    return next((at for at, (a, b) in enumerate(pairs) if a != b), min(len(some), len(others)))
