"""Running totals."""

from django.db import models


class FaceTotal(models.Model):
    """How often a face was thrown in ranked games that have ended. It outlives deleted games."""

    face = models.PositiveSmallIntegerField(primary_key=True)
    count = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.face}: {self.count}"


class RateCounter(models.Model):
    """How often a player or an address did something in the hour that began with the first time."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.BigIntegerField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
