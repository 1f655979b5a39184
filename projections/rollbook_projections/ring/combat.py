"""What a view shows of a combat in either edition. Every `text` and `label` is worded."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from rollbook_events import Event
from rollbook_events.ring.combat_events import CombatBegan, CombatEnded, DamageRolled, FoeFell
from rollbook_projections import Badge, Die, RollShown, Row, Words
from rollbook_projections.ring.labels import Gauge, label
from rollbook_rules.ring.combat.board import UpNext, current_combat, victor
from rollbook_rules.ring.combat.engagement import heroes_on
from rollbook_rules.ring.company import ids
from rollbook_rules.ring.ventures import AnyRing, Foe

COMBAT_CUES: dict[str, Callable[[Event], bool]] = {
    "foe_falls": lambda event: isinstance(event, FoeFell) and not event.left,
    "combat_start": lambda event: isinstance(event, CombatBegan),
    "combat_end": lambda event: isinstance(event, CombatEnded),
}


class FighterView(Struct, frozen=True, kw_only=True):
    hero: str
    name: str
    stance: str
    stance_label: str
    next_stance: str | None
    engaged: list[str]
    knocked_back: bool
    acted: bool
    up: bool
    out: bool
    text: str


class FoeView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    engaged: tuple[str, ...]
    wounds: int
    acted: bool
    up: bool
    out: bool
    text: str
    endurance: Gauge | None
    hate: Gauge | None
    laid_conditions: list[str]
    badges: list[Badge]


class CombatView(Struct, frozen=True, kw_only=True):
    step: str
    round: int
    victor: str | None
    heroes: Sequence[FighterView]
    foes: Sequence[FoeView]
    text: str
    turn_text: str


class Board:
    """Gives the fields of the views above, for one reader. A foe's sheet is a game master's."""

    def __init__(self, game: AnyRing, up_next: UpNext, words: Words, sees_hidden: bool) -> None:
        self._game, self._combat = game, current_combat(game)
        self._words, self._sees_hidden = words, sees_hidden
        self._heroes_up = up_next[0]
        # Which foes have a volley to loose is on their sheets.
        self._foes_up = () if self._combat.step == "volleys" else up_next[1]

    def combat(self) -> dict[str, Any]:
        combat, words = self._combat, self._words
        fields = {"step": combat.step, "round": combat.round, "victor": victor(self._game, combat)}
        due = [hero.name for hero in self._heroes_up] + [foe.name for foe in self._foes_up]
        turn_text = words.say("whose_turn", names=due) if due else ""
        text = words.say("combat", volleys=combat.volleys, **fields)
        return fields | {"text": text, "turn_text": turn_text}

    def fighter(self, id: str) -> dict[str, Any]:
        hero, fighter = self._game.characters[id], self._combat.fighters[id]
        out = fighter.escaped or not hero.able
        state = "escaped" if fighter.escaped else "fallen" if out else hero.stance
        foes = [] if out else self._combat.foes_on(id)
        return {
            "hero": id,
            "name": hero.name,
            "stance": hero.stance,
            "stance_label": label(self._words, hero.stance),
            "next_stance": fighter.next_stance,
            "engaged": [foe.id for foe in foes],
            "knocked_back": fighter.knocked_back,
            "acted": bool(fighter.acted),
            "up": id in ids(self._heroes_up),
            "out": out,
            "text": self._words.say("fighter", state=state, foes=[foe.name for foe in foes]),
        }

    def foe(self, foe: Foe, badges: list[Badge], drive: str = "hate") -> dict[str, Any]:
        """`drive` is the term for its points."""
        heroes = heroes_on(self._game, foe)
        hidden = {
            "sheet": foe.sheet,
            "endurance": Gauge(foe.endurance, foe.sheet.endurance),
            "hate": Gauge(foe.hate, foe.sheet.drive),
        }
        seen = hidden if self._sees_hidden else dict.fromkeys(hidden)
        names, more = [hero.name for hero in heroes], [badge.label for badge in badges]
        return seen | {
            "id": foe.id,
            "name": foe.name,
            "engaged": ids(heroes),
            "wounds": foe.wounds,
            "acted": bool(foe.acted),
            "up": any(each is foe for each in self._foes_up),
            "out": foe.out,
            "text": self._words.say(
                "foe", out=foe.out, heroes=names, more=more, drive=drive, **seen
            ),
            "laid_conditions": foe.laid_conditions,
            "badges": badges,
        }


def damage_shown(event: DamageRolled, words: Words) -> RollShown:
    hero = event.hero if event.by == "company" else None
    return RollShown(
        who=words.name(hero) if hero else event.foe_name,
        what=words.label("damage"),
        dice=[Die(6, face) for face in event.faces],
        character=hero,
        total=sum(event.faces),
    )


def combat_rows(combat: CombatView) -> list[Row]:
    return [
        Row(combat.text, combat.turn_text),
        *(Row(hero.name, hero.text, marked=hero.up) for hero in combat.heroes),
        *(Row(f"{foe.name} ({foe.id})", foe.text, marked=foe.up) for foe in combat.foes),
    ]


def adversary_rows(game: AnyRing, words: Words, sees_hidden: bool) -> list[Row]:
    sheets = game.adversaries.items() if sees_hidden else ()
    return [Row(f"{each.name} ({id})", words.say("adversary", sheet=each)) for id, each in sheets]
