"""A journey as people meet it: its forms, its cards, its dice and its cues."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event
from rollbook_events.one_ring_2e.health import PassTime
from rollbook_events.one_ring_2e.journey import (
    AbandonStage,
    Arrived,
    BeginJourney,
    EndJourney,
    EventMet,
    EventTargeted,
    FaceEvent,
    MarchOn,
    StagePlanned,
    TakeRole,
    TravelStage,
)
from rollbook_events.one_ring_2e.venture_terms import ROLES
from rollbook_projections import (
    UNUSED,
    Asking,
    Die,
    Field,
    Form,
    Pending,
    RollShown,
    Words,
    allowed,
    buttons,
    closed_if_refused,
    named,
    term_choices,
    unused_unless,
)
from rollbook_projections.one_ring_2e.journey_odds import preview_of_stage
from rollbook_projections.one_ring_2e.rolls import about_a_hero, roll_options
from rollbook_projections.one_ring_2e.section import Section
from rollbook_projections.ring.dice_shown import feat_dice
from rollbook_rules import DAY
from rollbook_rules.one_ring_2e.journey import events, march, roles, stages
from rollbook_rules.one_ring_2e.state import Game, Hero


@about_a_hero
def _take_role(game: Game, hero: Hero, asking: Asking) -> Form:
    gives_up = asking.values.get("give_up") is True and bool(hero.roles)
    offered = term_choices(asking.words, hero.roles if gives_up else ROLES.ids)
    choices = allowed(asking, offered, lambda role: TakeRole(hero.id, role, gives_up))
    return Form(fields={"role": Field(choices=choices)} | unused_unless({"give_up": hero.roles}))


def _travel_stage(game: Game, asking: Asking) -> Form:
    stages.check_can_set_out(game)
    return Form(fields={"absent": Field(choices=named(game.company)), "path": UNUSED})


def _abandon_stage(game: Game, asking: Asking) -> Form:
    asking.check(AbandonStage())
    return Form(fields={"days": Field(value=roles.current_stage(game).slept // DAY)})


@about_a_hero
def _face_event(game: Game, hero: Hero, asking: Asking) -> Form:
    test = events.attempt_of(game, FaceEvent(hero.id))
    return Form(fields=roll_options(game, hero, asking, test.skill, test.purpose))


def _pending(game: Game, words: Words) -> Iterator[Pending]:
    if (stage := game.stage) and (halt := march.halted_by(game, stage)) in ("dying", "senseless"):
        text = words.say(f"stage_waits.{halt}")
        yield Pending(kind="stage", text=text, answers=buttons(words, wait_an_hour=PassTime(1)))
    if onward := march.sequel(game):
        answers = buttons(words, march_on=onward)
        yield Pending(kind="stage", text=words.say("stage_can_go_on"), answers=answers)
    if (call := events.owed_for_event(game)) and not call.secret:
        for hero in events.candidates(game):
            if hero.id != call.character:
                yield _may_step_forward(hero, call.character, words)


def _may_step_forward(hero: Hero, instead_of: str, words: Words) -> Pending:
    facing = FaceEvent(hero.id)
    answers = buttons(words, roll=facing)
    if hero.hope:
        answers += buttons(words, roll_with_hope=structs.replace(facing, hope=True))
    text = words.say("may_step_forward", hero=hero.id, other=instead_of)
    return Pending(kind="event", text=text, character=hero.id, answers=answers, optional=True)


def _show_roll(event: Event, words: Words) -> RollShown | None:
    match event:
        case EventTargeted():
            what, dice, verdict = "event_target", [Die(event.sides, event.face)], str(event.role)
        case EventMet():
            what, dice, verdict = "event", feat_dice(event.feat, event.discarded), event.event
        case _:
            return None
    journey = words.label("journey")
    return RollShown(who=journey, what=words.label(what), dice=dice, verdict=words.label(verdict))


SECTION = Section(
    forms={
        TakeRole: _take_role,
        TravelStage: _travel_stage,
        AbandonStage: _abandon_stage,
        FaceEvent: _face_event,
        MarchOn: closed_if_refused,
        BeginJourney: closed_if_refused,
        EndJourney: closed_if_refused,
    },
    cues={
        "journey_start": lambda event: isinstance(event, StagePlanned),
        "journey_event": lambda event: isinstance(event, EventMet),
        "arrival": lambda event: isinstance(event, Arrived),
    },
    frequent=(TakeRole, TravelStage),
    pending=_pending,
    show_roll=_show_roll,
    previews={TravelStage: preview_of_stage},
    attempts={FaceEvent: events.attempt_of},
)
