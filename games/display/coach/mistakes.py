"""A game's mistakes, grouped by the advice that would have prevented them."""

from collections.abc import Sequence
from typing import NamedTuple

from games.display.coach.explanations import Explanation
from games.display.points import whole_shares
from games.rules import moments
from games.rules.review import Step


class Mistake(NamedTuple):
    explanation: Explanation
    points: int
    words: list[str]
    """What its explanation adds to those of the costlier mistakes of its kind."""


class Kind(NamedTuple):
    title: str
    points: int
    mistakes: list[Mistake]
    """The costliest first."""

    @property
    def example(self) -> Explanation:
        return _example([mistake.explanation for mistake in self.mistakes])


def kinds_of_mistakes(steps: Sequence[Step]) -> list[Kind]:
    """The costliest first, in whole points that add up to what the game lost."""
    mistakes = [step for step in steps if step.is_mistake]
    groups = moments.by_cost(mistakes, kind_of=lambda step: str(Explanation(step).advice.title))
    lost = round(sum(step.loss for step in steps))
    shares = whole_shares([group.lost for group in groups], lost)
    return [
        Kind(group.kind, points, _explained(group.steps, points, is_lead=group is groups[0]))
        for group, points in zip(groups, shares, strict=True)
    ]


def _explained(steps: list[Step], points: int, *, is_lead: bool) -> list[Mistake]:
    """No sentence comes twice, and a review has led with the advice on its costliest kind."""
    explanations = [Explanation(step) for step in steps]
    shares = whole_shares([step.loss for step in steps], points)
    said = {str(_example(explanations).advice.text)} if is_lead else set()
    mistakes = []
    for explanation, share in zip(explanations, shares, strict=True):
        texts = (str(explanation.advice.text), *explanation.remarks_on_mistake)
        words = [text for text in texts if text not in said]
        said.update(words)
        mistakes.append(Mistake(explanation, share, words))
    return mistakes


def _example(explanations: list[Explanation]) -> Explanation:
    """The costliest mistake that the advice alone puts right, if there is one."""
    return next((each for each in explanations if each.advice_suffices), explanations[0])
