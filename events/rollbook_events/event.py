"""What every event is, whatever its game."""

from msgspec import Struct


class Event(Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    """A fact: it carries what happened, so that replaying it never needs the rule behind it.

    A field at its default is left out of the log, so a default, once released, never changes.
    """

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)
