"""Changing a sheet: what a player changes at will, and what waits for the game master."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.heroes import (
    Carry,
    ChangeHero,
    EditProposed,
    EditRuled,
    GearCarried,
    HeroChanged,
    RuleOnEdit,
    SheetKept,
)
from rollbook_events.one_ring.sheet import Sheet
from rollbook_events.rejection import Term
from rollbook_events.ring.sheet import PIECES
from rollbook_rules import Edits, Proposal, Turn, find_character
from rollbook_rules.one_ring import sheets
from rollbook_rules.one_ring.ratings import weapon_called
from rollbook_rules.one_ring.scores import change, noting_thresholds
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.ring.belongings import amended
from rollbook_rules.ring.company import active_hero
from rollbook_rules.ring.sheets import check_size
from rollbook_rules.table.chapters.edits import Fields, check_handover, differing

_WORDS = (
    *("name", "culture", "calling", "shadow_weakness", "flaws", "traits", "rewards"),
    *("notes", "inventory", "invoke", "knockback"),
)
_WORDS_OF_A_PART = ("name", "kind", "text", "carried")


class HeroEdits(Edits[Game]):
    def declare(self, game: str, noun: str) -> None:
        self.rule_on_command, self.ruled_event = RuleOnEdit, EditRuled
        self.records(SheetKept)

    def needs_consent(self, game: Game, hero: Hero) -> bool:
        return hero.has_rolled

    def checked(self, game: Game, hero: Hero, new: Sheet) -> Sheet:
        return sheets.checked(game.house_rules, structs.asdict(new), sheets.skills_named_by(new))

    def reworded(self, game: Game, old: Sheet, new: Sheet) -> Sheet:
        return _reworded_sheet(old, new)

    def record(
        self, game: Game, hero: Hero, name: str, player: str | None, sheet: Sheet, turn: Turn
    ) -> Iterator[Event]:
        """A hero who had all their Endurance, or all their Hope, still has."""
        fresh, hopeful = hero.endurance == hero.sheet.endurance, hero.hope == hero.sheet.hope
        yield from _replace_sheet(hero, player, sheet)
        if fresh:
            yield from change(hero, "endurance", sheet.endurance, "ruling")
        if hopeful:
            yield from change(hero, "hope", sheet.hope, "ruling")

    def unchanged(self, hero: Hero, turn: Turn, *, proposes: bool) -> Iterator[Event]:
        if not proposes:
            yield SheetKept(hero.id)

    def proposed(self, hero: Hero, was: Fields, wanted: Fields, turn: Turn) -> Event:
        return EditProposed(hero.id, was, wanted)

    def added_up(self, game: Game, hero: Hero, granted: Sheet, wanted: Sheet, turn: Turn) -> Any:
        active_hero(game, hero.id)
        adds_up = turn.corrected("proposals_add_up")
        return super().added_up(game, hero, granted, wanted, turn) if adds_up else wanted


chapter = HeroEdits("one_ring", noun="hero", added_in=3)


@chapter.rule
def change_hero(game: Game, command: ChangeHero, turn: Turn) -> Iterator[Event]:
    hero = find_character(game, command.hero)
    player = None if "player" in command.clear else command.player or hero.player
    wanted = sheets.changed_sheet(game.house_rules, hero.sheet, command)
    if turn.corrected("owned_sheets"):
        check_size(wanted, hero.sheet)
        return chapter.edit(game, hero, wanted, turn, player=player)
    check_handover(command.player, turn)
    return _replace_sheet(hero, player, wanted)


@chapter.rule
def rule_on_edit(game: Game, command: RuleOnEdit, turn: Turn) -> Iterator[Event]:
    return chapter.rule_on(game, command.hero, command.accept, turn)


def _replace_sheet(hero: Hero, player: str | None, sheet: Sheet) -> Iterator[Event]:
    changed = differing(hero.sheet, sheet) + (["player"] if player != hero.player else [])
    yield from noting_thresholds([HeroChanged(hero.id, player, sheet, tuple(changed))], hero)


def _reworded_sheet(old: Sheet, new: Sheet) -> Sheet:
    """`old` with the words of `new`, and with what `new` carries, but with its own numbers."""
    fields = {name: getattr(new, name) for name in _WORDS}
    fields |= {each: _reworded(getattr(old, each), getattr(new, each)) for each in PIECES.ids}
    for name in ("weapons", "weapon_skills", "abilities"):
        fields[name] = _reworded_list(getattr(old, name), getattr(new, name))
    fields["effects"] = _reworded_effects(old, new)
    return structs.replace(old, **fields)


def _reworded(old: Any, new: Any) -> Any:
    if old is None or new is None:
        return old
    words = {name: getattr(new, name) for name in _WORDS_OF_A_PART if hasattr(new, name)}
    # With no text, a called shot pierces. So to reword one is free, but not to add or drop one.
    if getattr(old, "called_shot", None) and new.called_shot:
        words["called_shot"] = new.called_shot
    if hasattr(new, "effects"):
        words["effects"] = _reworded_effects(old, new)
    return structs.replace(old, **words)


def _reworded_effects(old: Any, new: Any) -> Any:
    before, after = ([structs.replace(e, name=None) for e in each.effects] for each in (old, new))
    return new.effects if before == after else old.effects


def _reworded_list(old: Sequence[Any], new: Sequence[Any]) -> tuple[Any, ...]:
    left = {part.id: part for part in old}
    kept = [
        _reworded(left.pop(part.id), part) if part.id in left else part
        for part in new
        if part.id in left or _is_only_words(part)
    ]
    return (*kept, *(part for part in left.values() if not _is_only_words(part)))


def _is_only_words(part: Any) -> bool:
    return hasattr(part, "cost") and not (part.cost or part.effects)


@chapter.rule
def carry(game: Game, command: Carry, turn: Turn) -> Iterator[Event]:
    hero = find_character(game, command.hero)
    item = sheets.read_item(hero.sheet, command.item)
    gear = weapon_called(hero.sheet.weapons, item) or getattr(hero.sheet, item)
    if gear is None:
        raise against_rules("{hero} has no {item}", hero=hero.name, item=Term(item))
    if gear.carried != command.leave:
        yield SheetKept(hero.id)
    else:
        yield from noting_thresholds(
            [GearCarried(hero.id, item, not gear.carried, gear.name)], hero
        )


@chapter.effect
def hero_changed(game: Game, event: HeroChanged) -> None:
    hero, sheet = game.characters[event.hero], event.sheet
    named = max(0, len(sheet.flaws) - len(hero.sheet.flaws))
    hero.unnamed_flaws = max(0, hero.unnamed_flaws - named)
    hero.sheet, hero.name, hero.player = sheet, sheet.name, event.player
    hero.endurance, hero.hope = min(hero.endurance, sheet.endurance), min(hero.hope, sheet.hope)
    if sheet.helm is None:
        hero.helm_relief = None


@chapter.effect
def edit_settled(game: Game, event: EditProposed | EditRuled) -> None:
    game.forget(game.owed(Proposal, event.hero))
    if isinstance(event, EditProposed):
        game.pending.append(Proposal(character=event.hero, was=event.was, wanted=event.wanted))


@chapter.effect
def gear_carried(game: Game, event: GearCarried) -> None:
    hero = game.characters[event.hero]
    hero.sheet = amended(hero.sheet, event.item, carried=event.carried)
