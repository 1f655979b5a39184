"""Rewording msgspec's validation errors for the person who typed the command."""

import re

import msgspec
from msgspec import inspect

from rollbook_events.fields import ID_PATTERN
from rollbook_events.rejection import Rejection, Term, invalid
from rollbook_events.spelling import unknown

_PLACE = re.compile(r"(?P<what>.*?)(?: - at (?P<key>`key` in )?`\$(?P<path>[^`]*)`)?", re.DOTALL)
_STEP = re.compile(r"\.(\w+)|\[[^]]*]")
_UNKNOWN_FIELD = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_MISSING_FIELD = re.compile(r"Object missing required field `(.*)`")
_UNKNOWN_VALUE = re.compile(r"Invalid enum value '?(.*?)'?", re.DOTALL)
_WRONG_TYPE = re.compile(r"Expected `(\w+)[^`]*`, got `(\w+)`")
_OUT_OF_RANGE = re.compile(r"Expected `\w+` (of length )?([<>])= (-?\d+)")


def explain(error: msgspec.ValidationError, declared: type, root: str = "") -> Rejection:
    """The refusal for `error`, met while decoding a `declared` that sits in the field `root`."""
    place = _PLACE.fullmatch(str(error))
    assert place, "every part of the pattern is optional"
    what, path = place["what"], place["path"] or ""
    field = (root + path).lstrip(".")
    expected = _type_at(inspect.type_info(declared), path, key=bool(place["key"]))

    if found := _UNKNOWN_FIELD.fullmatch(what):
        names = [each.encode_name for each in getattr(expected, "fields", ())]
        return unknown("field", _join(field, found[1]), [_join(field, name) for name in names])
    if found := _MISSING_FIELD.fullmatch(what):
        return invalid("'{field}' is missing", field=_join(field, found[1]))
    if found := _UNKNOWN_VALUE.fullmatch(what):
        return unknown(field, found[1], map(str, getattr(expected, "values", ())))
    if found := _WRONG_TYPE.fullmatch(what):
        wanted, got = Term(f"json.{found[1]}"), Term(f"json.{found[2]}")
        return invalid("'{field}' must be {wanted}, not {got}", field=field, wanted=wanted, got=got)
    if found := _OUT_OF_RANGE.fullmatch(what):
        return _out_of_range(field, is_length=bool(found[1]), side=found[2], limit=found[3])
    if repr(ID_PATTERN) in what:
        return invalid(
            "'{field}' takes ids: up to 64 lower-case letters, digits, - and _", field=field
        )
    return invalid("'{field}' is wrong: {cause}", field=field, cause=what[:200])


def _out_of_range(field: str, *, is_length: bool, side: str, limit: str) -> Rejection:
    if is_length and side == ">":
        return invalid("'{field}' needs a length of at least {limit}", field=field, limit=limit)
    if is_length:
        return invalid("'{field}' may have a length of at most {limit}", field=field, limit=limit)
    if side == ">":
        return invalid("'{field}' must be at least {limit}", field=field, limit=limit)
    return invalid("'{field}' must be at most {limit}", field=field, limit=limit)


def _join(parent: str, name: str) -> str:
    return f"{parent}.{name}" if parent else name


def _type_at(declared: inspect.Type | None, path: str, *, key: bool) -> inspect.Type | None:
    for name in _STEP.findall(path):
        declared = bare(declared)
        if name:
            fields = getattr(declared, "fields", ())
            declared = next((each.type for each in fields if each.encode_name == name), None)
        else:
            declared = getattr(declared, "item_type", getattr(declared, "value_type", None))
    return bare(getattr(bare(declared), "key_type", None) if key else declared)


def bare(declared: inspect.Type | None) -> inspect.Type | None:
    """A type without its description and without `| None`."""
    if isinstance(declared, inspect.Metadata):
        return bare(declared.type)
    if isinstance(declared, inspect.UnionType):
        return bare(next(t for t in declared.types if not isinstance(t, inspect.NoneType)))
    return declared
