"""Why a command is refused."""

from typing import Literal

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


def invalid(template: str, /, **details: object) -> Rejection:
    return Rejection("invalid", template, **details)


def not_found(template: str, /, **details: object) -> Rejection:
    return Rejection("not_found", template, **details)


def against_rules(template: str, /, **details: object) -> Rejection:
    return Rejection("against_rules", template, **details)


class Term(str):
    """A detail of a rejection that is a word of the game, and is translated with it."""

    __slots__ = ()
