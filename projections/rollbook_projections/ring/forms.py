"""The forms of combat that both editions have, and what the others are made of."""

from functools import partial
from typing import Any

from rollbook_events.ring.combat import Engage
from rollbook_projections import (
    Asking,
    Choice,
    Field,
    Form,
    about_a_character,
    named,
    unused_unless,
)
from rollbook_rules.ring.combat import board
from rollbook_rules.ring.laid_conditions import bearer_of
from rollbook_rules.ring.ventures import AnyRing, Combat, E, RingGame

about_a_hero = partial(about_a_character, field="hero")


def foe_choices(game: AnyRing) -> list[Choice]:
    return [Choice(foe.id, foe.name) for foe in (game.combat.standing_foes if game.combat else [])]


def foe_in_question(game: RingGame[Any, Any, Any, Combat[Any, E]], asking: Asking) -> E | None:
    """A foe's sheet is hidden, so nothing is narrowed by it for those who may not see it."""
    foe = asking.text("foe")
    return board.standing_foe(game, foe) if foe and asking.sees_hidden else None


def engage_form(game: AnyRing, asking: Asking) -> Form:
    fields = {"foe": Field(choices=foe_choices(game))}
    if foe := foe_in_question(game, asking):
        standing = board.standing_heroes(game, board.current_combat(game))
        in_reach = [h for h in standing if asking.allows(game.own(Engage)(foe.id, (h.id,)))]
        fields["heroes"] = Field(
            choices=named(in_reach),
            value=[hero.id for hero in in_reach if hero.id in foe.engaged],
        )
    return Form(fields=fields)


def enemy_form(game: AnyRing, asking: Asking) -> Form:
    """`adversary` is a field of each of the `foes`."""
    if not (asking.sees_hidden and game.adversaries):
        return Form()
    sheets = [Choice(id, sheet.name) for id, sheet in game.adversaries.items()]
    return Form(fields={"adversary": Field(choices=sheets)})


def lay_condition_form(game: AnyRing, asking: Asking) -> Form:
    hero, foe = asking.text("hero"), asking.text("foe")
    fields = unused_unless({"hero": not foe, "foe": game.combat and (foe or not hero)})
    if not (hero or foe):
        return Form(fields=fields)
    borne = bearer_of(game, None if foe else hero, foe).laid_conditions
    text = asking.words.say("bears", conditions=borne) if borne else None
    return Form(fields=fields | unused_unless({"lift": borne}), text=text)
