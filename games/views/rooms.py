"""The pages of rooms. What people do in them is in `room_actions`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from games.display.rooms.next_step import NextStep
from games.display.rooms.past_rounds import PastRounds
from games.display.rooms.round_page import RoundPage
from games.display.rooms.visit import Visit
from games.domain.refusals import NotFound, Refusal
from games.domain.rooms import rights
from games.models import Deal, Room
from games.web import spreadsheets
from games.web.responses import View, allows, page, private, redirect, wants_fragment
from games.web.rooms import polls
from games.web.rooms.access import find_room, in_room, unindexed
from games.web.rooms.forms import PastRoundsForm
from games.web.rooms.page import (
    live_page,
    member_page,
    plain_page,
    register_page,
    room_page,
    unless_barred,
    visit_to,
    wall_page,
)
from games.web.table.access import own_game
from games.web.table.page import table_news


@allows("GET")
def join_by_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if not typed.strip():
        return unindexed(page(request, "games/rooms/join.html"))
    try:
        room = find_room(request, typed)
    except Refusal as refusal:
        return unindexed(page(request, "games/rooms/join.html", {"typed_code": typed}, refusal))
    return redirect(request, room.get_absolute_url())


@allows("GET")
def class_guide(request: HttpRequest) -> HttpResponse:
    return page(request, "games/rooms/class.html")


def showing(view: Callable[..., Any]) -> View:
    """Hands the view the room as this browser sees it, if it may. A refusal is shown on a page of its own."""

    @allows("GET")
    @polls.polled
    @in_room
    @wraps(view)
    def with_visit(request: HttpRequest, room: Room, **arguments: object) -> HttpResponse:
        visit = visit_to(request, room)
        try:
            return unless_barred(request, visit, lambda: view(request, visit, **arguments))
        except Refusal as refusal:
            return plain_page(request, "games/rooms/refused.html", visit, {}, refusal)

    return with_visit


def round_numbered(visit: Visit, number: int) -> Deal:
    """Returns that round of the room, or raises `NotFound`."""
    is_latest = visit.latest is not None and visit.latest.number == number
    deal = visit.latest if is_latest else visit.room.rounds.filter(number=number).first()
    if deal is None:
        raise NotFound(_("This room has had no such round."))
    return deal


@showing
def room(request: HttpRequest, visit: Visit) -> HttpResponse:
    return room_page(request, visit)


@showing
def screen(request: HttpRequest, visit: Visit) -> HttpResponse:
    return wall_page(request, visit)


@showing
def register(request: HttpRequest, visit: Visit) -> HttpResponse:
    return register_page(request, visit)


@showing
def member(request: HttpRequest, visit: Visit, tag: str) -> HttpResponse:
    return member_page(request, visit, tag=tag)


@showing
def round_results(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    shown = RoundPage(visit, round_numbered(visit, number))
    context = {"page": shown, "round": shown.round, "here": request.path}
    shows_progress = visit.holds_owner and shown.round.is_open
    return live_page(request, "games/rooms/round.html", visit, context, shows_progress=shows_progress)


@showing
def call_to_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Answers the poll of a pupil's review or lesson, which takes them to the table when a round begins."""
    if not wants_fragment(request):
        return redirect(request, visit.room.get_absolute_url())
    poll = polls.address(request.path, polls.stamp_of(visit.room, visit.latest))
    context = {"visit": visit, "poll": poll, "is_called": NextStep(visit).plays_by_itself}
    return page(request, "games/rooms/live.html#call", context)


@showing
def past_rounds(request: HttpRequest, visit: Visit) -> HttpResponse:
    return plain_page(request, "games/rooms/past_rounds.html", visit, {"past": _past_rounds(request, visit)})


@showing
def past_rounds_csv(request: HttpRequest, visit: Visit) -> HttpResponseBase:
    if not visit.sees_everything:
        raise rights.NotTheOwner
    if not visit.mine:
        raise rights.NotAMember
    asked = _past_rounds(request, visit)
    return private(spreadsheets.csv_response("kostky-results.csv", asked.heading(), asked.rows()))


@allows("GET")
@polls.polled
def news_for_table(request: HttpRequest, slug: str) -> HttpResponse:
    game = own_game(request, slug)
    if not (wants_fragment(request) and game.is_in_room):
        return redirect(request, game.get_absolute_url())
    return table_news(request, game)


def _past_rounds(request: HttpRequest, visit: Visit) -> PastRounds:
    fields = PastRoundsForm(request.GET).checked()
    season = visit.room.seasons.filter(number=fields["season"]).first()
    if fields["season"] is not None and season is None:
        raise NotFound(_("This room has had no such season."))
    return PastRounds(visit, season, fields["before"])
