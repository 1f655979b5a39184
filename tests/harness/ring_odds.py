"""The odds of The One Ring's dice, worked out apart from our own code."""

from fractions import Fraction

import icepool

FEAT = icepool.Die([*range(11), 12])


def chances(preview):
    return {each.id: Fraction(each.exact) for each in [preview.success, *preview.chances]}


def exact(rank, tn, feat=FEAT, weary=False, miserable=False):
    """The feat die's value and the outcome, by icepool and the rules as the book gives them."""
    die = icepool.d6.map(lambda n: icepool.Vector([0 if weary and n <= 3 else n, int(n == 6)]))
    pool = rank @ die if rank else icepool.Die([icepool.Vector([0, 0])])

    def judge(value, dice):
        if (value != 12 and value + dice[0] < tn) or (miserable and value == 0):
            return value, "failure"
        return value, ["success", "great", "extraordinary"][min(dice[1], 2)]

    return icepool.map(judge, feat, pool, star=False)


def chance_of(die, happens):
    return Fraction(sum(ways for fall, ways in die.items() if happens(*fall)), die.denominator())
