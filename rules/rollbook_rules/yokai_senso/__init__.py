"""Yôkai Sensô, a game by Dan Gordillo. `docs/yokai-senso.md` says which text is played."""

from rollbook_events.yokai_senso.house_rules import YokaiRules
from rollbook_rules import Rulebook
from rollbook_rules.yokai_senso import (
    activities,
    checks,
    choices,
    hindrance,
    rounds,
    saves,
    scenes,
    sheets,
    troubles,
)
from rollbook_rules.yokai_senso.state import Game

RULEBOOK = Rulebook(
    game="yokai_senso",
    revision=1,
    state=Game,
    house_rules=YokaiRules,
    chapters=[
        checks.chapter,
        saves.chapter,
        choices.chapter,
        hindrance.chapter,
        troubles.chapter,
        activities.chapter,
        rounds.chapter,
        scenes.chapter,
        sheets.chapter,
    ],
)
