"""A learner who knows the dice and the coach's English words, and nothing of the solver."""

import re

from games.display.figure_guide import GUIDES
from games.rules.position import Accept
from tests.support.coaching import holding

FACES = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def move_told(sentence, position):
    """Follows a sentence such as "Hold the two fours and the six."."""
    if taken := re.fullmatch(r"Take (.+) for (\d+)\spoints\.", sentence):
        (figure,) = (guide.figure for guide in GUIDES.values() if guide.name == taken[1])
        assert position.offers[figure] == int(taken[2])
        return Accept(figure)
    faces = []
    for group in re.fullmatch(r"Hold (.+)\.", sentence)[1].split(" and "):
        words = re.fullmatch(r"the (two )?(two|three|four|five|six)(?:e?s)?", group)
        faces += [FACES[words[2]]] * (2 if words[1] else 1)
    move = holding(position.dice, *faces)
    assert len(move.positions) == len(faces)
    return move


def move_told_by_rules(words, position):
    """Follows the rules that these words quote, exactly as they are worded. Each must fit the dice."""
    dice = sorted(position.dice)
    if "Take the best figure on offer, even a small one" in words:
        return Accept(max(position.offers, key=position.offers.get))
    good_pairs = [face for face in dice if dice.count(face) == 2 and face >= 3]
    fives_and_sixes = [face for face in dice if face >= 5]
    held = None
    if "Hold a pair of threes or better" in words:
        assert len(good_pairs) == 2
        # A learner keeps a low pair too, unless told not to.
        pairs = [face for face in dice if dice.count(face) == 2]
        held = good_pairs if "let ones and twos go" in words else pairs
    if "Add a spare six to a single pair, or else a spare five" in words:
        held = [*held, next(face for face in (6, 5) if dice.count(face) == 1)]
    if "Hold two pairs if both are threes or better" in words:
        assert len(good_pairs) == 4
        held = good_pairs
    if "With no pair above twos, hold only fives and sixes, or else a four" in words:
        assert not good_pairs
        held = fives_and_sixes or [4]
    if WEAK_THREES in words:
        assert position.rolls_left >= 3
        assert good_pairs == [3, 3]
        held = fives_and_sixes
    if LAST_ROLL in words:
        assert position.rolls_left == 1
        held = good_pairs + ([2, 2] if dice.count(2) == 2 and 6 not in good_pairs else [])
        held += [6] if 6 in dice and held in ([3, 3], [4, 4]) else []
    return holding(position.dice, *held)


WEAK_THREES = (
    "With three or more rolls left, if your highest pair is threes and you have a five or a six, "
    "hold only your fives and sixes."
)
LAST_ROLL = (
    "With one roll left and a pair of threes or better, hold every such pair. "
    "Add a pair of twos too, but not to sixes. "
    "Add a single die only if it is a six and you hold just two threes or two fours."
)
