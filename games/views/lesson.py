"""The lesson of a closed round."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.display.rooms.lesson import Lesson
from games.display.rooms.room import ShownRoom
from games.domain.refusals import Conflict, NotFound
from games.views.rooms import showing
from games.web.responses import page


@showing()
def slides(request: HttpRequest, shown: ShownRoom, number: int) -> HttpResponse:
    deal = shown.room.rounds.filter(number=number).first()
    if deal is None:
        raise NotFound(_("This room has had no such round."))
    if deal.is_sealed:
        raise Conflict(_("The lesson opens when the round has closed."))
    context = {"shown": shown, "room": shown.room, "deal": deal, "lesson": Lesson(deal)}
    return page(request, "games/rooms/lesson.html", context)
