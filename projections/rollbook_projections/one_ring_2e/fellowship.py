"""The fellowship and its phase as people meet them: the pool, ranks, undertakings and songs."""

from collections.abc import Iterator

from rollbook_events.one_ring_2e.fellowship import Consent, DrawHope, NameFocus, NamePatron
from rollbook_events.one_ring_2e.gear import REWARDS
from rollbook_events.one_ring_2e.growth import (
    Advance,
    AdventuringPhase,
    EndChapter,
    FellowshipPhase,
    FellowshipPhaseOpened,
    Sing,
    Undertake,
)
from rollbook_events.one_ring_2e.terms import (
    MEASURES,
    SKILLS,
    UNDERTAKINGS,
    VIRTUES,
    Undertaking,
)
from rollbook_projections import (
    UNUSED,
    Asking,
    Choice,
    Field,
    Form,
    Pending,
    Words,
    allowed,
    closed_if_refused,
    named,
    offering,
    term_choices,
    unused_unless,
)
from rollbook_projections.one_ring_2e.belongings import gear_choices
from rollbook_projections.one_ring_2e.hero_panels import ranks_on_offer
from rollbook_projections.one_ring_2e.rolls import about_a_hero, companions, roll_options
from rollbook_projections.one_ring_2e.section import Section
from rollbook_projections.ring.pool import votes
from rollbook_rules.one_ring_2e import fellowship, songs, undertakings
from rollbook_rules.one_ring_2e.phases import current_respite
from rollbook_rules.one_ring_2e.ratings import is_overshadowed
from rollbook_rules.one_ring_2e.state import Game, Hero
from rollbook_rules.ring.company import active_hero, ids
from rollbook_rules.ring.pool import HopeRequest

_SHORTEST_PHASE = 7


def _numbers(most: int) -> list[Choice]:
    return [Choice(each, str(each)) for each in range(1, most + 1)]


@about_a_hero
def _draw_hope(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(DrawHope(hero.id))
    text = asking.words.say("pool_terms", pool=fellowship.pool(game), of=fellowship.rating(game))
    points = Field(choices=_numbers(fellowship.can_draw(game, hero)))
    return Form(text=text, fields={"points": points})


@about_a_hero
def _name_focus(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(NameFocus(hero.id))
    choices = companions(game, hero)
    kept = hero.focus if any(each.value == hero.focus for each in choices) else None
    return Form(fields={"focus": Field(choices=choices, value=kept)})


def _name_patron(game: Game, asking: Asking) -> Form:
    return Form(
        fields={"patron": Field(value=game.patron), "bonus": Field(value=game.patron_bonus)}
    )


def _fellowship_phase(game: Game, asking: Asking) -> Form:
    asking.check(FellowshipPhase("?"))
    lost = ids(hero for hero in game.company if is_overshadowed(hero))
    text = asking.words.say("will_be_lost", heroes=lost) if lost else None
    shed = Field(hint=asking.words.say("shadow_shed"))
    return Form(text=text, fields={"days": Field(value=_SHORTEST_PHASE), "shadow": shed})


def _end_chapter(game: Game, asking: Asking) -> Form:
    foci = {hero.focus for hero in game.company}
    harmed = offering(named(hero for hero in game.company if hero.id in foci))
    return Form(fields={"absent": offering(named(game.company)), "harmed": harmed})


@about_a_hero
def _advance(game: Game, hero: Hero, asking: Asking) -> Form:
    words = asking.words
    active_hero(game, hero.id)
    current_respite(game)
    if not (ranks := [Choice(*each) for each in ranks_on_offer(game, hero, words)]):
        return Form(closed=words.say("no_rank_affordable", hero=hero.id))
    measure, word = MEASURES.find(asking.text("raise") or ""), asking.text("reward") or ""
    fields = {"raise": Field(choices=ranks)}
    if measure == "valour":
        gear = gear_choices(hero, words)

        def takers(reward: str) -> list[Choice]:
            return [g for g in gear if asking.allows(Advance(hero.id, "valour", reward, g.value))]

        fields["reward"] = _gifts(asking, [each for each in REWARDS.ids if takers(each)])
        items = takers(word) if REWARDS.find(word) else []
        fields["item"] = Field(choices=items, value=items[0].value) if items else UNUSED
    elif measure == "wisdom":
        plain = (each for each in SKILLS.ids if each not in hero.sheet.favoured_skills)
        fields["reward"] = _gifts(asking, list(VIRTUES.ids))
        fields["skills"] = Field(choices=term_choices(words, plain))
    virtue = VIRTUES.find(word) if measure == "wisdom" else None
    needed = {
        "reward": measure,
        "item": measure == "valour",
        "attribute": virtue == "prowess",
        "skills": virtue == "mastery",
    }
    return Form(fields=fields | unused_unless(needed))


def _gifts(asking: Asking, gifts: list[str]) -> Field:
    """Any other is taken by choosing none, and then writing it on the sheet."""
    words = asking.words
    choices = [Choice(each, words.label(each), words.term(f"gift.{each}")) for each in gifts]
    return Field(choices=choices, hint=words.say("other_gift")) if choices else Field()


@about_a_hero
def _undertake(game: Game, hero: Hero, asking: Asking) -> Form:
    words, traits, free = asking.words, hero.sheet.traits, undertakings.free_undertakings(game)
    first_trait = next(iter(traits), None)

    def at_best(deed: str) -> Undertake:
        return Undertake(hero.id, deed, "?", first_trait, venture="journey")

    def detail(deed: Undertaking) -> str:
        return words.term("free_by_calling") if deed in free else ""

    deeds = [Choice(each, words.label(each), detail(each)) for each in UNDERTAKINGS.ids]
    chosen = UNDERTAKINGS.find(asking.text("undertaking") or "")
    wealth = hero.treasure + hero.treasure_at_home
    most = min(undertakings.most_for_heir(game, hero), wealth, hero.adventure_points)
    fields = {
        "undertaking": Field(choices=allowed(asking, deeds, at_best)),
        "text": Field(hint=words.say("undertaking_text", deed=chosen)),
        "venture": Field(value="journey"),
        "trait": Field(choices=[Choice(each, each) for each in traits], value=first_trait),
        "treasure": Field(choices=_numbers(most), value=most),
    }
    needed = {
        "text": chosen in ("write_a_song", "recount_a_story", "meet_patron"),
        "venture": chosen == "write_a_song",
        "trait": chosen == "recount_a_story",
        "treasure": chosen == "raise_an_heir",
    }
    text = words.say("undertaking_terms", deed=chosen, rules=game.house_rules) if chosen else None
    return Form(text=text, fields=fields | unused_unless(needed))


@about_a_hero
def _sing(game: Game, hero: Hero, asking: Asking) -> Form:
    asking.check(Sing(hero.id))
    titles = songs.songs_for(game, hero)
    song = Field(choices=[Choice(title, title) for title in titles], value=titles[0])
    return Form(fields=roll_options(game, hero, asking, "song") | {"song": song})


def _pending(game: Game, words: Words) -> Iterator[Pending]:
    for request in game.owed(HopeRequest):
        yield from (card.about(request) for card in votes(game, request, Consent, words))


SECTION = Section(
    forms={
        DrawHope: _draw_hope,
        NameFocus: _name_focus,
        NamePatron: _name_patron,
        EndChapter: _end_chapter,
        FellowshipPhase: _fellowship_phase,
        AdventuringPhase: closed_if_refused,
        Advance: _advance,
        Undertake: _undertake,
        Sing: _sing,
    },
    cues={"fellowship_start": lambda event: isinstance(event, FellowshipPhaseOpened)},
    frequent=(Advance, Undertake, EndChapter),
    pending=_pending,
    attempts={Sing: songs.attempt_of},
)
