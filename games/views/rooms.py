"""The pages of rooms. What people do in them is in `room_actions`."""

from django.http import HttpRequest, HttpResponse

from games.domain.refusals import Refusal
from games.models import Room
from games.web.responses import allows, page, redirect, wants_fragment
from games.web.rooms.access import find_room, in_room, unindexed
from games.web.rooms.page import ROUND, SCREEN, room_page
from games.web.rooms.polls import polled
from games.web.table.access import own_game
from games.web.table.page import race_news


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
@polled
@in_room
def room(request: HttpRequest, room: Room) -> HttpResponse:
    return room_page(request, room)


@allows("GET")
@polled
@in_room
def screen(request: HttpRequest, room: Room) -> HttpResponse:
    return room_page(request, room, template=SCREEN)


@allows("GET")
@polled
@in_room
def round_results(request: HttpRequest, room: Room, number: int) -> HttpResponse:
    return room_page(request, room, template=ROUND, number=number)


@allows("GET")
@polled
def race(request: HttpRequest, slug: str) -> HttpResponse:
    """What a table in a room polls."""
    game = own_game(request, slug)
    if not (wants_fragment(request) and game.is_in_room):
        return redirect(request, game.get_absolute_url())
    return race_news(request, game)
