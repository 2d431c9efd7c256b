"""The admin action that exports entries as a CSV file."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.durations import whole_seconds
from games.domain import steps
from games.models import MASK
from games.web.spreadsheets import Cell, csv_response
from scores.models import Entry

COLUMNS = (
    "game__nickname",
    "game__masked",
    "player__tag",
    "points",
    "game__created_at",
    "game__ended_at",
    "listed",
    "game__slug",
)


@admin.action(description=gettext_lazy("Export as CSV"), permissions=["view"])
def export_csv(
    model_admin: admin.ModelAdmin[Entry], request: HttpRequest, entries: QuerySet[Entry]
) -> StreamingHttpResponse:
    heading = [
        _("nickname"),
        _("player"),
        _("points"),
        _("created"),
        _("seconds"),
        _("on the boards"),
        _("game"),
    ]
    # Models would take several times as long to load. Each page is found by the last row's sorted columns.
    sorted_by = [str(name).removeprefix("-") for name in entries.query.order_by]
    rows = entries.values_list(*dict.fromkeys([*COLUMNS, *sorted_by]), named=True)
    return csv_response("kostky.csv", heading, map(_cells, steps.in_pages(rows)))


def _cells(row: Any) -> list[Cell]:
    nickname, is_masked, tag, points, created_at, ended_at, is_listed, slug = row[: len(COLUMNS)]
    seconds = whole_seconds(ended_at - created_at)
    return [MASK if is_masked else nickname, f"#{tag}", points, created_at, seconds, is_listed, slug]
