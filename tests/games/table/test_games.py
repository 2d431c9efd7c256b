import pytest
from django.db import IntegrityError, transaction

from games.models import AcceptedFigure, Game, Roll


@pytest.mark.parametrize(
    "breach",
    [
        lambda game: Roll.objects.create(game=game, number=1, dice=game.dice),
        lambda game: Roll.objects.create(game=game, number=0, dice=game.dice),
        lambda game: Roll.objects.create(game=game, number=21, dice=game.dice),
        lambda game: Roll.objects.create(game=game, number=2, dice=(1, 2, 3, 7, 5, 6)),
        lambda game: Roll.objects.create(game=game, number=2, dice=(1, 2, 3, 4, 5)),
        lambda game: Game.objects.update(dice=(1, 2, 3, 4, 5, 0)),
        lambda game: Game.objects.update(status="finished"),
        lambda game: game.player.games.create(secret=b"", dice=game.dice),
        lambda game: AcceptedFigure.objects.create(roll=game.rolls.get(), figure="cisla", points=12),
    ],
)
def test_the_database_guards_the_invariants(pokr, breach):
    pokr.accept("pokr")
    with pytest.raises(IntegrityError), transaction.atomic():
        breach(pokr.game)
