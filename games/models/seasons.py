"""A season: a run of a room's rounds with an end."""

from django.db import models
from django.db.models import Q

from games.models.rooms import Member, Room
from games.rules.results import SeasonLine


class Season(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    first_round = models.PositiveIntegerField()
    # How many rounds it is to have, and how many of a member's scores count.
    length = models.PositiveSmallIntegerField()
    best = models.PositiveSmallIntegerField()
    # With these, each round lasts for so many midnights, and the next opens by itself.
    days = models.PositiveSmallIntegerField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_season_per_number"),
            models.UniqueConstraint(fields=["room"], condition=Q(ended_at=None), name="one_running_season"),
        ]

    def __str__(self) -> str:
        return f"season {self.number}"

    @property
    def is_running(self) -> bool:
        return self.ended_at is None

    @property
    def last_round(self) -> int:
        return self.first_round + self.length - 1


class SeasonPlace(models.Model):
    """A line of an ended season's table. It changes only if the owner makes two of the members one."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="places")
    member = models.ForeignKey(Member, models.CASCADE, related_name="season_places")
    place = models.PositiveSmallIntegerField()
    total = models.PositiveIntegerField()
    wins = models.PositiveSmallIntegerField()
    # [round's number, points] for each score, and the numbers of those that count.
    scores = models.JSONField()
    counted = models.JSONField()

    def __str__(self) -> str:
        return f"{self.place}. {self.total}"

    @property
    def line(self) -> SeasonLine:
        return SeasonLine(self.member_id, self.place, self.total, self.wins, dict(self.scores), self.counted)
