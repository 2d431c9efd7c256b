"""Entries as a CSV file for a Czech spreadsheet: semicolons, a byte order mark and Czech dates."""

import csv
import unicodedata
from collections.abc import Iterator

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from scores.models import Entry


class _Passthrough:
    def write(self, line: str) -> str:
        return line


@admin.action(description=gettext_lazy("Export as CSV"), permissions=["view"])
def export_csv(
    model_admin: admin.ModelAdmin[Entry], request: HttpRequest, entries: QuerySet[Entry]
) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="kostky.csv"'}
    return StreamingHttpResponse(_lines(entries), content_type="text/csv; charset=utf-8", headers=headers)


def _lines(entries: QuerySet[Entry]) -> Iterator[str]:
    _ = gettext
    writer = csv.writer(_Passthrough(), delimiter=";", quoting=csv.QUOTE_NONNUMERIC)
    columns = [
        _("nickname"),
        _("player"),
        _("points"),
        _("created"),
        _("seconds"),
        _("on the boards"),
        _("game"),
    ]
    yield "\N{BYTE ORDER MARK}" + writer.writerow(columns)
    for entry in entries.select_related("game", "player").iterator(2000):
        game = entry.game
        yield writer.writerow(
            [
                as_text(game.public_nickname),
                str(entry.player),
                entry.points,
                f"{timezone.localtime(game.created_at):%d.%m.%Y %H:%M:%S}",
                round(game.duration.total_seconds()) if game.duration else 0,
                int(entry.listed),
                game.slug,
            ]
        )


def as_text(cell: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet would take for a formula."""
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).lstrip().startswith(tuple("=+-@")) else cell
