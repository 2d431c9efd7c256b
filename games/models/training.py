"""What a player has answered in the trainer."""

from django.db import models
from django.utils import timezone

from games.models.players import Player


class DrillAnswer(models.Model):
    """The latest answer to a drill. A new one replaces the row, so the ids give the order of answering."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="drill_answers", db_index=False)
    drill = models.CharField(max_length=40)
    is_right = models.BooleanField()
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "drill"], name="one_answer_per_drill")]

    def __str__(self) -> str:
        return self.drill
