"""Labels that would change a roll in other dice rollers, such as `advantage` or `drop lowest`.

A label changes nothing here, so a formula that has one of these is refused.
"""

import re
from itertools import chain
from typing import NamedTuple

from rollbook_rules.table.pool_options import SIGN

_HIGH = r"high(?:est|er)?|best|top|mayor(?:es)?|mejor(?:es)?|(?:m[aá]s )?alt[oa]s?"
_LOW = r"low(?:est|er)?|worst|bottom|menor(?:es)?|peor(?:es)?|(?:m[aá]s )?baj[oa]s?"
_KEEP = r"keep(?:ing)?|take|pick|qu[eé]da\w*(?: con)?|(?:conserv|guard|tom|mant[eé]n|elig|eleg)\w*"
_DROP = r"drop(?:ping)?|discard|remove|ignore|(?:descart|quit|elimin|ignor)\w*|sin"
_FIGURES = {"one": 1, "uno": 1, "two": 2, "dos": 2, "three": 3, "tres": 3, "four": 4, "cuatro": 4}
_FIGURE = re.compile(rf"[0-9]{{1,3}}|\b(?:{'|'.join(_FIGURES)})\b")
_COUNT = rf"(?:{_FIGURE.pattern})"
_THE = r"[ _-]?(?:(?:the|el|los|la|las) )?"
_START, _END = r"^\W*", r"(?=\W*$)"

# Which dice are meant: `1s and 2s`, `on 9+`, `below 3`, `los unos`.
_FACE = re.compile(rf"([0-9]{{1,4}}|(?<![^\W\d])(?:{'|'.join(_FIGURES)}))(?:['\u2019]?e?s)?")
_IN_WORDS = {
    "<=": r"(?:or|o) (?:less|lower|below|under|menos)",
    ">=": r"\+|(?:or|o) (?:more|higher|better|above|over|m[aá]s)",
    "<": r"below|under|less than|menor(?:es)? (?:de|que)",
    ">": r"above|over|more than|mayor(?:es)? (?:de|que)",
}
_SIGN = "|".join([SIGN, *_IN_WORDS.values()])
_FACES = (
    rf"(?: (?:all|any|the|on|at|a|los|el|con|en))* ?(?!\+)(?:(?:{_SIGN}) ?)?{_FACE.pattern}"
    rf"(?:(?:,| and| or| &| y| o)(?: los)? {_FACE.pattern})*(?: ?(?:{_SIGN})(?! ?\d))?"
)
_REROLL = r"re-?roll\w*|relanz\w*|rep[ei]t\w*(?= los (?:\d|unos))"
_ONCE = r"(?: once| una vez)"


def _words(*spellings: str) -> str:
    """Left for `re` to compile at the first label, as that would slow every process's start."""
    return rf"(?:\b(?:with|w/|at|con) ?|(?<![^\W\d]))(?:{'|'.join(spellings)})(?!\w)"


def _selection(verb: str, end: str) -> str:
    """`keep highest`, `drop the 2 lowest`, `keep best 3`."""
    return rf"(?:{verb}){_THE}(?:{_COUNT} )?(?:dados? )?(?:{end})(?: ?{_COUNT})?(?: di(?:e|ce))?"


def _alone(end: str) -> str:
    """`highest`, `best 3`, `best of`; but not `best guess`."""
    return rf"{_START}{_THE}(?:{end})(?: ?{_COUNT}| (?:of|de)(?: {_COUNT})?|{_END})"


# What would do it here. `+` and `-` stand for one more die, of which the worst or the best goes.
_OPTIONS = {
    "-": _words(r"dis(?:ad|adv|advantaged?)?", r"desv(?:entaja)?"),
    "+": _words(r"adv(?:antaged?)?", r"ventaja"),
    "dh": _words(_selection(_DROP, _HIGH)),
    "dl": _words(_selection(_DROP, _LOW), rf"(?:drop|descarta\w*) ?(?:{_COUNT}|{_END})"),
    "kl": _words(_selection(_KEEP, _LOW), _alone(f"{_LOW}|l")),
    "kh": _words(
        _selection(_KEEP, _HIGH),
        _alone(f"{_HIGH}|h|b"),
        rf"(?:keep|conserva\w*) ?{_COUNT}",
        rf"{_START}keep{_END}",
    ),
    "!": _words(
        rf"(?:explod(?:e|es|ing)|explot(?:a|an|ar|ando)|open[ -]ended|acing)(?:{_FACES})?",
        rf"(?:{_START}|dados? )(?:explosiv(?:e|os?)|abiert[oa]s?|aces?|exp){_END}",
        rf"{_START}i?e",
    ),
    "ro": _words(rf"(?:{_REROLL})(?:{_ONCE}(?:{_FACES})?|{_FACES}{_ONCE})"),
    "r": _words(rf"(?:{_REROLL})(?:{_FACES})?"),
    "cs": _words(
        rf"(?:count(?:ing)? )?(?:successes|[eé]xitos)(?:{_FACES})?", rf"hits(?= ?{SIGN}){_FACES}"
    ),
}
_EXAMPLES = {"!": "2d20!", "ro": "2d6ro1", "r": "4d6r1", "cs": "5d10>=8"}

# What no option does, or what is arithmetic in words.
_OTHERS = _words(
    r"penetrating|compounding|twice|veces",
    rf"(?:plus|minus|times|divided by|multiplied by|m[aá]s|menos|por|entre) {_COUNT}",
    rf"(?:bonus|mod|modifier|repeat|rep[ei]t\w*|m[ií]n(?:imum|imo)|m[aá]x(?:imum|imo)):? {_COUNT}",
    rf"{_COUNT} times",
    rf"{_START}(?:plus|minus|m[aá]s|menos|i?r|r[roa]|c[sf]|xo)",
    rf"{_START}(?:[dfpt]|m[ia]) {_COUNT}",
    rf"{_START}(?:[adfpt]|hits|half|halved|doubled?|mitad|doble|min|max(?:imi[sz]ed?|imum)?){_END}",
)
_SIGNS = re.compile(r"[<>=≤≥] ?\d|[✖➕➖➗] ?\d|[-+*/] ?@|\] ?[-+*/]")
_STRAY_OPTION = re.compile(r"^ ?(?:\[[^\]]*] ?[\w!]|[kd][hl]\b)")  # `2d6[fire]r1`, `2d20+5 kh`


class Wish(NamedTuple):
    """`words` ask for an option. With no `option`, no formula does what they ask."""

    words: str
    option: str | None = None

    def spelled(self, size: int, sides: str) -> str | None:
        """A pool of `size` dice with the option, if the words say enough for that."""
        if self.option in ("+", "-"):
            kept = 1 if (size, sides) == (2, "20") else size
            end = "h" if self.option == "+" else "l"
            return f"{kept + 1}d{sides}k{end}{kept if kept > 1 else ''}"
        if self.option == "!":
            return f"{size}d{sides}!{self._comparison('>=') or ''}"
        if self.option == "cs":
            return (faces := self._comparison(">=")) and f"{size}d{sides}{faces}"
        if self.option in ("r", "ro"):
            return (faces := self._comparison("")) and f"{size}d{sides}{self.option}{faces}"
        figure = _FIGURE.search(re.sub(r" (?:of|de) .*", "", self.words))
        return f"{max(size, 2)}d{sides}{self.option}{_number(figure[0]) if figure else ''}"

    def example(self) -> str:
        return _EXAMPLES.get(self.option or "") or Wish("", self.option).spelled(2, "20") or ""

    def _comparison(self, usual_sign: str) -> str | None:
        """`>=9` for `on 9 or more`, and `<=2` for `1s and 2s`."""
        faces = sorted({_number(each) for each in _FACE.findall(self.words)})
        if not faces or faces[-1] - faces[0] >= len(faces):
            return None
        if len(faces) > 1:
            return f"<={faces[-1]}" if faces[0] == 1 else f">={faces[0]}"
        said = (sign for sign, words in _IN_WORDS.items() if re.search(words, self.words))
        return f"{next(chain(re.findall(SIGN, self.words), said), usual_sign)}{faces[0]}"


def _number(figure: str) -> int:
    return _FIGURES.get(figure) or int(figure)


def wish_in(label: str) -> Wish | None:
    """`label` is in lower case, with single spaces."""
    for option, pattern in _OPTIONS.items():
        if found := re.search(pattern, label):
            return Wish(found[0], option)
    found = re.search(_OTHERS, label) or _SIGNS.search(label) or _STRAY_OPTION.search(label)
    return Wish(label) if found else None
