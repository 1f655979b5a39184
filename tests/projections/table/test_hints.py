"""The word that is suggested for a misspelt one."""

import pytest

from rollbook_events import Rejection
from rollbook_events.vocabulary import Terms
from rollbook_projections import Words

SKILLS = Terms("skill", {"travel": ["Viajar"], "explore": ["Explorar"]})


@pytest.mark.parametrize(
    ("typed", "english", "spanish"),
    [
        ("viajr", "travel", "Viajar"),
        ("explora", "explore", "Explorar"),
        ("trvel", "travel", "travel"),
    ],
)
def test_a_hint_is_in_the_campaigns_language(typed, english, spanish):
    with pytest.raises(Rejection) as refusal:
        SKILLS.read(typed)
    assert Words("en").refusal(refusal.value).endswith(f"did you mean '{english}'?")
    assert f"'{spanish}'" in Words("es").refusal(refusal.value)
