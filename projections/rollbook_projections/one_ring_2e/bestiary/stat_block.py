"""An adversary in plain text, as books and notes lay one out. A line of dashes parts two."""

import re
from collections.abc import Mapping
from itertools import pairwise
from unicodedata import normalize

from rollbook_events import Terms, invalid
from rollbook_projections.one_ring_2e.bestiary.draft import LISTS, NUMBERS, Draft, number

_LABELS = Terms[str]("field", NUMBERS | LISTS)


def _any_of(labels: Mapping[str, list[str]]) -> str:
    spellings = [each for id, others in labels.items() for each in (id.replace("_", " "), *others)]
    either = "|".join(sorted(spellings, key=len, reverse=True))
    return either.replace(" ", r"\s+").replace("ó", "[oó]").replace("í", "[ií]")


_STAT = re.compile(rf"({_any_of(NUMBERS)})[\s:=|]*([-−+]? ?\d(?:[.,/]?\d)*d?|[-–—−])", re.I)
_LABEL = re.compile(_any_of(NUMBERS), re.I)
_HEADING = re.compile(
    rf"^({_any_of(LISTS)}) *(?::|$)|(?:(?<![a-z] )|(?-i:(?=[A-Z])))({_any_of(LISTS)}) *:",
    re.I | re.M,
)
"""In lower case after another word, as in `All attacks: …`, a label is part of a sentence."""
_WEAPON = r"(?:[^\d(),;:]|\b[12](?=-?[hHmM])|(?<!\d )\([^(),/]{1,20}\)){1,200}"
"""A name has no digit and no bracket, but for such as `2-handed axe` and `Sword (2h)`."""
_ATTACK = re.compile(
    rf"(?<![^\d(),;:])({_WEAPON}):? ?(\d+) ?d? ?\( ?(\d+) ?/ ?(\d+|[-–—]) ?([^()]*)\)"
)
_NOTHING = re.compile(r"(?i)\W*(?:(?:none|ningun[ao])\W*)?")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_MARKUP = re.compile(r"[*`]|^[#>• ]+|^- +(?=\D)", re.M)
_LONGEST_NAME = 5
"""In words. A longer sentence is part of what an ability does."""


def read(text: str) -> list[Draft]:
    text = _LIGATURE.sub(lambda found: normalize("NFKC", found[0]), normalize("NFC", text))
    text = text.replace("\u00ad", "")
    blocks = re.split(r"(?m)^-{3,}$", "\n".join(" ".join(e.split()) for e in text.splitlines()))
    blocks = [_with_columns_paired(_MARKUP.sub("", each)) for each in blocks if each.strip()]
    return [_read_block(each) for each in blocks] if any(map(_has_numbers, blocks)) else []


def _has_numbers(block: str) -> bool:
    return len(_STAT.findall(block)) >= 2


def _with_columns_paired(block: str) -> str:
    """A row of labels above a row of numbers becomes one label and number a line."""
    lines = [line for line in block.splitlines() if not re.fullmatch(r"[|: ]*(-{3,}[|: ]*)+", line)]
    for at, (heads, below) in enumerate(pairwise(list(lines))):
        labels, cells = _LABEL.findall(heads), below.replace("|", " ").split()
        if len(labels) > 1 and not _LABEL.sub("", heads).strip("| ") and len(cells) == len(labels):
            lines[at : at + 2] = "\n".join(map(" ".join, zip(labels, cells, strict=True))), ""
    return "\n".join(lines)


def _read_block(block: str) -> Draft:
    draft = Draft()
    top, *parts = _HEADING.split(block)
    _read_top(draft, top)
    for on_its_line, within_one, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if re.search(rf"(?i)(?:level|atributo)[\s:]*\d+\W*(?:{_any_of(NUMBERS)})", body):
            raise invalid("put a line of three dashes between one adversary and the next")
        is_attacks = _LABELS.find(" ".join((on_its_line or within_one).split())) == "weapons"
        if not _NOTHING.fullmatch(body):
            (read_attacks if is_attacks else read_abilities)(draft, body)
    return draft


def _read_top(draft: Draft, top: str) -> None:
    """The first line is the name. What follows it, down to the numbers, describes the adversary."""
    stats = [each for each in _STAT.finditer(top) if _is_a_word(top, each)]
    first = stats[0].start() if stats else len(top)
    name, *about = [line for line in top[:first].splitlines() if line.strip("| ")] or [""]
    name = re.sub(r"(?i)^(name|nombre) ?: ?", "", name).strip("| ,:;")
    if name:
        draft.set(
            "name",
            re.sub(r"(?<=[-'’]).", lambda m: m[0].lower(), name.title())
            if name.isupper()
            else name,
        )
    draft.notes += [line for line in about if line.casefold() != name.casefold()]
    features = re.split(r"[,;] ?", about[-1].casefold()) if about else []
    if {"large", "grande"} & {*features}:
        draft.set("large", True)
    ends = [each.start() for each in stats[1:]] + [len(top)]
    for stat, end in zip(stats, ends, strict=False):
        field = _LABELS.read(" ".join(stat[1].split()))
        draft.set(field, number(stat[2], field))
        read_attacks(draft, top[stat.end() : end])


def _is_a_word(text: str, stat: re.Match[str]) -> bool:
    """Copying from a PDF may run a label in capitals into the word before it."""
    return stat[1].isupper() or not text[stat.start() - 1 : stat.start()].isalpha()


def _leave_out(draft: Draft, text: str) -> None:
    if rest := " ".join(text.split()).strip(" |,;.·"):
        draft.leave_out(rest)


def read_attacks(draft: Draft, text: str) -> None:
    """Such as `Axe 3 (5/18), Short spear 2 (3/14, Pierce)`."""
    text, end = " ".join(text.split()), 0
    for found in _ATTACK.finditer(text):
        _leave_out(draft, text[end : found.start()])
        name, end = found[1].strip(" .-|"), found.end()
        cells = zip(("rank", "damage", "injury"), found.groups()[1:4], strict=True)
        numbers = {field: number(cell, field) for field, cell in cells}
        draft.add_weapon(name, re.split(r"[,;&]| and | y ", found[5]), numbers)
    _leave_out(draft, text[end:].strip(" -–—"))


def read_abilities(draft: Draft, text: str) -> None:
    """Each is a short name, a full stop or a colon, and what it does."""
    pieces = re.split(r"(?<=[.:])(\s+)", text.strip(" \n-–—"))
    sentences = [" ".join(each.split()) for each in pieces[::2]]
    found: list[list[str]] = []
    for at, (gap, sentence) in enumerate(zip(["\n", *pieces[1::2]], sentences, strict=True)):
        is_due = found and len(found[-1]) > 1 and at + 1 < len(sentences)
        if not found or (is_due and _is_a_name(sentence, starts_line="\n" in gap)):
            found.append([])
        found[-1].append(sentence)
    for name, *what in found:
        if len(name.split()) > _LONGEST_NAME:
            _leave_out(draft, " ".join([name, *what]))
        elif name:
            draft.add_ability(name.rstrip(".:"), " ".join(what), {})


def _is_a_name(sentence: str, *, starts_line: bool) -> bool:
    words = sentence.split()
    is_title = all(word.lstrip("(")[:1].isupper() for word in words if len(word) > 3)
    is_short = len(words) <= _LONGEST_NAME and not re.search(r"\d", sentence)
    return is_short and (starts_line or is_title)
