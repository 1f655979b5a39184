"""The scene as a whole: its mode, its round, and what everyone is busy with."""

from rollbook_events.yokai_senso.burdens import ClearTrouble
from rollbook_events.yokai_senso.scenes import GrantActions, NextRound, SetScene
from rollbook_projections import Action, Badge, Display, Row, Score, View, Words
from rollbook_projections.yokai_senso.character import panels_of
from rollbook_projections.yokai_senso.shown import (
    MOST_TROUBLES_DRAWN,
    TaskShown,
    earlier_troubles,
    task_shown,
    troubles_shown,
)
from rollbook_rules.yokai_senso.rounds import actions_left
from rollbook_rules.yokai_senso.state import Figure, Game


class SceneView(View, frozen=True, kw_only=True):
    """`clock` is in seconds. `activities` are those whose time has yet to pass."""

    clock: int
    round: int | None
    narrative: bool
    danger: bool
    activities: list[TaskShown]


def company_view(game: Game, words: Words, sees_hidden: bool) -> SceneView:
    figures = {id: each for id, each in game.characters.items() if sees_hidden or not each.hidden}
    activities = [
        task_shown(game, task, sees_hidden=sees_hidden)
        for task in game.activities
        if task.attempt.character in figures
    ]
    in_round = figures.values() if game.round else []
    panels = {
        "scene": _scene_rows(game, words) if sees_hidden else [],
        "round": [_round_row(game, each, words, sees_hidden) for each in in_round],
        "activities": [
            Row(f"{words.name(each.character)}: {each.heading(words)}", each.detail(words))
            for each in activities
        ],
        "troubles": _trouble_rows(game, words) if sees_hidden else [],
    }
    badges = [Badge("narrative", words.term("narrative"))] if game.narrative else []
    badges += [Badge("danger", words.term("danger"), "danger")] if game.danger else []
    return SceneView(
        clock=game.clock,
        round=game.round,
        narrative=game.narrative,
        danger=game.danger,
        activities=activities,
        display=Display(
            scores=[Score("round", words.term("round"), game.round)] if game.round else [],
            badges=badges,
            panels=panels_of(panels, words),
        ),
    )


def _scene_rows(game: Game, words: Words) -> list[Row]:
    """The game master's switches."""

    def switch(id: str, is_on: bool, flip: SetScene) -> Row:
        button = Action.of(words.say("switch", on=not is_on), flip)
        return Row(words.term(id), words.say("switched", on=is_on), is_on, button)

    advance = Action.of(words.command_title(NextRound), NextRound())
    return [
        switch("narrative", game.narrative, SetScene(narrative=not game.narrative)),
        switch("danger", game.danger, SetScene(danger=not game.danger)),
        Row(words.term("round"), str(game.round or "—"), action=advance),
    ]


def _round_row(game: Game, figure: Figure, words: Words, is_game_master: bool) -> Row:
    left = actions_left(game, figure)
    grant = Action.of(words.command_title(GrantActions), GrantActions(figure.id))
    value = words.say("actions_left", left=left)
    return Row(figure.name, value, bool(left), grant if is_game_master else None)


def _trouble_rows(game: Game, words: Words) -> list[Row]:
    """Everyone's troubles, covert ones too, for the game master to clear."""
    rows = []
    for figure in game.characters.values():
        whose, troubles = f"{figure.name}: ", troubles_shown(figure, sees_hidden=True)
        rows += earlier_troubles(troubles, words, whose)
        for each in troubles[-MOST_TROUBLES_DRAWN:]:
            clear = Action.of(words.say("clear"), ClearTrouble(figure.id, each.number))
            rows.append(Row(whose + each.heading(words), each.detail(words), action=clear))
    return rows
