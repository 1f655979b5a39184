"""A hit lands: knockback, the protection roll, and the helm.

With the server's dice a protection roll is made at once. With the table's it is owed, since
whoever rolled the attack neither rolls it nor knows how many dice it takes.
"""

from collections.abc import Iterator

from rollbook_events import Event, against_rules
from rollbook_events.one_ring.combat import DropHelm
from rollbook_events.one_ring.combat_events import (
    BlowLanded,
    FoePierced,
    FoeRolled,
    FoeSpared,
    HelmDropped,
    Hit,
)
from rollbook_events.one_ring.heroes import ScoreChanged
from rollbook_events.one_ring.purposes import Protection
from rollbook_events.one_ring.rolls import ChoiceDeclined, ChoiceOffered, RollCalled
from rollbook_events.one_ring.terms import Affliction
from rollbook_events.rejection import Term
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring import rolls
from rollbook_rules.one_ring.combat import called_shots, foe_rolls
from rollbook_rules.one_ring.conditions import is_able
from rollbook_rules.one_ring.debts import FoeProtection, KnockbackOffer
from rollbook_rules.one_ring.ratings import helm_on
from rollbook_rules.one_ring.rolls import Result, follows
from rollbook_rules.one_ring.scores import noting_thresholds
from rollbook_rules.one_ring.state import Game, Hero
from rollbook_rules.one_ring.ventures import Combat, Foe
from rollbook_rules.one_ring.wounds import suffer_blow
from rollbook_rules.ring.combat.bestiary import harm
from rollbook_rules.ring.combat.board import current_combat, fighting_hero

HELM_RELIEF = 3

chapter = Chapter[Game]()


def land_next(game: Game, combat: Combat, turn: Turn) -> Iterator[Event]:
    blow = combat.blows[0]
    if blow.by == "company":
        yield from _land_on_foe(game, combat.foes[blow.foe], blow, turn)
        return
    hero = game.characters[blow.hero]
    halved = (blow.damage + game.house_rules.knockback_rounds_up) // 2
    can_give_ground = is_able(hero) and not combat.fighters[hero.id].knocked_back
    if hero.sheet.knockback == "never" or halved == blow.damage or not can_give_ground:
        yield from _land_on_hero(game, hero, None, turn)
    elif hero.sheet.knockback == "always":
        yield from _land_on_hero(game, hero, halved, turn)
    else:
        yield ChoiceOffered(hero.id, "knockback", halved)


def answer_knockback(
    game: Game, offer: KnockbackOffer, accept: bool, turn: Turn
) -> Iterator[Event]:
    if not accept:
        yield ChoiceDeclined(offer.character, "knockback")
    hero = game.characters[offer.character]
    yield from _land_on_hero(game, hero, offer.halved if accept else None, turn)


def _land_on_hero(game: Game, hero: Hero, halved: int | None, turn: Turn) -> Iterator[Event]:
    blow = current_combat(game).blows[0]
    damage = blow.damage if halved is None else halved
    yield BlowLanded(hero.id, knocked_back=halved is not None)
    if not hero.active:
        return
    yield from called_shots.hamper(game, blow)
    stakes = Protection(damage, poisons=blow.called_effect == "poison")
    if blow.injury is None:
        yield from suffer_blow(hero, damage, _harms(stakes, wounds=False), turn)
    elif _is_owed(blow, turn) and is_able(hero):
        yield RollCalled((hero.id,), "protection", blow.injury, stakes)
    else:
        yield from rolls.make(
            game, rolls.attempt(game, hero, "protection", blow.injury, stakes), turn
        )


def _is_owed(blow: Hit, turn: Turn) -> bool:
    return blow.table_dice or turn.dice.source == "table"


def _harms(stakes: Protection, *, wounds: bool) -> list[Affliction]:
    dealt: dict[Affliction, bool] = {"wounded": wounds, "poisoned": stakes.poisons}
    return [harm for harm, is_dealt in dealt.items() if is_dealt]


@follows.register
def protection_tested(
    purpose: Protection, game: Game, result: Result, turn: Turn
) -> Iterator[Event]:
    yield from suffer_blow(result.hero, purpose.damage, _harms(purpose, wounds=result.failed), turn)


def _land_on_foe(game: Game, foe: Foe, blow: Hit, turn: Turn) -> Iterator[Event]:
    yield BlowLanded(blow.hero)
    # Poison counts as a wound, and one blow deals no more than one.
    poisons = blow.called_effect == "poison"
    if not foe.out:
        yield from harm(game, foe, endurance=-blow.damage, wounds=int(poisons))
    if foe.out:
        return
    yield from called_shots.hamper(game, blow)
    if blow.injury is not None and not poisons:
        yield FoePierced(foe.id, foe.name, blow.injury)
        if not _is_owed(blow, turn):
            yield from foe_rolls.test_protection(game, foe, blow.injury, turn)


@chapter.rule
def drop_helm(game: Game, command: DropHelm, turn: Turn) -> Iterator[Event]:
    hero = fighting_hero(game, command.hero)
    if helm_on(hero) is None:
        raise against_rules("{hero} has no {item}", hero=hero.name, item=Term("helm"))
    yield from noting_thresholds([HelmDropped(hero.id, HELM_RELIEF)], hero)


@chapter.effect
def hit(game: Game, event: Hit) -> None:
    current_combat(game).blows.append(event)


@chapter.effect
def knockback_offered(game: Game, event: ChoiceOffered) -> None:
    if event.choice == "knockback":
        game.pending.append(KnockbackOffer(character=event.hero, halved=event.points))


@chapter.effect
def blow_landed(game: Game, event: BlowLanded) -> None:
    combat = current_combat(game)
    del combat.blows[0]
    if event.knocked_back:
        fighter = combat.fighters[event.hero]
        fighter.knocked_back, fighter.stance_held_in = True, combat.round + 1
    game.forget(game.owed(KnockbackOffer))


@chapter.effect
def endurance_changed(game: Game, event: ScoreChanged) -> None:
    if event.score == "endurance" and game.combat and event.hero in game.combat.fighters:
        fighter = game.combat.fighters[event.hero]
        fighter.endurance_lost = max(0, fighter.endurance_lost - event.points)


@chapter.effect
def foe_pierced(game: Game, event: FoePierced) -> None:
    game.pending.append(FoeProtection(foe=event.foe, injury=event.injury))


@chapter.effect
def foe_protected(game: Game, event: FoeRolled | FoeSpared) -> None:
    if isinstance(event, FoeSpared) or event.kind == "protection":
        game.forget(game.owed(FoeProtection))


@chapter.effect
def helm_dropped(game: Game, event: HelmDropped) -> None:
    game.characters[event.hero].helm_relief = event.relief
