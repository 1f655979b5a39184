"""Reading a formula as people type it, such as `(2d20kh + 5) x 2 sneaking past`."""

import re
import unicodedata
from collections.abc import Mapping

from rollbook_events import Rejection, invalid
from rollbook_events.vocabulary import plain
from rollbook_rules.table.labels import Wish, wish_in
from rollbook_rules.table.pool_options import EARLY_OPTION, OPTION, SIGN, check_options, with_option
from rollbook_rules.table.pools import MAX_SIDES, Pool
from rollbook_rules.table.steps import Labels, Step, check_total, evaluate

MAX_LENGTH = 1000
MAX_BRACKETS = 16

_SIGNS = {"\N{MINUS SIGN}": "-", "\N{MULTIPLICATION SIGN}": "*", "\N{DIVISION SIGN}": "/"}
_CLOSING = {"(": re.compile(r" ?\)"), "[": re.compile(r" ?]")}

_PREFIX = re.compile(r"^[\s\ufeff\u200b]*/r(?:oll)?(?:\s+|(?=[0-9(]))", re.IGNORECASE)
_BEFORE_HASH = re.compile(r"(?:\[[^\[\]]*]|[^#])*")
_DICE = re.compile(r"d[0-9%]|(?<![^\W\dx])df")

# Only the first pool may be written `2 d6`: in `d20+5 d6` the 5 is no count.
_POOL = re.compile(r" ?(?P<size>^[0-9]+ |[0-9]*)d(?P<sides>[0-9]+|%|f)")
_NUMBER = re.compile(r" ?([0-9]{1,9})(?![0-9])")
_SUM = re.compile(r" ?([+-])")
# An x that begins a word, as in `d6 xp`, does not multiply; that of `2xd6` does.
_PRODUCT = re.compile(r" ?([*/]|x(?![^\W\dd]|d[^0-9%f]))")
_OPENING = re.compile(r" ?([(\[])")

_NAME = re.compile(r" ?@(\w+(?:-\w+)*)")
# What a sheet's number may follow, as in `1d@size`, `d100<=@spot` and `kh(@rank+1)`.
_NAMED = r"(?=@|\([-+*/( 0-9]*@)"
_BEFORE_SIDES = re.compile(rf" ?[0-9]*d{_NAMED}")
_BEFORE_OPERAND = re.compile(rf"(?:(?:cs|ro?|!)? ?{SIGN} ?|cs|ro?|k[hl]?|d[hl]|min|max){_NAMED}")
_AFTER_A_COUNT = re.compile(r"(?<=\))(?=d[0-9%f@(])")

# A label begins with a letter or an emoji, perhaps after a colon, a bracket or a quote.
_LABEL = re.compile(r"""(?: |(?=[:,(\[]))[:,]? ?[(\["'“«¡¿]?(?:[^\W\d_]|[\u2600-\U0001faff]).*""")
# That of a term has a letter, an emoji or a `#` between its square brackets.
_TERM_LABEL = re.compile(
    r" ?\[(?=[^\[\]]*?(?:[^\W\d_]|[#\u2600-\U0001faff]))[^\[\]]*](?= ?[-+*/x)\]]| [^\W\d]|$)"
)
# An unknown option (`f1`, `rr<2`), more dice (`d6`), or more arithmetic (`+1`, `x2`).
_LIKE_NOTATION = re.compile(r"^\W*[^\W\d]{1,3}[<>=]*\d|\b\d*d(?:\d|%|f\b)|(?:[-+*/]|\bx) ?\(?\d")
# Some rollers begin a label with ` ! `, and read `+d20` and `-d20` as advantage and disadvantage.
_TWO_WAYS = re.compile(r" ! (?=[^\W\d]{3})(?!min|max|[kd][hl])|^[+-]d(?:20|%)(?!\d)")
_BY_DIGITS = ("66", "666")


def parse(
    formula: str, numbers: Mapping[str, int] | None = None, *, wary: bool = True
) -> tuple[list[Step], Labels]:
    """Whatever follows the formula must be a label, since nothing may be dropped unread.

    `@str` stands for `numbers["str"]`. Before revision 3 of the shared rules it was not `wary` of
    what other rollers read otherwise, and knew neither comparisons nor labels on terms.
    """
    if len(formula) > MAX_LENGTH:
        raise Rejection("too_large", "a formula may have {limit} characters", limit=MAX_LENGTH)
    parser = _Parser(formula, numbers, wary)
    return parser.steps(), parser.labels()


def read_number(arithmetic: str, numbers: Mapping[str, int] | None = None) -> int:
    """What a formula with no dice comes to, such as `@spot/5+1`."""
    return _Parser(arithmetic, numbers, wary=True).number()


def without_prefix(formula: str) -> str:
    """`1d20` for `/r 1d20`, as it is typed in a chat."""
    return _PREFIX.sub("", formula)


def mentions_dice(text: str) -> bool:
    """True of every formula, and of a mistyped one, which deserves to be told its mistake."""
    return bool(_DICE.search(plain_notation(text)))


def plain_notation(text: str) -> str:
    """In lower case, and with the keyboard's characters."""
    return "".join(map(_plain, text))


def _plain(letter: str) -> str:
    """The keyboard's character for a pasted one. A superscript or a fraction is no digit."""
    category = unicodedata.category(letter)
    if category == "Pd":
        return "-"
    if category in ("Cf", "No"):
        return "" if category == "Cf" else "?"
    return _SIGNS.get(letter) or unicodedata.normalize("NFKC", letter)[:1].lower()


class _Parser:
    def __init__(self, formula: str, numbers: Mapping[str, int] | None, wary: bool) -> None:
        self._formula = formula
        self._numbers = numbers
        self._wary = wary
        text = plain_notation(formula)
        text = _BEFORE_HASH.findall(text)[0] if wary else text.partition("#")[0]
        self._text = " ".join(text.split())
        self._at = 0
        self._steps: list[Step] = []
        self._pools: list[re.Match[str]] = []
        self._labels: list[tuple[str, int]] = []  # Each with the pool that it would be about.
        self._of_terms: dict[int, str] = {}

    def steps(self) -> list[Step]:
        self._sum(0)
        rest = self._text[self._at :]
        if not self._pools:
            raise self._unreadable()
        self._labels.append((rest, 0))
        if self._wary:
            self._check_one_meaning()
            for label, pool in self._labels:
                self._check_no_wish(unicodedata.normalize("NFC", label), self._pools[pool])
        if rest and not _LABEL.fullmatch(rest):
            raise self._unreadable()
        for label, _ in self._labels:
            if _LIKE_NOTATION.search(label):
                raise _no_label(label)
        return self._steps

    def labels(self) -> Labels:
        """Those that `steps` came upon."""
        comment = self._formula[len(_BEFORE_HASH.findall(self._formula)[0]) :]
        whole = f"{self._as_typed(self._text[self._at :].lstrip(' :,'))} {comment}"
        return Labels(self._of_terms, " ".join(whole.split()))

    def _as_typed(self, words: str) -> str:
        """With the capitals that reading took off."""
        at = self._formula.lower().rfind(words)
        return self._formula[at : at + len(words)] if at >= 0 else words

    def number(self) -> int:
        self._sum(0)
        if self._at < len(self._text):
            raise self._unreadable()
        return self._constant(0)

    def _check_one_meaning(self) -> None:
        if found := _TWO_WAYS.search(self._text[: self._at + 4]):
            if found[0].startswith(" "):
                raise invalid("type 2d6! for dice that explode, or put # before a label")
            raise invalid("type 2d20kh for advantage, 2d20kl for disadvantage, or d20 for one die")

    def _check_no_wish(self, label: str, pool: re.Match[str]) -> None:
        if (wish := wish_in(label)) is None:
            return
        if wish.option is None:
            raise _no_label(label)
        raise invalid(
            "'{words}' would not change the roll; type {spelling}, or put # before a label",
            words=wish.words.strip(" ([:,")[:80],
            spelling=self._respelled(wish, label, pool)[:80],
        )

    def _respelled(self, wish: Wish, label: str, pool: re.Match[str]) -> str:
        """What was typed, with the option on the pool; or else an example."""
        spelled = wish.spelled(int(pool["size"] or 1), pool["sides"])
        if spelled is None:
            return wish.example()
        left = re.sub(
            r" ?[(\[]\W*[)\]]|^\W*$|[ ,:]+(?=[)\]]|$)", "", label.replace(wish.words, "", 1)
        )
        after = unicodedata.normalize("NFC", self._text[pool.end() :]).replace(label, left, 1)
        if wish.option == "!":
            after = re.sub(f"^(?={SIGN})", "cs", after)  # Or it would say which dice explode.
        whole = f"{self._text[: pool.start('size')]}{spelled}{after}"
        try:
            _Parser(whole, self._numbers, wary=True)._sum(0)
        except Rejection:
            return wish.example()
        return " ".join(whole.split())

    def _sum(self, depth: int) -> None:
        self._product(depth)
        while sign := self._take(_SUM):
            self._product(depth)
            self._steps.append(sign[1])

    def _product(self, depth: int) -> None:
        self._factor(depth)
        while sign := self._take(_PRODUCT):
            self._factor(depth)
            self._steps.append(sign[1].replace("x", "*"))

    def _factor(self, depth: int) -> None:
        sign = self._take(_SUM)
        if not self._pool(depth):
            first = len(self._steps)
            self._operand(depth)
            is_count = self._wary and self._take(_AFTER_A_COUNT)
            if is_count and not self._pool(depth, self._constant(first)):
                raise self._unreadable()
        if sign and sign[1] == "-":
            self._steps += [-1, "*"]
        if self._wary and (label := self._take(_TERM_LABEL)):
            self._of_terms[len(self._steps) - 1] = self._as_typed(label[0].strip())
            words = label[0].partition("#")[0]
            if len(words.strip(" []")) > 1:  # In `d6[a]+d6[b]`, no letter is short for an option.
                self._labels.append((words, len(self._pools) - 1))

    def _operand(self, depth: int) -> None:
        if number := self._take(_NUMBER):
            self._steps.append(int(number[1]))
        elif name := _NAME.match(self._text, self._at):
            self._steps.append(self._look_up(name))
        elif (opening := self._take(_OPENING)) and depth < MAX_BRACKETS:
            self._sum(depth + 1)
            if not self._take(_CLOSING[opening[1]]):
                raise self._unreadable()
        else:
            raise self._unreadable()

    def _look_up(self, found: re.Match[str]) -> int:
        """The longest name that exists, since `@hit-points-1` has both a hyphen and a minus."""
        if not self._numbers:
            raise invalid(
                "'@{name}' names a number on a sheet, and here is none", name=found[1][:64]
            )
        parts = found[1].split("-")
        names = ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]
        loosely = {plain(name): number for name, number in self._numbers.items()}
        for known, spelled in ((self._numbers, str), (loosely, plain)):
            for name in names:
                if (number := known.get(spelled(name))) is not None:
                    self._at = found.start(1) + len(name)
                    return number
        raise invalid(
            "the sheet has no '@{name}'; choose from {all}",
            name=re.sub(r"-\d.*", "", found[1])[:64],
            all=", ".join(f"@{name}" for name in self._numbers),
        )

    def _constant(self, first: int) -> int:
        """Takes back the steps from `first` on, which may roll nothing, and gives their value."""
        steps, self._steps = self._steps[first:], self._steps[:first]
        self._of_terms = {at: label for at, label in self._of_terms.items() if at < first}
        if any(isinstance(step, Pool) for step in steps):
            raise self._unreadable()
        check_total(steps)
        return evaluate(steps, ())

    def _fill_in(self, before: re.Pattern[str], depth: int, *, has_zero: bool = False) -> None:
        """Writes a sheet's number into the text, where a pool's own patterns expect digits."""
        start, first = self._at, len(self._steps)
        if lead := self._take(before):
            self._operand(depth)
            number, rest = self._constant(first), self._text[self._at :]
            if rest[:1].isdigit():
                raise self._unreadable()
            self._text = f"{self._text[: lead.end()]}{number if has_zero else max(number, 0)}{rest}"
            self._at = start

    def _pool(self, depth: int, count: int | None = None) -> bool:
        """Reads a pool, if one comes next. `count` is what brackets before it came to."""
        self._fill_in(_BEFORE_SIDES, depth)
        if found := self._take(_POOL):
            size = int(found["size"] or 1) if count is None else count
            pool = self._with_options(size, found["sides"], depth)._replace(
                varies=count is not None
            )
            check_options(pool)
            self._steps.append(pool)
            self._pools.append(found)
        return bool(found)

    def _with_options(self, size: int, sides: str, depth: int) -> Pool:
        if sides in _BY_DIGITS and self._wary:
            if self._take(OPTION):
                raise invalid("a d{sides} is read digit by digit, and takes no option", sides=sides)
            return Pool(size, 6, digits=len(sides))
        pool = (
            Pool(size, 3, offset=-2) if sides == "f" else Pool(size, int(sides.replace("%", "100")))
        )
        if not 2 <= pool.sides <= MAX_SIDES:
            raise invalid("a die in a formula has 2 to {limit} sides", limit=MAX_SIDES)
        while option := self._option(pool, depth):
            if (changed := with_option(pool, option)) is None:
                raise self._unreadable()
            pool = changed
        if pool.least is not None and pool.most is not None and pool.least > pool.most:
            raise self._unreadable()
        return pool

    def _option(self, pool: Pool, depth: int) -> re.Match[str] | None:
        if not self._wary:
            return self._take(EARLY_OPTION)
        self._fill_in(_BEFORE_OPERAND, depth, has_zero=bool(pool.offset))
        return self._take(OPTION)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _unreadable(self) -> Rejection:
        return invalid("'{formula}' is not a formula such as 2d6+1", formula=self._formula[:80])


def _no_label(words: str) -> Rejection:
    return invalid(
        "'{words}' was not understood; if it is only a label, put # before it",
        words=words.strip()[:80],
    )
