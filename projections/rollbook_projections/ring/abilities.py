"""The form for using an ability of a hero's or a foe's."""

from collections.abc import Sequence
from typing import Any

from rollbook_projections import Asking, Choice, Field, Form
from rollbook_rules.ring.effects import AnyAbility


def ability_form(
    bearer: Any, usable: Sequence[AnyAbility[Any]], paid_in: str, asking: Asking
) -> Form:
    """`paid_in` is the term for what its cost is counted in."""
    words = asking.words
    if not usable:
        return Form(closed=words.say("no_ability", who=bearer.name))
    choices = [
        Choice(each.id, each.name, words.say("cost", cost=each.cost, paid_in=paid_in))
        for each in usable
    ]
    chosen = next((each for each in usable if each.id == asking.text("ability")), usable[0])
    return Form(
        fields={"ability": Field(choices=choices, value=choices[0].value)},
        text=words.say("ability", ability=chosen, paid_in=paid_in, hero=bearer.id) or None,
    )
