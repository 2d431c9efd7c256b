from collections import Counter

from scores.domain import personal_data
from tests.support.visitors import Visitor


def test_the_totals_count_thrown_dice_of_ended_ranked_games_and_never_fall(visitor):
    def totals():
        page = Visitor().get("/fairness/")
        counts = [int(count) for count in page.all("[data-count]", "data-count")]
        return Counter({face: count for face, count in enumerate(counts, start=1) if count})

    thrown = Counter(visitor.start().dice + visitor.roll(0, 1).dice[2:])
    assert not totals()
    open_game = visitor.start(restart=1).dice
    assert totals() == thrown
    visitor.start(mode="practice")
    visitor.finish()
    personal_data.delete(visitor.player)
    assert totals() == thrown + Counter(open_game)
    visitor.start()
    visitor.finish()
    assert totals().total() == 16 + 120
    assert "χ² =" in visitor.get("/fairness/").text
