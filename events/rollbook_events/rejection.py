"""Why a command is refused."""

from typing import Literal, Self

Code = Literal[
    "invalid",
    "too_large",
    "not_found",
    "already_exists",
    "forbidden",
    "conflict",
    "against_rules",
    "wrong_dice",
    "id_reused",
    "internal",
]


class Rejection(Exception):
    """A refusal, with its cause in plain words.

    `template` is an English literal with `{names}` for the details. It is also the key of its
    translation in the `[refusals]` table of each other language's catalogue.
    """

    def __init__(self, code: Code, template: str, /, **details: object) -> None:
        super().__init__(template.format(**details))
        self.code: Code = code
        self.template = template
        self.details = details
        self.field = str(details.get("field", "dice" if code == "wrong_dice" else "")) or None

    def at(self, field: str) -> Self:
        """Name the field at fault by its path, such as `weapons[0].damage`."""
        self.field = field
        return self


def invalid(template: str, /, **details: object) -> Rejection:
    return Rejection("invalid", template, **details)


def not_found(template: str, /, **details: object) -> Rejection:
    return Rejection("not_found", template, **details)


def against_rules(template: str, /, **details: object) -> Rejection:
    return Rejection("against_rules", template, **details)


class Term(str):
    """A detail of a rejection that is a word of the game, and is translated with it."""

    __slots__ = ()


class Hint(str):
    """A word of the game that is suggested in English, and by its `spelling` in other languages."""

    spelling: str
