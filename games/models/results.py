"""What a game leaves in its round."""

from django.db import models

from games.models.deals import Deal
from games.models.games import Game
from games.models.rooms import Member


class Result(models.Model):
    """What a member's ended game leaves in its round. Places are worked out from the results.

    A result stays even if its game is deleted or its member leaves.
    """

    round = models.ForeignKey(Deal, models.CASCADE, related_name="results", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="results")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="result")
    points = models.PositiveSmallIntegerField()
    # What its decisions lost. It is stored so that no list of results has to replay its games.
    lost = models.FloatField()
    finished = models.BooleanField()
    struck = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "member"], name="one_result_per_member")]

    def __str__(self) -> str:
        return f"result {self.pk}"
