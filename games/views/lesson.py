"""The lesson of a closed round: its slides and its worksheet."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.display.rooms.lesson import Lesson
from games.display.rooms.visit import Visit
from games.domain.refusals import Conflict
from games.views.rooms import round_numbered, showing
from games.web.coach.forms import TrialForm
from games.web.responses import page


@showing
def slides(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    lesson = _lesson(visit, number)
    trial = TrialForm(request.GET).trial(lesson.findings.grid)
    context = {"visit": visit, "room": visit.room, "lesson": lesson, "grid": trial.grid, "trial": trial}
    return page(request, "games/rooms/lesson.html", context, fragment="trial")


@showing
def sheet(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    lesson = _lesson(visit, number)
    context = {"visit": visit, "room": visit.room, "lesson": lesson, "grid": lesson.findings.grid}
    return page(request, "games/coach/worksheet.html", context)


def _lesson(visit: Visit, number: int) -> Lesson:
    deal = round_numbered(visit, number)
    if deal.is_sealed:
        raise Conflict(_("The lesson opens when the round has closed."))
    return Lesson(deal)
