"""Solo play as people meet it: the telling table's odds and dice, and milestones."""

from fractions import Fraction

from rollbook_events import Event
from rollbook_events.one_ring_2e.solo import (
    AskTellingTable,
    FortuneTurned,
    Milestone,
    TellingRolled,
)
from rollbook_events.one_ring_2e.venture_terms import LIKELIHOODS, Likelihood
from rollbook_projections import Asking, Chance, Form, Preview, RollShown, Words
from rollbook_projections.one_ring_2e.section import Section
from rollbook_projections.ring.dice_shown import feat_dice
from rollbook_rules.one_ring_2e import solo
from rollbook_rules.one_ring_2e.state import Game


def _only_solo(game: Game, asking: Asking) -> Form:
    solo.check_is_solo(game)
    return Form()


def _chance_of_yes(game: Game, likelihood: Likelihood) -> Fraction:
    return Fraction(sum(solo.means_yes(game, likelihood, feat) for feat in range(1, 13)), 12)


def _preview(game: Game, command: AskTellingTable, words: Words, sees_hidden: bool) -> Preview:
    solo.check_is_solo(game)
    chance = _chance_of_yes(game, LIKELIHOODS.read(command.likelihood))
    yes = Chance.of("yes", words.say("told", yes=True, twist=False), chance)
    return Preview(text=words.say("chance_of_yes", percent=yes.percent), success=yes)


def _show_roll(event: Event, words: Words) -> RollShown | None:
    if not isinstance(event, TellingRolled):
        return None
    return RollShown(
        who=words.label("telling_table"),
        what=words.label(event.likelihood),
        dice=feat_dice(event.feat),
        verdict=words.say("told", yes=event.yes, twist=event.twist),
    )


SECTION = Section(
    forms={AskTellingTable: _only_solo, Milestone: _only_solo},
    cues={
        "fortune": lambda event: isinstance(event, FortuneTurned) and not event.ill,
        "ill_fortune": lambda event: isinstance(event, FortuneTurned) and event.ill,
    },
    show_roll=_show_roll,
    previews={AskTellingTable: _preview},
)
