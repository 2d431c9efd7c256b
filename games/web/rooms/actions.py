"""What all actions in a room share: who acts, where they go back to, and how a refusal is shown."""

from collections.abc import Callable
from functools import partial, wraps

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.domain.refusals import Refusal, Unconfirmed
from games.domain.rooms import rights
from games.models import Game, Player, Room
from games.web.players import sign_ins, viewers
from games.web.responses import View, allows, page, redirect
from games.web.rooms.access import in_room
from games.web.rooms.page import member_page, register_page, room_page, unless_barred, visit_to, wall_page

Action = Callable[[HttpRequest, Room, Player], Game | str | None]
"""It returns the game or the address to go on to, or None to go back to the page of its form."""

WAYS_BACK = {"screen": "screen", "member": "screen", "register": "register"}
"""The route to go back to, by the page that a form names in `back`. Any other form is on the room's page."""


def action(act: Action) -> View:
    """Makes a view of an action."""

    @allows("POST")
    @in_room
    @wraps(act)
    def view(request: HttpRequest, room: Room) -> HttpResponse:
        back = reverse(WAYS_BACK.get(request.POST.get("back", ""), "room"), args=[room.code])
        actor = viewers.actor_of(request)
        try:
            if actor is None:
                raise rights.NotAMember
            onward = act(request, room, actor.player)
        except Unconfirmed as question:
            context = {"carried": carried_fields(request, "confirm"), "here": back}
            return page(request, "games/rooms/confirm.html", context, question)
        except Refusal as refusal:
            return refused(request, room, refusal)
        if isinstance(onward, Game):  # Whoever sits down to play becomes the browser's current player.
            return sign_ins.remember(request, redirect(request, onward.get_absolute_url()), actor)
        return redirect(request, onward or back)

    return view


def carried_fields(request: HttpRequest, *left_out: str) -> list[tuple[str, object]]:
    """Returns the fields that a question's page sends again with its answer."""
    return [each for each in request.POST.items() if each[0] not in ("csrfmiddlewaretoken", *left_out)]


def refused(request: HttpRequest, room: Room, refusal: Refusal) -> HttpResponse:
    """Returns the page that the form was on, with the refusal. A wall never turns into a private page."""
    room.refresh_from_db()  # It may have been changed in a transaction that has been rolled back.
    visit = visit_to(request, room)
    back, tag = request.POST.get("back", ""), request.POST.get("player", "")
    has_register = visit.holds_owner and room.traits.keeps_register
    draw = wall_page if WAYS_BACK.get(back) == "screen" else room_page
    if back == "register" and has_register:
        draw = register_page
    elif back == "member" and has_register and any(person.tag == tag for person in visit.people):
        draw = partial(member_page, tag=tag)
    return unless_barred(request, visit, lambda: draw(request, visit, refusal), refusal)
