"""Making a sound sheet of what someone typed: the steps that both editions take."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct, structs

from rollbook_events import Rejection, Terms, invalid
from rollbook_events.mistakes import explain
from rollbook_events.rejection import Term
from rollbook_events.ring.dice import KEEPS
from rollbook_events.ring.sheet import ABILITY_KINDS, TIMINGS
from rollbook_events.vocabulary import plain
from rollbook_rules.table.chapters.sheet_merge import as_json, merged

MAX_SHEET_KIB = 56
"""Small enough for one command to bring the sheet into another campaign."""

S = TypeVar("S", bound=Struct)


def check_size(sheet: object, old: object = None) -> None:
    """A sheet that is already too long may still be shortened."""
    size = len(msgspec.json.encode(sheet))
    if size > MAX_SHEET_KIB * 1024 and size > len(msgspec.json.encode(old)):
        raise Rejection("too_large", "a sheet may hold {limit} KiB", limit=MAX_SHEET_KIB)


def check_whole(attributes: Iterable[str], terms: Terms[Any]) -> None:
    if missing := [each for each in terms.ids if each not in attributes]:
        raise invalid("'{field}' is missing", field=f"attributes.{missing[0]}")


def reserves(command: Any) -> dict[Any, int]:
    """The Endurance and Hope that a new hero has now, where the command says."""
    scores = {}
    for score in ("endurance", "hope"):
        now, whole = getattr(command, f"current_{score}"), getattr(command, score)
        if now is not None and now > whole:
            raise invalid(
                "'{field}' must be at most {limit}", field=f"current_{score}", limit=whole
            )
        if now is not None:
            scores[score] = now
    return scores


def changed_fields(old: Struct, command: Any) -> dict[str, Any]:
    """The fields of a sheet, as a `change_hero` command leaves them before it removes any gear."""
    fields = structs.asdict(old)
    for name, before in fields.items():
        if (after := getattr(command, name)) is not None:
            fields[name] = before | after if isinstance(after, dict) else after
    if command.was:
        fields |= _merged_parts(old, command, command.was)
    return fields | {name: None for name in command.clear if name in fields}


def _merged_parts(old: Struct, command: Any, seen: Struct) -> dict[str, Any]:
    parts = {
        name: merged(as_json(was), as_json(wanted), as_json(getattr(old, name)))
        for name, was in structs.asdict(seen).items()
        if was is not None and (wanted := getattr(command, name)) is not None
    }
    try:
        typed = msgspec.convert(parts, type(seen))
    except msgspec.ValidationError as error:
        raise explain(error, type(seen)) from None
    return {name: getattr(typed, name) for name in parts}


def check_distinct(parts: Sequence[Any], field: str) -> None:
    seen = set()
    for place, part in enumerate(parts):
        if plain(part.id) in seen:
            raise invalid("'{word}' is listed twice", word=part.id).at(f"{field}[{place}].id")
        seen.add(plain(part.id))


class EffectReader(NamedTuple):
    """Puts the words of abilities and effects as ids. `flat` aspects take only a number."""

    read_skill: Callable[[str], str]
    aspects: Terms[Any]
    flat: tuple[str, ...]

    def abilities(self, abilities: Sequence[Any]) -> tuple[Any, ...]:
        check_distinct(abilities, "abilities")
        return tuple(
            structs.replace(
                ability,
                kind=ability.kind and ABILITY_KINDS.read(ability.kind),
                effects=self.effects(
                    ability.effects,
                    f"abilities[{place}].effects",
                    "used" if ability.cost else "always",
                ),
            )
            for place, ability in enumerate(abilities)
        )

    def effects(
        self, effects: Iterable[S], field: str = "effects", usually: str | None = None
    ) -> tuple[S, ...]:
        """`usually` is when an ability's effects apply. A sheet's own effects have no such time."""
        return tuple(
            self._effect(effect, f"{field}[{place}]", usually)
            for place, effect in enumerate(effects)
        )

    def _effect(self, effect: Any, field: str, usually: str | None) -> Any:
        when = TIMINGS.read(effect.when) if effect.when else usually
        if when == "used" and not usually:
            raise invalid("only an ability can be used").at(f"{field}.when")
        skill = None if effect.skill is None else self.read_skill(effect.skill)
        keep = None if effect.feat_dice is None else KEEPS.read(effect.feat_dice)
        aspect = None if effect.applies_to is None else self.aspects.read(effect.applies_to)
        if skill is None and aspect is None:
            raise invalid("'{field}' is missing", field=f"{field}.skill")
        if aspect and aspect in self.flat and (skill or effect.extra_dice or keep):
            raise invalid("{aspect} takes only a flat number", aspect=Term(aspect)).at(
                f"{field}.applies_to"
            )
        if aspect == "damage" and keep:
            raise invalid("damage has no feat die").at(f"{field}.feat_dice")
        return structs.replace(
            effect, skill=skill, feat_dice=keep, applies_to=aspect, when=usually and when
        )
