"""Checks that a game's catalogues cover its code."""

import ast
import tomllib
from importlib.resources import files
from pathlib import Path
from string import Formatter

import msgspec

from rollbook.descriptions.schemas import rewritten, self_contained
from rollbook_events.command import ENVELOPE_FIELDS
from rollbook_projections.table.catalogue import SHARED_WORDING, read_folder

TEMPLATE_POSITION = {"Rejection": 1, "invalid": 0, "not_found": 0, "against_rules": 0}


def refusals_in(*paths):
    """The template of every rejection that the code under `paths` can raise."""
    found = set()
    for source in (file for path in paths for file in _sources(Path(str(path)))):
        for call in ast.walk(ast.parse(source.read_text("utf-8"))):
            position = TEMPLATE_POSITION.get(getattr(getattr(call, "func", None), "id", None))
            if position is not None and source.name != "rejection.py":
                template = call.args[position]
                assert isinstance(template, ast.Constant), f"{source}:{call.lineno} is no literal"
                found.add(template.value)
    return found


def untranslated(refusals, *folders):
    """The refusals with no Spanish, or whose Spanish names other details."""
    spanish = _section("refusals", "es", *folders)
    return sorted(each for each in refusals if _details(spanish.get(each)) != _details(each))


def hints_in(*kinds):
    """Every description in the forms of `kinds`, as `[hints]` is keyed."""
    found = set()

    def note(schema):
        if "description" in schema:
            found.add(" ".join(schema["description"].split()))
        return schema

    for kind in kinds:
        rewritten(self_contained(kind), note)
    return found


def hint_gaps(hints, folder):
    """The hints with no Spanish, and the Spanish in `folder` that is for none of them."""
    missing = hints - _section("hints", "es", folder).keys()
    unused = read_folder(_own(folder), "es")["hints"].keys() - hints
    gaps = [f"es hint: {each}" for each in sorted(missing)]
    return gaps + [f"unused hint: {each}" for each in sorted(unused)]


def gaps_in(system):
    """All that a game fails to word, in either language."""
    game, own, folder = system.rulebook.game, system.rulebook.own, system.wording
    layers = ("events", "rules", "projections")
    packages = [
        files(f"rollbook_{layer}.{name}")
        for layer in layers
        for name in (game, *system.shared_kits)
    ]
    refusals = refusals_in(*packages)
    gaps = [f"es refusal: {each}" for each in untranslated(refusals, folder)]
    stale = read_folder(folder, "es")["refusals"].keys() - refusals
    gaps += [f"unused refusal: {each}" for each in sorted(stale)]
    for language in ("en", "es"):
        for section, kinds in (("events", own.effects), ("commands", own.rules)):
            worded = _section(section, language, folder)
            names = (kind.type_name() for kind in kinds)
            names = (name for name in names if f"*.{name.partition('.')[2]}" not in worded)
            gaps += [f"{language} {section}: {name}" for name in names if name not in worded]
    for section in ("phrases", "terms"):
        missing = read_folder(folder, "en")[section].keys() - _section(section, "es", folder).keys()
        gaps += [f"es {section}: {key}" for key in sorted(missing - _notation(folder))]
    forms = [*own.rules, system.rulebook.house_rules]
    gaps += hint_gaps(hints_in(*forms), folder)
    fields = fields_of(forms) - {"type", *ENVELOPE_FIELDS}
    unlabelled = fields - _section("fields", "es", folder).keys()
    return gaps + [f"es fields: {field}" for field in sorted(unlabelled)]


def _notation(folder):
    """The phrases with no words of their own, which need no translation."""
    found = (each / "en" / "notation.toml" for each in _layers(folder))
    texts = (file.read_text("utf-8") for file in found if file.is_file())
    return {phrase for text in texts for phrase in tomllib.loads(text)["phrases"]}


def _layers(folder):
    return folder if isinstance(folder, tuple) else (folder,)


def _own(folder):
    """A shared folder may hold hints that only another game shows."""
    return _layers(folder)[-1]


def _sources(path):
    return path.rglob("*.py") if path.is_dir() else [path]


def _section(section, language, *folders):
    merged = {}
    for folder in (SHARED_WORDING, *folders):
        merged |= read_folder(folder, language)[section]
    return merged


def _details(template):
    if template is None:
        return None
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def fields_of(structs):
    _, schemas = msgspec.json.schema_components(structs)
    return {field for schema in schemas.values() for field in schema.get("properties", {})}
