"""The cards that say whose move it is in a combat, with the usual moves as buttons."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rollbook_events import Command
from rollbook_events.ring.combat import EndCombat, PlayRound, TakeStance, Warn
from rollbook_projections import Action, Pending, Words
from rollbook_projections.ring.labels import label
from rollbook_rules.ring.combat.board import current_combat, victor
from rollbook_rules.ring.combat.onset import caught_out, warnings_left
from rollbook_rules.ring.company import RingHero
from rollbook_rules.ring.turn_order import FOES, ROUND, VICTORY
from rollbook_rules.ring.ventures import AnyRing, Foe
from rollbook_rules.table.turn_order import Move

MOST_BUTTONS = 6


class Cards:
    def __init__(self, game: AnyRing, words: Words) -> None:
        self._game, self._combat, self._words = game, current_combat(game), words

    def victory(self) -> Pending | None:
        game, combat, words = self._game, self._combat, self._words
        if not (side := victor(game, combat)):
            return None
        text = words.say("combat", step=combat.step, round=combat.round, victor=side)
        answers = [Action.of(words.say("end"), game.own(EndCombat)())]
        return Pending(kind="combat", text=text, answers=answers).about(VICTORY)

    def warnings(self) -> Iterator[Pending]:
        game, combat, words = self._game, self._combat, self._words
        surprised = caught_out(game, combat)[:MOST_BUTTONS]
        for hero in dict.fromkeys(warnings_left(game, combat)):
            answers = [Action.of(words.name(id), game.own(Warn)(hero, id)) for id in surprised]
            text = words.say("may_warn", hero=hero)
            warning = Pending(kind="warning", text=text, character=hero, answers=answers)
            yield warning.about(Move("warning", hero))

    def stance(self, hero: RingHero, open_to_them: Iterable[str]) -> Pending:
        take = self._game.own(TakeStance)
        others = (each for each in open_to_them if each != hero.stance)
        return Pending(
            kind="stance",
            text=self._words.say("may_change_stance", hero=hero.id, stance=hero.stance),
            character=hero.id,
            answers=[Action.of(label(self._words, each), take(hero.id, each)) for each in others],
            optional=True,
        ).about(ROUND)

    def turn(self, hero: RingHero, deeds: list[Action]) -> Pending:
        phrase = "may_volley" if self._combat.step == "volleys" else "has_turn"
        text = self._words.say(phrase, hero=hero.id)
        turn = Pending(kind="turn", text=text, character=hero.id, answers=deeds)
        return turn.about(Move("turn", hero.id))

    def opening(self, move_on: Command | None, *, foes_wait: bool = False) -> Pending:
        """It is the same whether or not the foes can shoot, which is on their sheets."""
        combat, words = self._combat, self._words
        may_shoot = combat.step == "volleys" and combat.volleys and not foes_wait
        is_over = combat.enemy_surprised or combat.foe_volleys_played
        answers = [self._play_foes()] if may_shoot and not is_over else []
        answers += [Action.of(words.say("move_on"), move_on)] if move_on else []
        text = words.say("combat", step=combat.step, round=0, volleys=combat.volleys, victor=None)
        return Pending(kind="combat", text=text, answers=answers).about(ROUND)

    def foes_turn(
        self, foes: Sequence[Foe], attacks: Mapping[str, Command], move_on: Command
    ) -> Pending:
        """`attacks` are by foe."""
        words = self._words
        answers = [
            self._play_foes(),
            *(Action.of(foe.name, attacks[foe.id]) for foe in foes if foe.id in attacks),
            Action.of(words.say("move_on"), move_on),
        ]
        text = words.say("whose_turn", names=[foe.name for foe in foes])
        return Pending(kind="turn", text=text, answers=answers).about(FOES)

    def _play_foes(self) -> Action:
        play = self._game.own(PlayRound)(foes_only=True, carry_on=True)
        return Action.of(self._words.say("play_foes"), play)
