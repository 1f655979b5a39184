"""Yôkai Sensô, a game by Dan Gordillo. `docs/players/yokai-senso.md` says which text is played."""

from rollbook_events.yokai_senso.house_rules import YokaiRules
from rollbook_rules import Rulebook
from rollbook_rules.yokai_senso import (
    activities,
    checks,
    choices,
    edits,
    hindrance,
    rounds,
    saving_throws,
    scenes,
    sheets,
    troubles,
)
from rollbook_rules.yokai_senso.defaults import defaults
from rollbook_rules.yokai_senso.state import Game

RULEBOOK = Rulebook(
    game="yokai_senso",
    revision=3,
    corrections={
        2: [
            "help_takes_an_action",
            "secret_causes_stay_secret",
            "choices_outlast_activities",
            "few_activities_end_at_once",
            "unchanged_sheets_are_not_recorded",
            "whole_counters_stay_whole",
            "cleared_troubles_are_named",
        ],
        3: ["proposals_add_up", "opposed_by_name", "secrets_are_numbered_apart"],
    },
    state=Game,
    defaults=defaults,
    house_rules=YokaiRules,
    starts_with={3: {"edits_need_consent": True}},
    chapters=[
        checks.chapter,
        saving_throws.chapter,
        choices.chapter,
        hindrance.chapter,
        troubles.chapter,
        activities.chapter,
        rounds.chapter,
        scenes.chapter,
        sheets.chapter,
        edits.chapter,
    ],
)
