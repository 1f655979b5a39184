"""What each form may offer, and what it starts from."""

from collections.abc import Callable

from rollbook_events import Command
from rollbook_events.yokai_senso.burdens import ClearTrouble, DescribeTrouble, Hinder, Unhinder
from rollbook_events.yokai_senso.checks import Check, Choose, Save
from rollbook_events.yokai_senso.scenes import (
    CallOff,
    EndRounds,
    GrantActions,
    Impose,
    SetScene,
    StartActivity,
)
from rollbook_events.yokai_senso.sheets import Adjust, EditCharacter, Part, RuleOnEdit
from rollbook_events.yokai_senso.vocabulary import ANSWERS, USUAL_COUNTERS
from rollbook_projections import (
    UNUSED,
    Asking,
    Choice,
    Field,
    Form,
    about_a_character,
    closed_if_refused,
    named,
    offering,
    seen,
)
from rollbook_projections.table.chapters.forms import ruling
from rollbook_projections.yokai_senso.character import counter_name
from rollbook_projections.yokai_senso.shown import MOST_TROUBLES_DRAWN, task_shown, troubles_shown
from rollbook_rules.yokai_senso import edits
from rollbook_rules.yokai_senso.activities import company_facing
from rollbook_rules.yokai_senso.lookup import Spellings
from rollbook_rules.yokai_senso.rounds import actions_left, claim_action, current_round
from rollbook_rules.yokai_senso.state import CheckOwed, Figure, Game, SaveOwed


def _check(game: Game, figure: Figure, asking: Asking) -> Form:
    tasks = [task_shown(game, debt.task) for debt in game.owed(CheckOwed, figure.id)]
    owed = [Choice(task.number, task.heading(asking.words)) for task in tasks]
    fields = _attempt_fields(game, figure, asking) | {"task": offering(owed)}
    if actions_left(game, figure) == 0 and not owed:
        fields["reaction"] = Field(value=True)
        return Form(text=asking.words.say("only_a_reaction", id=figure.id), fields=fields)
    return Form(fields=fields)


def _start_activity(game: Game, figure: Figure, asking: Asking) -> Form:
    claim_action(game, figure)
    return Form(fields=_attempt_fields(game, figure, asking))


def _attempt_fields(game: Game, figure: Figure, asking: Asking) -> dict[str, Field]:
    others = [each for each in seen(game, asking).values() if each is not figure]
    any_action, requires = next(iter(figure.sheet.actions), ""), asking.text("requires") or None
    helpers = [
        each
        for each in others
        if each.id != asking.text("opponent")
        and asking.allows(
            Check(figure.id, any_action, helpers=(each.id,), requires=requires, reaction=True)
        )
    ]
    return _opposition(others, asking) | {
        "action": Field(choices=_rows(figure, "actions")),
        "helpers": offering(named(helpers)),
    }


def _opposition(others: list[Figure], asking: Asking) -> dict[str, Field]:
    opponent = next((each for each in others if each.id == asking.text("opponent")), None)
    return {
        "opponent": offering(named(others)),
        "opponent_action": offering(_rows(opponent, "actions") if opponent else []),
    }


def _impose(game: Game, asking: Asking) -> Form:
    everyone, ids = seen(game, asking), asking.values.get("characters")
    chosen = [each for each in everyone.values() if isinstance(ids, list) and each.id in ids]
    figures = chosen or company_facing(game, asking.text("opponent"))
    facing = {each.id for each in chosen}
    others = [each for each in everyone.values() if each.id not in facing]
    actions = _shared_actions(figures) if figures else []
    return Form(
        text=None if actions else asking.words.say("no_shared_action"),
        fields=_opposition(others, asking) | {"action": Field(choices=actions)},
    )


def _shared_actions(figures: list[Figure]) -> list[Choice]:
    """Each by a word that every sheet answers to, its id or its label, and under all its names."""
    sheets = [Spellings(each.sheet.actions, each.sheet.labels) for each in figures]

    def names(word: str) -> list[str]:
        found = zip(figures, (sheet.read("action", word) for sheet in sheets), strict=True)
        return list(dict.fromkeys(figure.sheet.label(id) for figure, id in found))

    shared = []
    for action in _rows(figures[0], "actions"):
        words = [word for word in (action.value, action.label) if all(s.find(word) for s in sheets)]
        if words:
            word = min(words, key=lambda each: len(names(each)))
            shared.append(Choice(word, " / ".join(names(word))))
    return shared


def _save(game: Game, figure: Figure, asking: Asking) -> Form:
    attributes = _rows(figure, "attributes")
    if isinstance(number := asking.values.get("owed"), int):
        open = [
            each for each in attributes if asking.allows(Save(figure.id, each.value, owed=number))
        ]
        return Form(fields={"attribute": Field(choices=open), "unrelated": UNUSED})
    known = (owed for owed in game.owed(SaveOwed, figure.id) if not owed.covert_trouble)
    is_owed = any(asking.text("attribute") in owed.attributes for owed in known)
    fields = {"attribute": Field(choices=attributes), "unrelated": Field(unused=not is_owed)}
    return Form(fields=fields | {"owed": UNUSED})


def _choose(game: Game, figure: Figure, asking: Asking) -> Form:
    answers = [each for each in ANSWERS.ids if asking.allows(Choose(figure.id, each))]
    if "choice" in asking.values and "owed" in asking.values:
        return closed_if_refused(game, asking)
    if not answers:
        asking.check(Choose(figure.id, "stand"))
    choices = [Choice(each, asking.words.say(f"answer_{each}")) for each in answers]
    return Form(fields={"choice": Field(choices=choices), "owed": UNUSED})


def _hinder(game: Game, figure: Figure, asking: Asking) -> Form:
    return Form(fields={"attribute": Field(choices=_rows(figure, "attributes"))})


def _unhinder(game: Game, figure: Figure, asking: Asking) -> Form:
    attributes = [each for each in _rows(figure, "attributes") if figure.is_hindered(each.value)]
    chosen = asking.text("attribute")
    # With secrets hidden from the screen, a secret cause is not offered.
    causes = dict.fromkeys(
        each.cause
        for each in figure.hindrances
        if chosen in (None, each.attribute) and (asking.sees_hidden or not each.secret)
    )
    choices = [Choice(cause, asking.words.say("cause", cause=cause)) for cause in causes]
    return Form(fields={"attribute": Field(choices=attributes), "cause": Field(choices=choices)})


def _describe_trouble(game: Game, figure: Figure, asking: Asking) -> Form:
    troubles = troubles_shown(figure, sees_hidden=asking.sees_hidden)
    chosen = [each for each in troubles if each.number == asking.values.get("number")]
    likeliest = chosen or [each for each in troubles if each.text is None] or troubles
    if not likeliest:
        return Form(fields={"number": Field(choices=[])})
    trouble = likeliest[-1]
    fields = {"number": Field(choices=_troubles(figure, asking), value=trouble.number)}
    if trouble.text:
        is_secret = any(t.covert_text for t in figure.troubles if t.number == trouble.number)
        fields |= {"text": Field(value=trouble.text), "secret": Field(value=is_secret)}
    return Form(fields=fields)


def _clear_trouble(game: Game, figure: Figure, asking: Asking) -> Form:
    number = UNUSED if asking.values.get("all") else Field(choices=_troubles(figure, asking))
    return Form(fields={"number": number})


def _troubles(figure: Figure, asking: Asking) -> list[Choice]:
    troubles = troubles_shown(figure, sees_hidden=asking.sees_hidden)[-MOST_TROUBLES_DRAWN:]
    return [Choice(each.number, each.heading(asking.words), each.text or "") for each in troubles]


def _call_off(game: Game, figure: Figure, asking: Asking) -> Form:
    tasks = game.tasks(figure.id)
    open = [task for task in tasks if asking.allows(CallOff(figure.id, task.number))]
    if "task" in asking.values:
        closed_if_refused(game, asking)
    elif not open:
        asking.check(CallOff(figure.id, tasks[0].number if tasks else None))
    shown = [task_shown(game, task, sees_hidden=asking.sees_hidden) for task in open]
    choices = [Choice(task.number, task.heading(asking.words)) for task in shown]
    return Form(
        fields={"task": Field(choices=choices, value=choices[0].value if choices else None)}
    )


def _adjust(game: Game, figure: Figure, asking: Asking) -> Form:
    sheet = figure.sheet
    written = {USUAL_COUNTERS.find(id) for id in sheet.counters}
    counters = [*sheet.rows("counters"), *(id for id in USUAL_COUNTERS.ids if id not in written)]
    choices = [
        Choice(id, counter_name(sheet, id, asking.words), str(sheet.counters.get(id, 0)))
        for id in counters
    ]
    return Form(fields={"counter": Field(choices=choices)})


def _edit(game: Game, figure: Figure, asking: Asking) -> Form:
    if asking.by_game_master:
        return Form()
    return Form(
        text=asking.words.say("edit_will_wait")
        if edits.chapter.needs_consent(game, figure)
        else None,
        fields=dict.fromkeys(("player", "non_player", "counters", "maxima"), UNUSED),
    )


def _grant_actions(game: Game, asking: Asking) -> Form:
    current_round(game)
    return Form()


def _set_scene(game: Game, asking: Asking) -> Form:
    return Form(
        fields={"narrative": Field(value=game.narrative), "danger": Field(value=game.danger)}
    )


def _rows(figure: Figure, part: Part) -> list[Choice]:
    return [Choice(id, figure.sheet.label(id)) for id in figure.sheet.rows(part)]


FORMS: dict[type[Command], Callable[[Game, Asking], Form]] = {
    Check: about_a_character(_check),
    StartActivity: about_a_character(_start_activity),
    Impose: _impose,
    Save: about_a_character(_save),
    Choose: about_a_character(_choose),
    Hinder: about_a_character(_hinder),
    Unhinder: about_a_character(_unhinder),
    DescribeTrouble: about_a_character(_describe_trouble),
    ClearTrouble: about_a_character(_clear_trouble),
    CallOff: about_a_character(_call_off),
    Adjust: about_a_character(_adjust),
    EditCharacter: about_a_character(_edit),
    RuleOnEdit: ruling,
    GrantActions: _grant_actions,
    EndRounds: closed_if_refused,
    SetScene: _set_scene,
}
