"""Changing a sheet: a player changes its words at will, and its numbers by consent."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring_2e.heroes import ChangeHero
from rollbook_events.one_ring_2e.sheet import Sheet
from rollbook_events.one_ring_2e.terms import Score
from rollbook_rules import Chapter, Edits, Turn, find_character
from rollbook_rules.one_ring_2e import sheets
from rollbook_rules.one_ring_2e.scores import change, noting_thresholds
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.sheets import check_size

_WORDS = ("culture", "age", "traits", "shadow_path", "notes", "inventory", "text", "carried")
_UNDER_HOPE: tuple[Score, ...] = ("scars", "shadow")

chapter = Chapter[Game]()


class _Edits(Edits[Game]):
    def needs_consent(self, game: Game, hero: Hero, /) -> bool:
        return hero.has_rolled

    def checked(self, game: Game, hero: Hero, typed: Sheet, /) -> Sheet:
        sheet = sheets.checked(game.house_rules, typed)
        check_size(sheet, hero.sheet)
        sheets.check_load(game.house_rules, hero, sheet)
        return sheet

    def record(
        self, game: Game, hero: Hero, name: str, player: str | None, sheet: Sheet, turn: Turn, /
    ) -> Iterator[Event]:
        """Whoever had all their Endurance or Hope still has, and no score stays above its most."""
        fresh, hopeful = hero.endurance == hero.sheet.endurance, hero.hope == hero.sheet.hope
        edited = super().record(game, hero, name, player, sheet, turn)
        yield from noting_thresholds(game, edited, hero)
        yield from change(game, hero, "endurance", sheet.endurance if fresh else 0, "ruling")
        yield from change(game, hero, "hope", sheet.hope if hopeful else 0, "ruling")
        for score in _UNDER_HOPE:
            yield from change(game, hero, score, 0, "ruling")


EDITS = _Edits("one_ring_2e", words=_WORDS, noun="hero")


@chapter.rule
def change_hero(game: Game, command: ChangeHero, turn: Turn) -> Iterator[Event]:
    hero = find_character(game, command.hero)
    player = None if "player" in command.clear else command.player or hero.player
    yield from EDITS.edit(
        game, hero, sheets.changed_sheet(hero.sheet, command), turn, player=player
    )
