"""The days, weeks and months of the boards. They follow Prague's time, and a week starts on Monday."""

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
        """The name of the entry's field that holds the first day of this period. All time has none."""
        return {Period.TODAY: "day", Period.WEEK: "week", Period.MONTH: "month"}.get(self)

    @property
    def best_column(self) -> str:
        """The name of the field that marks an entry as its player's best of this period."""
        return f"best_of_{self.column or 'all'}"

    def start(self, day: date) -> date:
        """Returns the first day of the period that contains this day."""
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
        """Returns the first day of the period after the one that begins on `start`."""
        days = {Period.TODAY: 1, Period.WEEK: 7, Period.MONTH: 31}[self]
        return self.start(start + timedelta(days=days))


def starts_of(day: date) -> dict[str, date]:
    """Returns the values of an entry's fields `day`, `week` and `month` for a game of that day."""
    return {period.column: period.start(day) for period in Period if period.column}


def day_of(moment: datetime | None = None) -> date:
    """Returns the date in Prague at that moment, or today's if no moment is given."""
    return timezone.localdate(moment, timezone.get_default_timezone())
