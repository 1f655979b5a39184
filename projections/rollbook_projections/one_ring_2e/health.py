"""Wounds, rest and the Shadow as people meet them: forms, cards, dice and cues."""

from collections.abc import Iterator
from typing import Any

from rollbook_events import Event
from rollbook_events.one_ring_2e.health import (
    ConditionGained,
    Harm,
    HarmRolled,
    PassTime,
    Rest,
    SetCondition,
    SeverityRolled,
    ShortRest,
    Treat,
)
from rollbook_events.one_ring_2e.shadow import BoutOfMadness, HardenWill, MadnessStruck, Misdeed
from rollbook_events.one_ring_2e.terms import AFFLICTIONS
from rollbook_projections import (
    Action,
    Asking,
    Field,
    Form,
    Pending,
    Preview,
    RollShown,
    Words,
    allowed,
    buttons,
    closed_if_refused,
    named,
    term_choices,
    unused_unless,
)
from rollbook_projections.one_ring_2e.rolls import about_a_hero, roll_options
from rollbook_projections.one_ring_2e.section import Section
from rollbook_projections.ring.dice_shown import feat_dice
from rollbook_projections.ring.trials import works
from rollbook_rules import DAY, HOUR
from rollbook_rules.one_ring_2e import first_aid, ratings, shadow
from rollbook_rules.one_ring_2e.rest import SHORT_REST, dies_by
from rollbook_rules.one_ring_2e.state import Game, Hero


def warning_of_deaths(game: Game, seconds: int, words: Words) -> str | None:
    doomed = [hero.id for hero in game.company if seconds and dies_by(hero, game.clock + seconds)]
    return words.say("will_die", heroes=doomed) if doomed else None


def _seconds(command: Rest | ShortRest | PassTime) -> int:
    if isinstance(command, ShortRest):
        return SHORT_REST
    return command.nights * DAY if isinstance(command, Rest) else command.hours * HOUR


def _passing_time(game: Game, asking: Asking) -> Form:
    command: Any = asking.command()
    if command is None:
        return Form()
    asking.check(command)
    return Form(text=warning_of_deaths(game, _seconds(command), asking.words))


def _time_preview(game: Game, command: Any, words: Words, sees_hidden: bool) -> Preview:
    warning = warning_of_deaths(game, _seconds(command), words)
    return Preview(text=warning or words.say("nobody_dies"))


@about_a_hero
def _treat(game: Game, hero: Hero, asking: Asking) -> Form:
    ailing = [each for each in game.company if first_aid.needs(game, each)]
    if not ailing:
        return Form(closed=asking.words.say("nobody_to_treat"))
    ailing.sort(key=lambda each: "dying" not in each.afflictions)
    patients = allowed(asking, named(ailing), lambda id: Treat(hero.id, id))
    patient = Field(choices=patients, value=patients[0].value)
    return Form(fields=roll_options(game, hero, asking, "healing") | {"patient": patient})


@about_a_hero
def _set_condition(game: Game, hero: Hero, asking: Asking) -> Form:
    lift = bool(hero.afflictions and asking.values.get("lift")) or not hero.active
    conditions = term_choices(asking.words, AFFLICTIONS.ids)
    choices = allowed(asking, conditions, lambda each: SetCondition(hero.id, each, lift))
    fields = {"condition": Field(choices=choices), "lift": Field(value=lift)}
    return Form(fields=fields | unused_unless({"lift": hero.afflictions}))


def _of_the_company(game: Game, asking: Asking) -> Form:
    return Form(fields={"heroes": Field(choices=named(game.company))})


@about_a_hero
def _bout_of_madness(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(BoutOfMadness(hero.id, "?"))
    flaw = shadow.next_flaw(hero)
    text = asking.words.say("narrate_madness")
    return Form(text=text, fields={"flaw": Field(value=flaw)} if flaw else {})


def _pending(game: Game, words: Words) -> Iterator[Pending]:
    for hero in game.company:
        if "dying" in hero.afflictions:
            yield from _dying(game, hero, words)
        elif ratings.is_overshadowed(hero) and hero.shadow > hero.scars:
            can_be_named = shadow.next_flaw(hero)
            yield Pending(
                kind="madness",
                text=words.say("overshadowed", hero=hero.id),
                character=hero.id,
                answers=buttons(words, give_way=BoutOfMadness(hero.id)) if can_be_named else [],
                optional=True,
            )


def _dying(game: Game, patient: Hero, words: Words) -> Iterator[Pending]:
    hours = -((game.clock - patient.dies_at) // HOUR)
    text = words.say("is_dying", hero=patient.id, hours=hours)
    yield Pending(kind="dying", text=text, optional=True)
    for healer in game.company:
        if works(first_aid.attempt_of, game, treat := Treat(healer.id, patient.id)):
            hoping = Action.of(
                words.say("treat_with_hope"), Treat(healer.id, patient.id, hope=True)
            )
            yield Pending(
                kind="treatment",
                text=words.say("may_treat", hero=healer.id, patient=patient.id, hours=hours),
                character=healer.id,
                answers=buttons(words, treat=treat) + ([hoping] if healer.hope else []),
                optional=True,
            )


def _show_roll(event: Event, words: Words) -> RollShown | None:
    if isinstance(event, SeverityRolled):
        what, dice = words.label("wound_severity"), feat_dice(event.feat)
    elif isinstance(event, HarmRolled):
        what, dice = words.label("harm"), feat_dice(event.feat, event.discarded)
    else:
        return None
    return RollShown(who=words.name(event.hero), what=what, dice=dice, character=event.hero)


def _gains(condition: str) -> Any:
    return lambda event: isinstance(event, ConditionGained) and event.condition == condition


_PASSAGES = (Rest, ShortRest, PassTime)

SECTION = Section(
    forms={
        **dict.fromkeys(_PASSAGES, _passing_time),
        Treat: _treat,
        SetCondition: _set_condition,
        Harm: _of_the_company,
        Misdeed: _of_the_company,
        HardenWill: closed_if_refused,
        BoutOfMadness: _bout_of_madness,
    },
    cues={
        "wound": _gains("wounded"),
        "death": _gains("dead"),
        "madness": lambda event: isinstance(event, MadnessStruck),
    },
    frequent=(Treat, Rest),
    pending=_pending,
    show_roll=_show_roll,
    previews=dict.fromkeys(_PASSAGES, _time_preview),
    attempts={Treat: first_aid.attempt_of},
)
