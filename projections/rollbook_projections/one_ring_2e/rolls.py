"""A hero's roll as people meet it: its form, its cards and its dice."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from rollbook_events import SECRET_ROLL, Event
from rollbook_events.one_ring_2e.purposes import Purpose
from rollbook_events.one_ring_2e.rolls import CallRoll, Roll, Rolled, SpendIcon, Support
from rollbook_events.one_ring_2e.terms import BOONS, ROLLABLES, SKILLS
from rollbook_events.ring.dice import EYE, RUNE
from rollbook_projections import (
    UNUSED,
    Action,
    Asking,
    Choice,
    Field,
    Form,
    Pending,
    RollShown,
    Words,
    about_a_character,
    allowed,
    buttons,
    named,
    offering,
    term_choices,
    unused_unless,
)
from rollbook_projections.one_ring_2e.odds import chance_of_roll
from rollbook_projections.one_ring_2e.section import Section
from rollbook_projections.ring.dice_shown import shown
from rollbook_projections.ring.trials import without_secret_calls, works
from rollbook_rules.one_ring_2e import calls, rolls, support
from rollbook_rules.one_ring_2e.councils import purpose_of
from rollbook_rules.one_ring_2e.debts import RollOwed
from rollbook_rules.one_ring_2e.ratings import rank_in
from rollbook_rules.one_ring_2e.settlement import SETTLEMENT
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.company import able_hero


def about_a_hero(form: Any) -> Any:
    """For a form that has nothing to say until its `hero` is chosen."""
    return about_a_character(form, "hero")


def roll_options(
    game: Game, hero: Hero, asking: Asking, skill: str | None, purpose: Purpose | None = None
) -> dict[str, Field]:
    """The fields that every roll has, narrowed to what would work for `skill`, if that is known."""

    def can(**options: Any) -> bool:
        def plan(game: Game, command: Roll) -> object:
            return rolls.attempt(game, hero, command.skill, None, purpose, command)

        return skill is not None and works(plan, game, Roll(hero.id, skill, **options))

    helpers = [
        Choice(each.id, each.name, f"+{support.dice_from(game, hero, each)}d")
        for each in game.company
        if (
            asking.by_game_master
            or each.player == asking.actor
            or support.offer_of(game, each, hero)
        )
        and can(support=each.id)
    ]
    spends = asking.values.get("hope") is True
    needed = {
        "hope": hero.hope,
        "inspired": spends and can(inspired=True),
        "useful_item": can(useful_item=True),
        "magical": not spends and can(magical=True),
        "favoured": skill not in hero.sheet.favoured_skills,
        "overrule": asking.by_game_master,
    }
    return {"support": offering(helpers)} | unused_unless(needed)


@about_a_hero
def _roll(game: Game, hero: Hero, asking: Asking) -> Form:
    able_hero(game, hero.id)
    word = asking.text("skill") or ""
    skill = ROLLABLES.find(word)
    known = game if asking.sees_hidden else without_secret_calls(game)
    call = rolls.CALLS.owed(known, hero.id, skill or "")
    counts = None if call else purpose_of(game, hero, skill or SKILLS.ids[0])
    purpose = call.purpose if call else None if asking.values.get("uncounted") else counts
    fields = roll_options(game, hero, asking, skill, purpose) | unused_unless({"uncounted": counts})
    if word == SECRET_ROLL:
        # How many dice it takes would give the skill away.
        return Form(
            fields=fields | {"tn": UNUSED} | ({} if asking.sees_hidden else {"dice": Field()})
        )
    skills = [
        each
        for each in sorted(term_choices(asking.words, ROLLABLES.ids), key=lambda each: each.label)
        if works(calls.attempt_of, known, Roll(hero.id, each.value, overrule=asking.by_game_master))
    ]
    return Form(fields=fields | {"skill": Field(choices=skills)} | unused_unless({"tn": not call}))


def _call_roll(game: Game, asking: Asking) -> Form:
    able = Field(choices=named(hero for hero in game.company if hero.able))
    needed = {"shadow": asking.text("test"), "uncounted": game.council or game.endeavour}
    return Form(fields={"heroes": able} | unused_unless(needed))


def companions(game: Game, hero: Hero) -> list[Choice]:
    return named(each for each in game.company if each is not hero)


@about_a_hero
def _support(game: Game, hero: Hero, asking: Asking) -> Form:
    if not (others := companions(game, hero)):
        return Form(closed=asking.words.say("no_companion", hero=hero.id))
    helped = allowed(asking, others, lambda id: Support(hero.id, id))
    skills = term_choices(asking.words, (s for s in SKILLS.ids if rank_in(hero.sheet, s)))
    return Form(
        fields={
            "companion": Field(choices=helped, value=helped[0].value),
            "skill": offering(skills),
        }
    )


@about_a_hero
def _spend_icon(game: Game, hero: Hero, asking: Asking) -> Form:
    others = companions(game, hero)
    boons = [Choice(each, asking.words.label(f"on.{each}")) for each in BOONS.ids]
    first = others[0].value if others else None
    fields = {
        "on": Field(choices=allowed(asking, boons, lambda on: SpendIcon(hero.id, on, first))),
        "companion": offering(others if asking.text("on") == "companion" else []),
    }
    return Form(fields=fields)


def _pending(game: Game, words: Words) -> Iterator[Pending]:
    for call in game.owed(RollOwed):
        yield _owed(game, call, words).about(call)
    for offer in game.offers:
        yield Pending(
            kind="support",
            text=words.tell(offer),
            character=offer.hero,
            answers=buttons(words, take_back_offer=Support(offer.hero)),
            optional=True,
        )


def _owed(game: Game, call: RollOwed, words: Words) -> Pending:
    """Hope is spent before the roll, so the card offers it, and any support that stands ready."""
    hero, answers = game.characters[call.character], []
    for roll in rolls.CALLS.defaults(game, call):
        answers = buttons(words, roll=roll)
        if hero.hope:
            answers += buttons(words, roll_with_hope=structs.replace(roll, hope=True))
        for offer in () if call.secret else game.offers:
            helped: Any = structs.replace(roll, support=offer.hero)
            if offer.companion == hero.id and works(calls.attempt_of, game, helped):
                answers.append(Action.of(words.say("roll_with_support", hero=offer.hero), helped))
    text = words.say("owes_secret_call" if call.secret else "owes_roll", call=call)
    return Pending(kind="roll", text=text, character=hero.id, answers=answers)


def _show_roll(event: Event, words: Words) -> RollShown | None:
    if not isinstance(event, Rolled):
        return None
    opponent = getattr(event.purpose, "foe_name", None)
    roll = shown(
        event, words, words.name(event.hero), words.label(event.skill), event.hero, opponent
    )
    return roll if event.feat else structs.replace(roll, reason=words.label("magical_success"))


SECTION = Section(
    forms={Roll: _roll, CallRoll: _call_roll, Support: _support, SpendIcon: _spend_icon},
    cues={
        "eye": lambda event: isinstance(event, Rolled) and event.feat == EYE,
        "rune": lambda event: isinstance(event, Rolled) and event.feat == RUNE,
    },
    frequent=(Roll, Support, CallRoll, SETTLEMENT.command),
    pending=_pending,
    show_roll=_show_roll,
    chance=chance_of_roll,
    attempts={Roll: calls.attempt_of},
)
