"""A loss is said in tenths of a point."""

import pytest
from django.utils import translation

from games.display.points import in_tenths, loss_in_words


@pytest.mark.parametrize(
    ("loss", "words"),
    [(0.04, "méně než desetinu bodu"), (0.25, "0,3 bodu"), (1.02, "1 bod"), (19.996, "20 bodů")],
)
def test_a_loss_is_in_tenths(loss, words):
    with translation.override("cs"):
        assert loss_in_words(in_tenths(loss)).replace("\N{NO-BREAK SPACE}", " ") == words
