"""Undertakings: what the company does with a fellowship phase."""

from collections.abc import Iterator

from msgspec import structs

from rollbook_events import Event, Rejection, against_rules, invalid
from rollbook_events.one_ring_2e.growth import Undertake, Undertaken
from rollbook_events.one_ring_2e.terms import CALLINGS, UNDERTAKINGS, VENTURES, Undertaking
from rollbook_events.ring.fields import MAX_LINES
from rollbook_events.vocabulary import plain, unknown
from rollbook_rules import Chapter, Turn
from rollbook_rules.one_ring_2e.edits import EDITS
from rollbook_rules.one_ring_2e.phases import current_respite
from rollbook_rules.one_ring_2e.ranks import Price, check_points
from rollbook_rules.one_ring_2e.scores import change
from rollbook_rules.one_ring_2e.shadow import change_scars
from rollbook_rules.one_ring_2e.state import Game, Hero, Song
from rollbook_rules.one_ring_2e.treasure import pay
from rollbook_rules.ring.belongings import check_funds
from rollbook_rules.ring.company import active_hero

ONLY_AT_YULE: tuple[Undertaking, ...] = ("heal_scars", "raise_an_heir", "recount_a_story")

chapter = Chapter[Game]()


def free_undertakings(game: Game) -> set[Undertaking]:
    """One of these comes on top of what the phase allows, thanks to a calling in the company."""
    callings = (CALLINGS.find(hero.sheet.calling or "") for hero in game.company)
    return {game.house_rules.free_undertakings[each] for each in callings if each}


def _check_time_for(game: Game, hero: Hero, undertaking: Undertaking) -> None:
    respite = current_respite(game)
    if undertaking in ONLY_AT_YULE and not respite.year_end:
        raise against_rules("that is undertaken only at Yule")
    if undertaking in game.undertaken and undertaking not in ONLY_AT_YULE:
        raise against_rules("the company has undertaken that in this phase")

    def fits(deeds: list[tuple[str, Undertaking]]) -> bool:
        return len(deeds) <= (len({doer for doer, _ in deeds}) if respite.year_end else 1)

    deeds, free = [*respite.undertaken, (hero.id, undertaking)], free_undertakings(game)
    but_one = (deeds[:at] + deeds[at + 1 :] for at, (_, deed) in enumerate(deeds) if deed in free)
    if not (fits(deeds) or any(map(fits, but_one))):
        raise against_rules(
            "a phase has time for one undertaking, or one a hero at Yule, and one that a calling "
            "makes free"
        )


@chapter.rule
def undertake(game: Game, command: Undertake, turn: Turn) -> Iterator[Event]:
    hero, undertaking = active_hero(game, command.hero), UNDERTAKINGS.read(command.undertaking)
    _check_time_for(game, hero, undertaking)
    done = Undertaken(hero.id, undertaking, (command.text or "").strip() or None)
    match undertaking:
        case "write_a_song":
            yield _song(game, done, command)
        case "heal_scars":
            yield from _heal_scar(game, hero, done)
        case "raise_an_heir":
            yield from _raise_heir(game, hero, done, command.treasure)
        case "recount_a_story":
            yield from _recount(game, hero, done, command.trait, turn)
        case _:
            yield done


def _song(game: Game, done: Undertaken, command: Undertake) -> Undertaken:
    if done.text is None or command.venture is None:
        raise invalid("'{field}' is missing", field="venture" if done.text else "text")
    if plain(done.text) in map(plain, game.songs):
        raise against_rules("the company knows a song of that name").at("text")
    if len(game.songs) >= MAX_LINES:
        raise Rejection("too_large", "the company may know {limit} songs", limit=MAX_LINES)
    return structs.replace(done, venture=VENTURES.read(command.venture))


def _heal_scar(game: Game, hero: Hero, done: Undertaken) -> Iterator[Event]:
    price = Price(game.house_rules.scar_cost, "adventure_points")
    if not hero.scars:
        raise against_rules("{hero} has no scar", hero=hero.name)
    check_points(hero, price)
    yield done
    yield from change(game, hero, price.score, -price.points, "spending")
    yield from change_scars(game, hero, -1, "undertaking")


def most_for_heir(game: Game, hero: Hero) -> int:
    heir = game.house_rules.heir
    return max(0, min(heir["a_year"], heir["most"] - hero.heir_points))


def _raise_heir(game: Game, hero: Hero, done: Undertaken, points: int | None) -> Iterator[Event]:
    """With no `points` named, as many as the hero can give."""
    most, wealth = most_for_heir(game, hero), hero.treasure + hero.treasure_at_home
    points = points or max(1, min(most, wealth, hero.adventure_points))
    if points > most:
        raise against_rules("the heir can take {limit} more points", limit=most).at("treasure")
    check_funds(hero, points)
    check_points(hero, Price(points, "adventure_points"))
    yield done
    yield from pay(game, hero, points)
    yield from change(game, hero, "adventure_points", -points, "spending")
    yield from change(game, hero, "heir_points", points, "undertaking")


def _recount(
    game: Game, hero: Hero, done: Undertaken, old: str | None, turn: Turn
) -> Iterator[Event]:
    traits = list(hero.sheet.traits)
    if done.text is None or old is None:
        raise invalid("'{field}' is missing", field="trait" if done.text else "text")
    if plain(old) not in (known := list(map(plain, traits))):
        raise unknown("trait", old, traits).at("trait")
    traits[known.index(plain(old))] = done.text
    yield done
    sheet = structs.replace(hero.sheet, traits=tuple(traits))
    yield from EDITS.record(game, hero, hero.name, hero.player, sheet, turn)


@chapter.effect
def undertaken(game: Game, event: Undertaken) -> None:
    current_respite(game).undertaken.append((event.hero, event.undertaking))
    game.undertaken.append(event.undertaking)
    if event.text and event.venture:
        game.songs[event.text] = Song(venture=event.venture)
