"""The words for the feat die and the success dice."""

from typing import Annotated, Literal

from rollbook_events import Terms

EYE = 11
RUNE = 12

Outcome = Literal["failure", "success", "great", "extraordinary"]
Degree = Literal["success", "great", "extraordinary"]

Keep = Literal["better", "worse"]
KEEPS = Terms[Keep]("feat_dice", {"better": ["mejor"], "worse": ["peor"]})
FeatDice = Annotated[str, KEEPS.meta("Roll two feat dice, and keep this one.")]
