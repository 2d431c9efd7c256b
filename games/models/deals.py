"""A deal: the games of one round of a room, or of one day."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.rooms import Room
from games.models.seasons import Season
from games.rules.dice import SECRET_BYTES


class Deal(models.Model):
    # Each of its games keeps a copy. There is none if the players throw their own dice.
    secret = models.BinaryField(max_length=SECRET_BYTES, null=True)
    created_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField()
    # The ends of its games are stored, so no move on it can be stored any more. Only then may secrets show.
    closed = models.BooleanField(default=False)

    # A round has a number. It outlives its room, since its games stay with their players.
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField(null=True)
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="rounds")
    has_time_limit = models.BooleanField(default=False, db_default=False)
    # The round has closed, or everyone whom it waited for had a result. Once true, it stays true.
    decided = models.BooleanField(default=False, db_default=False)
    # Today's dice have a day instead.
    day = models.DateField(null=True, unique=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_round_per_number"),
            models.UniqueConstraint(fields=["room"], condition=Q(closed=False), name="one_open_round"),
            models.CheckConstraint(
                condition=Q(number__isnull=False, day__isnull=True)
                | Q(number__isnull=True, room__isnull=True, day__isnull=False, secret__isnull=False),
                name="deal_is_round_or_day",
            ),
        ]

    def __str__(self) -> str:
        return f"deal {self.pk}"

    def get_absolute_url(self) -> str:
        if self.day is not None:
            return reverse("daily", query={"date": self.day.isoformat()})
        return reverse("round", args=[self.room.code, self.number]) if self.room else reverse("rooms")

    @property
    def is_round(self) -> bool:
        return self.number is not None

    @property
    def is_sealed(self) -> bool:
        """Its secret, and those of its games, leave the server for nobody."""
        return not self.closed

    @property
    def is_open(self) -> bool:
        """Whether the deal still takes moves.

        After its deadline it does not, even if nobody has stored its closing yet.
        """
        return not self.closed and timezone.now() < self.closes_at

    @property
    def is_overdue(self) -> bool:
        return not (self.closed or self.is_open)

    @property
    def is_last_of_its_season(self) -> bool:
        return self.season is not None and self.number == self.season.last_round

    @property
    def has_same_dice(self) -> bool:
        return self.secret is not None


class DailyScore(models.Model):
    """How many players finished a day's dice with a score. Derived: see games.domain.daily.spreads."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="scores", db_index=False)
    points = models.PositiveSmallIntegerField()
    count = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "points"], name="one_count_per_daily_score")]

    def __str__(self) -> str:
        return f"{self.points}: {self.count}"
