"""What a campaign of Yôkai Sensô remembers."""

from msgspec import Struct

from rollbook_events.yokai_senso.burdens import Secrecy
from rollbook_events.yokai_senso.house_rules import YokaiRules
from rollbook_events.yokai_senso.scenes import Task
from rollbook_events.yokai_senso.sheets import Sheet
from rollbook_events.yokai_senso.vocabulary import Box, Offer, TroubleKind
from rollbook_rules import Character, Debt, GameState, Proposal


class Hindrance(Struct, frozen=True):
    attribute: str
    cause: str
    box: Box
    secret: Secrecy | None = None


class Trouble(Struct):
    """A Consequence, a Complication or a Catastrophe. Players do not see what is covert."""

    number: int
    kind: TroubleKind
    source: str | None
    covert: bool
    text: str | None = None
    covert_text: bool = False


class Figure(Character, kw_only=True):
    """A character. Troubles and tasks count by character, so no number tells of a hidden one."""

    sheet: Sheet
    hindrances: list[Hindrance] = []
    troubles: list[Trouble] = []
    last_trouble: int = 0
    """As revisions 1 and 2 count: with covert troubles, and the numbers set aside for them."""
    last_counted_trouble: int = 0
    last_task: int = 0
    last_check: int = 0
    counted_checks: int = 0
    has_rolled: bool = False
    actions_spent: int = 0
    actions_granted: int = 0

    def is_hindered(self, *attributes: str) -> bool:
        return any(each.attribute in attributes for each in self.hindrances)


class OpenChoice(Debt, tag="choice", kw_only=True):
    """`number`, here and on a save, is that of the character's check which left it."""

    character: str
    number: int
    offer: Offer
    source: str | None
    consequence: int | None


class SaveOwed(Debt, tag="save", kw_only=True):
    """`covert_trouble` is set after a blind check. Revision 2 gives its Catastrophe that number."""

    character: str
    number: int
    attributes: tuple[str, ...]
    source: str | None
    covert_trouble: int | None = None


class CheckOwed(Debt, tag="check", kw_only=True):
    character: str
    task: Task


class EditWaiting(Proposal, tag="edit", kw_only=True):
    secret: bool


AnyDebt = OpenChoice | SaveOwed | CheckOwed | EditWaiting


class Game(GameState[YokaiRules, Figure, AnyDebt], kw_only=True):
    """`activities` are the tasks whose time has yet to pass. After that they are owed."""

    narrative: bool = False
    danger: bool = False
    round: int | None = None
    activities: list[Task] = []

    def tasks(self, character: str | None = None) -> list[Task]:
        """The tasks owed and under way: all of them, or one character's."""
        tasks = [*(debt.task for debt in self.owed(CheckOwed)), *self.activities]
        return [task for task in tasks if character in (None, task.attempt.character)]

    def drop_task(self, character: str, number: int) -> None:
        for at, debt in enumerate(self.pending):
            is_theirs = debt.character == character
            if is_theirs and isinstance(debt, CheckOwed) and debt.task.number == number:
                del self.pending[at]
                return
        self.activities = [
            task
            for task in self.activities
            if (task.attempt.character, task.number) != (character, number)
        ]
