"""Running totals of thrown faces, and of actions that have an hourly limit."""

from django.db import models


class FaceTotal(models.Model):
    """How often a face was thrown in ranked games that have ended. Deleting a game does not lower it."""

    face = models.PositiveSmallIntegerField(primary_key=True)
    count = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.face}: {self.count}"


class RateCounter(models.Model):
    """How often a player or an address has done something. It expires an hour after the first time."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.BigIntegerField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
