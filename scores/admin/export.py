"""Entries as a file for a spreadsheet."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.domain import steps
from games.web.spreadsheets import Cell, csv_response
from scores.models import Entry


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
    rows = map(_row, steps.in_pages(entries.select_related("game", "player")))
    return csv_response("kostky.csv", heading, rows)


def _row(entry: Entry) -> list[Cell]:
    game = entry.game
    seconds = round(game.duration.total_seconds()) if game.duration else 0
    return [
        game.public_nickname,
        str(entry.player),
        entry.points,
        game.created_at,
        seconds,
        entry.listed,
        game.slug,
    ]
