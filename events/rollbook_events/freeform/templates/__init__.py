"""Templates: sheets to start from. Those that come with Rollbook lie beside this file."""

from importlib.resources import files
from typing import Annotated, ClassVar, Self

from msgspec import Meta, structs

from rollbook_events import Command, Event, Id, Language, Name, refers_to
from rollbook_events.command_line import FILE_TEXT
from rollbook_events.freeform.sheet import Sheet, SheetCommand, Word

SHIPPED: dict[Language, tuple[str, ...]] = {
    "en": ("d20", "moves", "pool", "percentile"),
    "es": ("d20-es", "movimientos", "reserva", "percentil"),
}
MAX_FILE = 30_000


def shipped_file(template: str) -> str | None:
    if not any(template in ids for ids in SHIPPED.values()):
        return None
    return (files(__name__) / f"{template}.toml").read_text("utf-8")


class LoadTemplate(Command, tag="freeform.load_template", frozen=True):
    """Add a template from a TOML file, or one that Rollbook ships. It replaces its namesake."""

    can_be_secret: ClassVar[bool] = False

    template: Annotated[
        Id,
        Meta(description="Its id. With no file: d20, moves, pool or percentile.", examples=["d20"]),
    ]
    file: Annotated[
        Annotated[str, Meta(max_length=MAX_FILE)] | None,
        FILE_TEXT,
        Meta(description="The TOML file."),
    ] = None

    def tidied(self) -> Self:
        """A shipped file goes into the log too, so no audit depends on what a release ships."""
        if self.file is not None:
            return self
        return structs.replace(self, file=shipped_file(self.template))


class SaveTemplate(SheetCommand, tag="freeform.save_template", frozen=True):
    """Keep a sheet as a template for new characters. It replaces its namesake."""

    can_be_secret: ClassVar[bool] = False

    template: Annotated[Id, Meta(description="Its id.")]
    name: Annotated[Name, Meta(description="The name to show.")]


class RemoveTemplate(Command, tag="freeform.remove_template", frozen=True):
    """Take away a template. Characters that were made from it stay as they are."""

    can_be_secret: ClassVar[bool] = False

    template: Annotated[Word, refers_to("template"), Meta(description="A template.")]


class TemplateSaved(Event, tag="freeform.template_saved", frozen=True):
    """New characters can start from this sheet, with its counters at `values`."""

    template: str
    label: str
    sheet: Sheet
    values: dict[str, int]


class TemplateRemoved(Event, tag="freeform.template_removed", frozen=True):
    """A template is gone."""

    template: str
    label: str
