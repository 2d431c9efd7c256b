"""The lesson of a closed round: its slides and its worksheet."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.display.rooms.lesson import Lesson
from games.display.rooms.room import ShownRoom
from games.domain.refusals import Conflict, NotFound
from games.views.rooms import showing
from games.web.coach.forms import TrialForm
from games.web.responses import page


@showing()
def slides(request: HttpRequest, shown: ShownRoom, number: int) -> HttpResponse:
    lesson = _lesson(shown, number)
    trial = TrialForm(request.GET).trial(lesson.findings.grid)
    context = {"shown": shown, "room": shown.room, "lesson": lesson, "grid": trial.grid, "trial": trial}
    return page(request, "games/rooms/lesson.html", context, fragment="trial")


@showing()
def sheet(request: HttpRequest, shown: ShownRoom, number: int) -> HttpResponse:
    lesson = _lesson(shown, number)
    context = {"shown": shown, "room": shown.room, "lesson": lesson, "grid": lesson.findings.grid}
    return page(request, "games/coach/worksheet.html", context)


def _lesson(shown: ShownRoom, number: int) -> Lesson:
    deal = shown.room.rounds.filter(number=number).first()
    if deal is None:
        raise NotFound(_("This room has had no such round."))
    if deal.is_sealed:
        raise Conflict(_("The lesson opens when the round has closed."))
    return Lesson(deal)
