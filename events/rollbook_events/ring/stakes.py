"""What hangs on a roll. A purpose travels with the roll, while it is owed and while it waits."""

from msgspec import Struct


class Stakes(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def needs_six(self) -> bool:
        """Whether an ordinary success is no better than a failure."""
        return False
