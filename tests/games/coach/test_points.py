"""A loss is said in whole points."""

import pytest
from django.utils import translation

from games.display.points import loss_in_words


@pytest.mark.parametrize(
    ("loss", "words"), [(0.04, "méně než bod"), (0.7, "méně než bod"), (1.2, "1 bod"), (19.996, "20 bodů")]
)
def test_a_loss_is_in_whole_points(loss, words):
    with translation.override("cs"):
        assert loss_in_words(loss).replace("\N{NO-BREAK SPACE}", " ") == words
