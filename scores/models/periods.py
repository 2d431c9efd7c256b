"""The days, weeks and months of the boards. They are Prague's, and a week starts on Monday."""

from datetime import date, datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

ALL_TIME = date.min


class Period(models.TextChoices):
    TODAY = "today", _("Today")
    WEEK = "week", _("Week")
    MONTH = "month", _("Month")
    ALL = "all", _("All time")

    @property
    def column(self) -> str | None:
        """The field of an entry that holds the first day of its period."""
        return {Period.TODAY: "day", Period.WEEK: "week", Period.MONTH: "month"}.get(self)

    @property
    def best_column(self) -> str:
        """The field that marks an entry as its player's best of the period."""
        return f"best_of_{self.column or 'all'}"

    def start(self, day: date) -> date:
        """The first day of the period that holds this one."""
        match self:
            case Period.TODAY:
                return day
            case Period.WEEK:
                return day - timedelta(days=day.weekday())
            case Period.MONTH:
                return day.replace(day=1)
            case Period.ALL:
                return ALL_TIME

    def next_start(self, start: date) -> date:
        days = {Period.TODAY: 1, Period.WEEK: 7, Period.MONTH: 31}[self]
        return self.start(start + timedelta(days=days))


def starts_of(day: date) -> dict[str, date]:
    """The fields that put an entry on that day's board, its week's and its month's."""
    return {period.column: period.start(day) for period in Period if period.column}


def day_of(moment: datetime | None = None) -> date:
    """The day in Prague at that moment, or now."""
    return timezone.localdate(moment, timezone.get_default_timezone())
