"""Councils and endeavours as people meet them: their forms, their card and their cues."""

from collections.abc import Iterator

from rollbook_events import Event
from rollbook_events.one_ring_2e.councils import (
    BeginCouncil,
    BeginEndeavour,
    CouncilBegan,
    CouncilEnded,
    EndCouncil,
    EndeavourBegan,
    EndeavourEnded,
    EndEndeavour,
    Introduce,
)
from rollbook_events.one_ring_2e.terms import SKILLS
from rollbook_events.one_ring_2e.venture_terms import REQUESTS, RISKS
from rollbook_projections import (
    Action,
    Asking,
    Choice,
    Field,
    Form,
    Pending,
    Words,
    closed_if_refused,
    named,
    term_choices,
    unused_unless,
)
from rollbook_projections.one_ring_2e.rolls import about_a_hero, roll_options
from rollbook_projections.one_ring_2e.section import Section
from rollbook_rules.one_ring_2e import councils
from rollbook_rules.one_ring_2e.councils import FOR_INTRODUCTIONS
from rollbook_rules.one_ring_2e.ratings import rank_in
from rollbook_rules.one_ring_2e.state import Game, Hero

FOR_ATTEMPTS = ("enhearten", "insight", "persuade", "riddle", "song")


def _able(game: Game) -> Field:
    return Field(choices=named(hero for hero in game.company if hero.able))


def _begin_council(game: Game, asking: Asking) -> Form:
    asking.check(BeginCouncil("?"))
    words, resistance = asking.words, game.house_rules.resistance
    requests = [
        Choice(each, words.label(each), words.say("resistance", points=resistance[each]))
        for each in REQUESTS.ids
    ]
    return Form(fields={"request": Field(choices=requests), "heroes": _able(game)})


def _begin_endeavour(game: Game, asking: Asking) -> Form:
    asking.check(BeginEndeavour("?"))
    harms = RISKS.find(asking.text("risk") or "") == "hazardous"
    return Form(fields={"heroes": _able(game)} | unused_unless({"severity": harms}))


def _best_introduction(hero: Hero) -> str:
    return max(FOR_INTRODUCTIONS, key=lambda skill: rank_in(hero.sheet, skill))


@about_a_hero
def _introduce(game: Game, hero: Hero, asking: Asking) -> Form:
    skill = SKILLS.find(asking.text("skill") or "") or _best_introduction(hero)
    test = councils.introduction_of(game, Introduce(hero.id, skill))
    skills = term_choices(asking.words, dict.fromkeys((*FOR_INTRODUCTIONS, *SKILLS.ids)))
    return Form(
        fields=roll_options(game, hero, asking, skill, test.purpose)
        | {"skill": Field(choices=skills, value=skill)}
    )


def _pending(game: Game, words: Words) -> Iterator[Pending]:
    """Anyone present may be the spokesperson, so nobody owes it."""
    if (council := game.council) and councils.awaits_introduction(game):
        for hero in game.company:
            if hero.able and hero.id in council.heroes:
                yield _may_introduce(hero, words)


def _may_introduce(hero: Hero, words: Words) -> Pending:
    skill = _best_introduction(hero)
    answers = [
        Action.of(
            words.say("introduce_with", skill=skill, hope=hope),
            Introduce(hero.id, skill, hope=hope),
        )
        for hope in (False, True)[: 1 + bool(hero.hope)]
    ]
    text = words.say("may_introduce", hero=hero.id)
    return Pending(
        kind="introduction", text=text, character=hero.id, answers=answers, optional=True
    )


def _is_won(event: Event) -> bool:
    return isinstance(event, CouncilEnded | EndeavourEnded) and event.ending == "won"


def _is_lost(event: Event) -> bool:
    return isinstance(event, CouncilEnded | EndeavourEnded) and event.ending in ("lost", "disaster")


SECTION = Section(
    forms={
        BeginCouncil: _begin_council,
        BeginEndeavour: _begin_endeavour,
        Introduce: _introduce,
        EndCouncil: closed_if_refused,
        EndEndeavour: closed_if_refused,
    },
    cues={
        "council_start": lambda event: isinstance(event, CouncilBegan),
        "endeavour_start": lambda event: isinstance(event, EndeavourBegan),
        "goal_won": _is_won,
        "goal_lost": _is_lost,
    },
    frequent=(BeginCouncil, Introduce, BeginEndeavour),
    pending=_pending,
    attempts={Introduce: councils.introduction_of},
)
