"""The pages of rooms. What people do in them is in `room_actions`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from games.display.rooms.past_rounds import PastRounds
from games.display.rooms.room import ShownRoom
from games.domain.refusals import NotFound, Refusal
from games.domain.rooms import rights
from games.models import Deal, Room
from games.web import spreadsheets
from games.web.players import viewers
from games.web.responses import View, allows, page, private, redirect, wants_fragment
from games.web.rooms.access import find_room, in_room, unindexed
from games.web.rooms.forms import PastRoundsForm
from games.web.rooms.page import (
    live_page,
    poll_url,
    room_page,
    screen_page,
    shown_room,
    shown_round,
    unless_barred,
)
from games.web.rooms.polls import polled
from games.web.table.access import game_on_device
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


def showing(*, on_screen: bool = False) -> Callable[[Callable[..., Any]], View]:
    """Hands the view the room as its visitor sees it, if they may. A refusal is shown on the room's page."""

    def decorator(view: Callable[..., Any]) -> View:
        @allows("GET")
        @polled
        @in_room
        @wraps(view)
        def with_shown_room(request: HttpRequest, room: Room, **arguments: int) -> HttpResponse:
            shown = shown_room(request, room, viewers.viewer_of(request), on_screen=on_screen)
            try:
                return unless_barred(request, shown, lambda: view(request, shown, **arguments))
            except Refusal as refusal:
                return room_page(request, shown, refusal)

        return with_shown_room

    return decorator


@showing()
def room(request: HttpRequest, shown: ShownRoom) -> HttpResponse:
    return room_page(request, shown)


@showing(on_screen=True)
def screen(request: HttpRequest, shown: ShownRoom) -> HttpResponse:
    return screen_page(request, shown)


@showing()
def round_results(request: HttpRequest, shown: ShownRoom, number: int) -> HttpResponse:
    asked = shown.round
    if asked.deal is None or number != asked.number:
        asked = shown_round(shown.room, _round(shown, number), asked.viewer)
    context = {"round": asked, "poll": poll_url(request.path, shown)}
    return live_page(request, "games/rooms/round.html", shown, context)


@showing()
def call_to_table(request: HttpRequest, shown: ShownRoom) -> HttpResponse:
    """What a pupil's review or lesson polls."""
    if not wants_fragment(request):
        return redirect(request, shown.room.get_absolute_url())
    return page(
        request, "games/rooms/tags.html#call", {"shown": shown, "poll": poll_url(request.path, shown)}
    )


@showing()
def past_rounds(request: HttpRequest, shown: ShownRoom) -> HttpResponse:
    context = {"shown": shown, "room": shown.room, "past": _past_rounds(request, shown)}
    return page(request, "games/rooms/past_rounds.html", context)


@showing()
def past_rounds_csv(request: HttpRequest, shown: ShownRoom) -> HttpResponseBase:
    if shown.me is None:
        raise rights.NotAMember
    asked = _past_rounds(request, shown)
    return private(spreadsheets.csv_response("kostky-results.csv", asked.heading(), asked.rows()))


@allows("GET")
@polled
def news_for_table(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_on_device(request, slug)
    if not (wants_fragment(request) and game.is_in_room):
        return redirect(request, game.get_absolute_url())
    return table_news(request, game)


def _round(shown: ShownRoom, number: int) -> Deal:
    deal = shown.room.rounds.filter(number=number).first()
    if deal is None:
        raise NotFound(_("This room has had no such round."))
    return deal


def _past_rounds(request: HttpRequest, shown: ShownRoom) -> PastRounds:
    fields = PastRoundsForm(request.GET).checked()
    season = shown.room.seasons.filter(number=fields["season"]).first()
    if fields["season"] is not None and season is None:
        raise NotFound(_("This room has had no such season."))
    return PastRounds(shown, season, fields["before"])
