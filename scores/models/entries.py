"""The entries of the boards, and the counts and sums that are derived from them."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player
from scores.models.periods import Period

BOARD_ORDER = ("-points", "-id")
"""Entries are ordered by points alone. Of two equal scores, the later entry stands higher."""


def _board_index(period: Period, flag: str) -> models.Index:
    fields = [period.column, "points", "id"] if period.column else ["points", "id"]
    return models.Index(fields=fields, condition=Q(**{flag: True}), name=f"board_{period}_{flag}")


def _one_best(period: Period) -> models.UniqueConstraint:
    fields = ["player", period.column] if period.column else ["player"]
    condition = Q(**{period.best_column: True})
    return models.UniqueConstraint(fields=fields, condition=condition, name=f"one_{period.best_column}")


class Entry(models.Model):
    """A game that its player has put on the boards. A later entry has a higher id."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="entry", verbose_name=_("game"))
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="entries", db_index=False, verbose_name=_("player")
    )
    points = models.PositiveSmallIntegerField(_("points"))
    entered_at = models.DateTimeField(_("entered"), default=timezone.now)
    # The day that the game counts for, and the first days of that day's week and month.
    day = models.DateField(_("day"))
    week = models.DateField()
    month = models.DateField()

    # These fields are derived from the rest. Only scores.boards.derived may change them.
    listed = models.BooleanField(_("on the boards"), default=False)
    queued = models.BooleanField(_("in the queue"), default=False)
    best_of_day = models.BooleanField(default=False)
    best_of_week = models.BooleanField(default=False)
    best_of_month = models.BooleanField(default=False)
    best_of_all = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        permissions = [("moderate", "Can moderate entries, games and players")]
        indexes = [
            *(_board_index(period, "listed") for period in Period),
            *(_board_index(period, period.best_column) for period in Period),
            models.Index(fields=["points", "id"], condition=Q(queued=True), name="queue"),
            models.Index(fields=["player", "id"], name="entries_of_player"),
            models.Index(fields=["player", "game"], condition=Q(listed=True), name="history_of_player"),
            models.Index(fields=["player"], condition=Q(listed=False), name="unlisted_entries"),
        ]
        constraints = [_one_best(period) for period in Period]

    def __str__(self) -> str:
        return f"{self.pk}"

    def get_absolute_url(self) -> str:
        """Returns the address of the all-time board, opened at this entry's row."""
        return reverse("board", query={"around": self.game.slug}, fragment="you")

    @property
    def is_held(self) -> bool:
        """Whether a flag keeps the entry off the boards until a moderator approves it."""
        return self.queued and not self.listed


class QueuedEntry(Entry):
    """The entries that wait for a moderator, as a list of their own in the admin."""

    class Meta:
        proxy = True
        verbose_name = _("entry in the queue")
        verbose_name_plural = _("queue")


class ScoreCount(models.Model):
    """How many rows of one board have one score. Adding these up gives a rank without counting entries.

    It is derived from the entries by scores.boards.derived.
    """

    board = models.CharField(max_length=32)
    points = models.PositiveSmallIntegerField()
    count = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "points"], name="one_count_per_score")]

    def __str__(self) -> str:
        return f"{self.board} {self.points}: {self.count}"


class Career(models.Model):
    """The sums over a player's entries that are on the boards. They are kept by scores.boards.derived."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="career")
    entries = models.PositiveIntegerField(default=0)
    points = models.PositiveBigIntegerField(default=0)
    figures = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"career {self.pk}"

    @property
    def average(self) -> float:
        return self.points / self.entries if self.entries else 0

    def add(self, points: int, slip: list[tuple[int, str, int]]) -> None:
        self.entries += 1
        self.points += points
        for _number, figure, _points in slip:
            self.figures[figure] = self.figures.get(figure, 0) + 1

    def remove(self, points: int, slip: list[tuple[int, str, int]]) -> None:
        """Takes one entry out of the sums. No sum falls below zero, even if entries were edited by hand."""
        self.entries = max(0, self.entries - 1)
        self.points = max(0, self.points - points)
        for _number, figure, _points in slip:
            left = self.figures.pop(figure, 0) - 1
            if left > 0:
                self.figures[figure] = left
