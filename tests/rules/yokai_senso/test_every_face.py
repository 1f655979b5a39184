"""Every face of the die, against expectations written out in full.

D, C and P are the definitive, complete and partial successes, and p, c and d the failures.
`+` is a partial failure that passes with a Complication, and `!` a Catastrophe with no save.
"""

import pytest

from harness.yokai_senso import YokaiTable, character
from rollbook_events.yokai_senso.burdens import Hinder

#   sign: degree, passed, the troubles that it brings
MEANING = {
    "D": ("definitive_success", True, []),
    "C": ("complete_success", True, []),
    "P": ("partial_success", True, ["consequence"]),
    "+": ("partial_failure", True, ["consequence", "complication"]),
    "p": ("partial_failure", False, ["consequence"]),
    "c": ("complete_failure", False, []),
    "d": ("definitive_failure", False, []),
    "!": ("definitive_failure", False, ["catastrophe"]),
}

# fmt: off
WALKS = [
    # bonus CD   d12             hindered        safe      safe and hindered
    (0,     9,  "dccccpppDCCP", "!ddddcccCPP+", "cccccp", "dddddc"),
    (1,     9,  "dcccpppDCCCP", "!dddcccCPPP+", "ccccpp", "ddddcc"),
    (2,     9,  "dccpppDCCCPP", "!ddcccCPPP++", "cccppp", "dddccc"),
    (3,     9,  "dcpppDCCCPPP", "!dcccCPPP+++", "ccpppD", "ddcccC"),
    (4,     9,  "dpppDCCCPPPP", "!cccCPPP++++", "cpppDC", "dcccCP"),
    (5,     9,  "dppDCCCPPPPP", "!ccCPPP+++++", "pppDCC", "cccCPP"),
    (6,     9,  "dpDCCCPPPPPP", "!cCPPP++++++", "ppDCCC", "ccCPPP"),
    (7,     9,  "dDCCCPPPPPPP", "!CPPP+++++++", "pDCCCP", "cCPPP+"),
    (8,     9,  "dDCCPPPPPPPP", "!CPP++++++++", "pDCCPP", "cCPP++"),
    (9,     9,  "dDCPPPPPPPPP", "!CP+++++++++", "pDCPPP", "cCP+++"),
    (10,    9,  "dDPPPPPPPPPP", "!C++++++++++", "pDPPPP", "cC++++"),
    (0,     15, "dccccccccccP", "!dddddddddd+", "cccccc", "dddddd"),
    (3,     15, "dcccccccpppP", "!dddddddccc+", "cccccc", "dddddd"),
    (4,     15, "dccccccpppDP", "!ddddddcccC+", "cccccc", "dddddd"),
    (6,     15, "dccccpppDCCP", "!ddddcccCPP+", "cccccp", "dddddc"),
    (9,     15, "dcpppDCCCPPP", "!dcccCPPP+++", "ccpppD", "ddcccC"),
    (10,    15, "dpppDCCCPPPP", "!cccCPPP++++", "cpppDC", "dcccCP"),
    (5,     12, "dccpppDCCCPP", "!ddcccCPPP++", "cccppp", "dddccc"),
    (0,     1,  "dDCCPPPPPPPP", "!CPP++++++++", "pDCCPP", "cCPP++"),
    (10,    3,  "dDPPPPPPPPPP", "!C++++++++++", "pDPPPP", "cC++++"),
    (10,    30, "dccccccccccP", "!dddddddddd+", "cccccc", "dddddd"),
]
# fmt: on

CASES = [
    pytest.param(bonus, cd, hindered, safe, signs, id=f"+{bonus}-cd{cd}-{name}")
    for bonus, cd, *columns in WALKS
    for (name, hindered, safe), signs in zip(
        [("d12", 0, 0), ("hindered", 1, 0), ("safe", 0, 1), ("safe-hindered", 1, 1)],
        columns,
        strict=True,
    )
]


@pytest.mark.parametrize(("bonus", "cd", "hindered", "safe", "signs"), CASES)
def test_each_face_gives_its_degree(bonus, cd, hindered, safe, signs):
    table = YokaiTable()
    table.given(character("aki", min(bonus, 5), max(bonus - 5, 0), 0, player="cleo"))
    if hindered:
        table.given(Hinder("aki", "agi", "mud"))
    assert len(signs) == (6 if safe else 12)
    for face, sign in enumerate(signs, 1):
        before = len(table.game.characters["aki"].troubles)
        checked = table.check(face, who="aki", cd=cd, safe=bool(safe))
        gained = [each.kind for each in table.game.characters["aki"].troubles[before:]]
        assert (checked.degree, checked.passed, gained) == MEANING[sign], f"face {face}"
        assert (checked.bonus, checked.total) == (bonus, face + bonus)
        assert checked.catastrophe == (sign == "!")
