"""What a called shot does besides piercing or poisoning: it disarms, or breaks a shield."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event
from rollbook_events.one_ring.combat_events import (
    CalledShotInvited,
    Disarmed,
    FoeRearmed,
    Hit,
    ShieldBroken,
    TurnTaken,
)
from rollbook_rules import Chapter
from rollbook_rules.one_ring.combat.field import Exchange
from rollbook_rules.one_ring.ratings import shield_bonus
from rollbook_rules.one_ring.state import Game
from rollbook_rules.ring.combat.board import current_combat

chapter = Chapter[Game]()


def hamper(game: Game, blow: Hit) -> Iterator[Event]:
    exchange = Exchange(blow.foe, blow.foe_name, blow.hero, blow.by)
    # Whether a foe has a shield is on its sheet, so the event must not depend on it.
    may_have_shield = blow.by == "company" or shield_bonus(game.characters[blow.hero].sheet)
    if blow.called_effect == "disarm":
        yield Disarmed(*exchange)
    elif blow.called_effect == "break_shield" and may_have_shield:
        yield ShieldBroken(*exchange)


@chapter.effect
def disarmed(game: Game, event: Disarmed) -> None:
    combat = current_combat(game)
    target = combat.foes[event.foe] if event.by == "company" else combat.fighters[event.hero]
    target.disarmed = True


@chapter.effect
def hero_rearmed(game: Game, event: TurnTaken) -> None:
    if event.deed == "rearm":
        current_combat(game).fighters[event.hero].disarmed = False


@chapter.effect
def foe_rearmed(game: Game, event: FoeRearmed) -> None:
    foe = current_combat(game).foes[event.foe]
    foe.disarmed = False
    foe.acted += 1


@chapter.effect
def shield_broken(game: Game, event: ShieldBroken) -> None:
    hero = game.characters[event.hero]
    if event.by == "company":
        foe = current_combat(game).foes[event.foe]
        foe.shield_broken, foe.measured = True, False
    elif shield := hero.sheet.shield:
        hero.sheet = structs.replace(hero.sheet, shield=structs.replace(shield, broken=True))


@chapter.effect
def called_shot_invited(game: Game, event: CalledShotInvited) -> None:
    current_combat(game).fighters[event.hero].invites_called_shot = True
