"""The combat, as the company view shows it. Every `text` and `label` is worded."""

from msgspec import Struct

from rollbook_events.one_ring.combat_events import Adversary
from rollbook_projections import Badge, Words
from rollbook_projections.ring.labels import Gauge, label, own_badges
from rollbook_rules.one_ring.abilities import in_use
from rollbook_rules.one_ring.combat import engagement, field, rounds
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.ring.company import ids


class FighterView(Struct, frozen=True, kw_only=True):
    """A hero in the combat. `engaged` are foes' ids, and `up` says that the hero may act now."""

    hero: str
    name: str
    stance: str
    stance_label: str
    next_stance: str | None
    engaged: list[str]
    protects: str | None
    knocked_back: bool
    acted: bool
    up: bool
    out: bool
    text: str
    disarmed: bool


class FoeView(Struct, frozen=True, kw_only=True):
    """One of the enemy. `endurance`, `hate` and `sheet` are null but for game masters."""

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
    sheet: Adversary | None
    disarmed: bool
    laid_conditions: list[str]
    badges: list[Badge]


class CombatView(Struct, frozen=True, kw_only=True):
    """`step` is `approach`, `volleys` or `rounds`. Sides are `company` and `enemy`."""

    step: str
    round: int
    initiative: str | None
    victor: str | None
    heroes: list[FighterView]
    foes: list[FoeView]
    text: str
    turn_text: str


def combat_view(game: Game, combat: Combat, words: Words, sees_hidden: bool) -> CombatView:
    heroes_up, foes_up = field.up_next(game, combat)
    if combat.step == "volleys":
        foes_up = []  # Which of them can shoot is on their sheets.
    victor = rounds.victor(game, combat)
    due = [hero.name for hero in heroes_up] + [foe.name for foe in foes_up]
    return CombatView(
        step=combat.step,
        round=combat.round,
        initiative=combat.initiative,
        victor=victor,
        heroes=[
            _fighter(combat, game.characters[hero], words, up=hero in ids(heroes_up))
            for hero in combat.fighters
        ],
        foes=[
            _foe(game, foe, words, sees_hidden, up=foe in foes_up) for foe in combat.foes.values()
        ],
        text=words.say("combat", step=combat.step, round=combat.round, victor=victor),
        turn_text=words.say("whose_turn", names=due) if due else "",
    )


def _fighter(combat: Combat, hero: Hero, words: Words, *, up: bool) -> FighterView:
    fighter, foes = combat.fighters[hero.id], combat.foes_on(hero.id)
    out = fighter.escaped or not is_able(hero)
    state = "escaped" if fighter.escaped else "fallen" if out else hero.stance
    return FighterView(
        hero=hero.id,
        name=hero.name,
        stance=hero.stance,
        stance_label=label(words, hero.stance),
        next_stance=fighter.next_stance,
        engaged=[] if out else [foe.id for foe in foes],
        protects=fighter.protects,
        knocked_back=fighter.knocked_back,
        acted=bool(fighter.acted),
        up=up,
        out=out,
        text=words.say("fighter", state=state, foes=[] if out else [foe.name for foe in foes]),
        disarmed=fighter.disarmed,
    )


def _foe(game: Game, foe: Foe, words: Words, sees_hidden: bool, *, up: bool) -> FoeView:
    heroes = engagement.heroes_on(game, foe)
    endurance = Gauge(foe.endurance, foe.sheet.endurance) if sees_hidden else None
    hate = Gauge(foe.hate, foe.sheet.hate) if sees_hidden else None
    names = [hero.name for hero in heroes]
    states = [state for state in ("disarmed", "shield_broken", "exposed") if getattr(foe, state)]
    badges = [Badge(state, label(words, state), "warning") for state in states]
    badges += own_badges(foe.laid_conditions, in_use(foe) if sees_hidden else {})
    more = [badge.label for badge in badges]
    return FoeView(
        id=foe.id,
        name=foe.name,
        engaged=ids(heroes),
        wounds=foe.wounds,
        acted=bool(foe.acted),
        up=up,
        out=foe.out,
        text=words.say("foe", out=foe.out, heroes=names, endurance=endurance, hate=hate, more=more),
        endurance=endurance,
        hate=hate,
        sheet=foe.sheet if sees_hidden else None,
        disarmed=foe.disarmed,
        laid_conditions=foe.laid_conditions,
        badges=badges,
    )
