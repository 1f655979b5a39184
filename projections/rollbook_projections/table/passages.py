"""What the chronicle shows of each entry, in the form in which it is searched."""

from collections.abc import Iterator
from dataclasses import replace

from rollbook_events import Language
from rollbook_events.table.events import is_backstage
from rollbook_projections.table.chronicle import Line, Told, post_in, wording_of
from rollbook_projections.table.names import CampaignWords
from rollbook_projections.table.projection import Entry, Row, projection
from rollbook_projections.table.rich_text import Node, parse, text_of
from rollbook_projections.table.word_match import indexed


class Passage(Row):
    """An entry's note, and its sentences in each language."""

    note: str
    en: str
    es: str


def shown_in(told: Told) -> list[str]:
    """The texts of an entry that a search looks through: the same that `PASSAGES` keeps."""
    texts = [*_of_lines(told.lines), note_shown(told.note, told.rich), *told.descriptions.values()]
    return [text for text in texts if text]


def _of_lines(lines: list[Line]) -> Iterator[str]:
    """A roll that is drawn may have a label or a verdict that its sentence lacks."""
    for text, roll in ((line.text, line.roll) for line in lines):
        yield text
        drawn = (roll.who, roll.what, roll.verdict) if roll else ()
        yield from (each for each in drawn if each and each.casefold() not in text.casefold())


def note_shown(note: str | None, rich: list[Node] | None) -> str:
    return text_of(rich).strip() if rich else note or ""


@projection("passages", version=1, text=("note", "en", "es"))
def _passages(entry: Entry, game: object) -> Iterator[Passage]:
    def sentences(language: Language) -> str:
        words = CampaignWords(entry.system, entry.campaign, language)
        lines = [line for each in wording_of(entry.system, words, entry.record) for line in each]
        return indexed(" ".join(_of_lines(lines)), {language, entry.words.language}, words.named)

    if is_backstage(entry.events):
        return
    post = post_in(entry.record)
    rich = parse(entry.note) if entry.note and post and post.markdown else None
    told = " ".join([note_shown(entry.note, rich), *(post.descriptions.values() if post else ())])
    yield Passage(indexed(told, ("en", "es")), sentences("en"), sentences("es"))


PASSAGES = replace(_passages, listed=False)
