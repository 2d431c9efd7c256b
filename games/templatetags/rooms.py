"""The pieces that the pages of rooms share. A tag hands its arguments to a partial, and changes nothing."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from games.display.rooms import questions, titles
from games.display.rooms.next_step import NextStep
from games.display.rooms.own_rooms import OwnRoom
from games.display.rooms.people import Person
from games.display.rooms.round import ShortList, ShownRound, shortened
from games.display.rooms.seasons import SeasonRow, ShownSeason
from games.display.rooms.standings import Row
from games.display.rooms.tally import DuelScore, TallyRow
from games.display.rooms.visit import Visit
from games.domain.rooms import rounds
from games.models import Member, Player, Room, RoomKind
from games.web.players import cookies

register = template.Library()

TAGS = "games/rooms/tags.html"
TABLES = "games/rooms/tables.html"
LIVE = "games/rooms/live.html"
ROOMS_IN_SIGHT = 3
SAYS_HERE_WHEN_LEFT = timedelta(hours=1)
"""A page says at once that its member is here if less than this is left of their stay."""
Context = dict[str, Any]


@register.inclusion_tag(f"{TAGS}#acting")
def acting(person: Person | Player, back: str = "") -> Context:
    """The hidden fields of a room's form: the member for whom it acts, and the page that it is on."""
    return {"tag": person.tag, "back": back}


@register.inclusion_tag(f"{TAGS}#named")
def named(person: Person | None) -> Context:
    """A member's name, with their tag if another looks the same."""
    return {"person": person}


@register.inclusion_tag(f"{TAGS}#names")
def names(rows: ShortList[Any]) -> Context:
    return {"rows": rows}


@register.inclusion_tag(f"{TAGS}#headline")
def headline(shown: ShownRound) -> Context:
    return {"round": shown}


@register.inclusion_tag(f"{TAGS}#champions")
def champions(shown: ShownSeason) -> Context:
    return {"number": shown.season.number, "champions": shortened(shown.champions)}


@register.inclusion_tag(f"{TAGS}#champion_names")
def champion_names(shown: ShownSeason) -> Context:
    return champions(shown)


@register.inclusion_tag(f"{TAGS}#draws")
def draws(duel: DuelScore) -> Context:
    return {"draws": duel.draws}


@register.inclusion_tag(f"{TAGS}#game_in_brief")
def game_in_brief() -> Context:
    return {"first": (5, 2, 5, 1, 6, 3), "held": (0, 2), "second": (5, 4, 5, 5, 1, 2), "figure": (0, 2, 3)}


@register.inclusion_tag(f"{TAGS}#start_round_form")
def start_round_form(visit: Visit, back: str = "", *, is_main: bool = False) -> Context:
    """The owner's form that starts the next round with a time limit."""
    ends_the_season = NextStep(visit).ends_the_season
    return {
        "visit": visit,
        "back": back,
        "is_main": is_main,
        "most": rounds.LONGEST_LIMIT,
        "ends_the_season": ends_the_season,
    }


@register.inclusion_tag(f"{TAGS}#dice_choice")
def dice_choice(chosen: str) -> Context:
    return {"chosen": chosen}


@register.inclusion_tag(f"{TAGS}#code_form")
def code_form(typed: str = "", *, is_main: bool = False) -> Context:
    return {"typed": typed, "is_main": is_main}


@register.inclusion_tag(f"{TAGS}#challenge_button")
def challenge_button(player: Player) -> Context:
    """A button that makes a room for a player who has a name, and begins its first round."""
    return {"player": player}


@register.inclusion_tag(f"{TAGS}#losses_by_deleting")
def losses_by_deleting(player: Player) -> Context:
    return {"rooms": questions.losses_by_deleting(player)}


@register.inclusion_tag(f"{TABLES}#standings")
def standings(
    rows: Sequence[Row],
    *,
    after_gaps: Sequence[Row] = (),
    open_to_view: Sequence[Row] = (),
    links_names_in: Room | None = None,
) -> Context:
    """A round's table. Rows that are `open_to_view` link to their games, and say what their mistakes cost."""
    return {"rows": rows, "after_gaps": after_gaps, "open_to_view": set(open_to_view), "room": links_names_in}


@register.inclusion_tag(f"{TABLES}#tally")
def tally(rows: Sequence[TallyRow]) -> Context:
    return {"rows": rows}


@register.inclusion_tag(f"{TABLES}#season_table")
def season_table(
    shown: ShownSeason, rows: Sequence[SeasonRow], *, links_names_in: Room | None = None
) -> Context:
    return {"shown": shown, "season": shown.season, "rows": rows, "room": links_names_in}


@register.inclusion_tag(f"{TABLES}#podium")
def podium(shown: ShownRound, *, links_names_in: Room | None = None) -> Context:
    return {"steps": shown.podium, "room": links_names_in}


@register.inclusion_tag("games/rooms/next_step.html")
def next_step(visit: Visit, *, out_of_band: bool = False) -> Context:
    return {
        "next": NextStep(visit),
        "visit": visit,
        "round": visit.round,
        "room": visit.room,
        "out_of_band": out_of_band,
    }


@register.simple_tag
def invitation_of(visit: Visit) -> titles.Invitation:
    return titles.invitation(visit.round.standings, visit.speaker)


@register.inclusion_tag(f"{LIVE}#says_here")
def says_here(room: Room, member: Person | Member, tag: str) -> Context:
    """The form by which an open page says that its member is here."""
    is_due = member.here_until is None or member.here_until - timezone.now() < SAYS_HERE_WHEN_LEFT
    return {"code": room.code, "tag": tag, "is_due": is_due}


@register.inclusion_tag(f"{LIVE}#call_to_table", takes_context=True)
def call_to_table(context: RequestContext, room: Room, *, with_scripts: bool = False) -> Context:
    """Has a pupil's page watch for the class's next round. For anyone else it draws nothing."""
    if room.shut or not room.traits.has_projector:
        return {}
    mine = room.members.present().filter(player__in=cookies.players_of(context.request))
    is_one_pupil = list(mine.values_list("is_owner", flat=True)) == [False]
    return {
        "poll": reverse("call_to_table", args=[room.code]) if is_one_pupil else "",
        "with_scripts": with_scripts,
    }


@register.inclusion_tag("games/rooms/own_rooms.html")
def list_of_rooms(rooms: list[OwnRoom], *, folded: bool = False) -> Context:
    in_sight = ROOMS_IN_SIGHT if folded else len(rooms)
    return {"rooms": rooms[:in_sight], "more": rooms[in_sight:]}


@register.simple_tag
def classes_of(player: Player | None) -> list[Room]:
    """Returns the latest classes that the player owns."""
    if player is None:
        return []
    owned = player.memberships.present().filter(is_owner=True, room__kind=RoomKind.CLASS)
    return [member.room for member in owned.select_related("room").reverse()[:ROOMS_IN_SIGHT]]


@register.simple_tag
def form_id() -> str:
    """Returns a random value that tells one form sent twice from two forms."""
    return secrets.token_urlsafe(8)


@register.simple_tag
def qr_code(address: str) -> SafeString:
    return _drawn_qr_code(address)


@lru_cache(maxsize=64)
def _drawn_qr_code(address: str) -> SafeString:
    """Returns the address as a QR code in SVG.

    It is cached, because making it takes longer than all the rest of a wall's poll.
    """
    return mark_safe(segno.make_qr(address).svg_inline(omitsize=True, light="#fff", svgclass=None))


@register.filter
def without_scheme(address: str) -> str:
    """Returns the address as a person would type it."""
    return address.partition("://")[2].removesuffix("/")
