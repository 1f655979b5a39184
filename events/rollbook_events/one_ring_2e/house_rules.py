"""The numbers that a table may replace. `docs/players/one-ring-2e.md` says where they come from."""

from typing import Annotated, Literal

from msgspec import Meta

from rollbook_events.one_ring_2e.gear import Living
from rollbook_events.one_ring_2e.terms import (
    Calling,
    Find,
    Hoard,
    Severity,
    Undertaking,
    Virtue,
)
from rollbook_events.one_ring_2e.venture_rules import VentureRules
from rollbook_events.ring.fields import Points, Rank, Small
from rollbook_events.ring.tables import Costs, Pip, meaning, rows

Hours = Annotated[int, Meta(ge=1, le=240)]


class SecondEditionRules(VentureRules, frozen=True, kw_only=True):
    """The house rules of The One Ring, second edition."""

    solo: Annotated[bool, meaning("Play by the rules for a lone hero.")] = False

    # Hero and dice
    tn_base: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        meaning("What an attribute is taken from for its target number: 20, or 18 in solo play."),
    ] = None
    max_rank: Annotated[Rank, meaning("The highest rank in anything.")] = 6
    max_dice: Annotated[Rank, meaning("The most success dice in a roll.")] = 12
    dice_from: Annotated[
        dict[Literal["hope", "inspired", "support", "focus", "useful_item"], Rank],
        meaning("The dice that each kind of help gives."),
    ] = rows(hope=1, inspired=2, support=1, focus=2, useful_item=1)
    focus_die: Annotated[
        Literal["helping_focus", "helped_by_focus"],
        meaning("Whether support gives more to the supporter's focus, or from the roller's."),
    ] = "helping_focus"

    # Endurance, wounds and rest
    hours_for: Annotated[
        dict[Literal["waking", "dying", "light_wound", "second_treatment"], Hours],
        meaning("The hours that each of these takes."),
    ] = rows(waking=1, dying=1, light_wound=3, second_treatment=24)
    dying_days: Annotated[Small, meaning("The days that dying adds to a wound.")] = 10
    poison_dice: Annotated[dict[Severity, Rank], meaning("Dice lost to cure a poison.")] = rows(
        moderate=0, severe=1, grievous=2
    )

    # Shadow and fellowship
    most_flaws: Annotated[Small, meaning("The flaws with which the Shadow takes a hero.")] = 4
    focus_shadow: Annotated[Small, meaning("Shadow when one's focus comes to harm.")] = 1
    solo_fellowship: Annotated[Small, meaning("The least fellowship rating in solo play.")] = 3

    # Fellowship phase
    session_points: Annotated[
        dict[Literal["skill_points", "adventure_points"], Small],
        meaning("What a session earns."),
    ] = rows(skill_points=3, adventure_points=3)
    rank_costs: Annotated[Costs, meaning("The points for ranks 1 and up.")] = (4, 8, 12, 20, 26, 30)
    virtues: Annotated[dict[Virtue, Small], meaning("What each virtue adds.")] = rows(
        confidence=2, dour_handed=1, hardiness=2, mastery=2, nimbleness=1, prowess=1
    )
    free_undertakings: Annotated[
        dict[Calling, Undertaking], meaning("The undertaking that each calling makes free.")
    ] = rows(
        warden="gather_rumours",
        messenger="meet_patron",
        scholar="ponder_maps",
        captain="strengthen_fellowship",
        treasure_hunter="study_magical_items",
        champion="write_a_song",
    )
    scar_cost: Annotated[Small, meaning("Adventure points to heal a scar.")] = 5
    heir: Annotated[
        dict[Literal["a_year", "playable", "most"], Small], meaning("An heir's creation points.")
    ] = rows(a_year=5, playable=10, most=20)

    # Treasure
    living_treasure: Annotated[
        dict[Living, Points], meaning("The Treasure that lifts a hero to each standard of living.")
    ] = rows(common=30, prosperous=90, rich=180, very_rich=300)
    living_items: Annotated[dict[Living, Small], meaning("Useful items for a new hero.")] = rows(
        poor=0, frugal=1, common=2, prosperous=3, rich=4, very_rich=4
    )
    living_vigour: Annotated[dict[Living, Small], meaning("The Vigour of a mount.")] = rows(
        poor=0, frugal=0, common=1, prosperous=2, rich=3, very_rich=3
    )
    pack_treasure: Annotated[Small, meaning("The Treasure that a pack animal carries.")] = 10
    hoard_dice: Annotated[dict[Hoard, Rank], meaning("Dice of Treasure for each hero.")] = rows(
        lesser=1, greater=2, marvellous=3
    )
    hoard_feat_dice: Annotated[dict[Hoard, Rank], meaning("Feat dice rolled for finds.")] = rows(
        lesser=2, greater=4, marvellous=6
    )
    finds: Annotated[dict[Pip, Find], meaning("What is found, by a success die.")] = rows(
        **dict.fromkeys("123", "one_blessing"),
        **dict.fromkeys("45", "two_blessings"),
        **dict.fromkeys("6", "famous_gear"),
    )
    find_shadow: Annotated[dict[Find, Small], meaning("The Shadow of a find on the Eye.")] = rows(
        one_blessing=1, two_blessings=2, famous_gear=3
    )
