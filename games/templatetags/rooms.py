"""The pieces that the pages of rooms share. games/rooms/tags.html draws them."""

import html
import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.display.rooms.own_rooms import OwnRoom, own_rooms
from games.display.rooms.past_rounds import Cell
from games.display.rooms.room import ShownRoom, TallyRow
from games.display.rooms.round import Few, ShownRound, few
from games.display.rooms.seasons import SeasonRow, ShownSeason
from games.display.rooms.standings import Person, Row, label_of
from games.domain.rooms import rounds
from games.models import Member, Player, Room, RoomKind
from games.web.players import cookies
from games.web.rooms.page import poll_url, shown_room

register = template.Library()

TAGS = "games/rooms/tags.html"
ROOMS_IN_SIGHT = 3
Context = dict[str, Any]


@register.simple_tag(takes_context=True)
def acting(context: RequestContext, person: Person, *, on_screen: bool = False) -> SafeString:
    """For each form of a room: who acts, even if the browser has changed players since, and on which page."""
    fields = {"csrfmiddlewaretoken": context["csrf_token"], "seat": person.tag}
    if on_screen:
        fields["back"] = "screen"
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


@register.simple_tag
def room_marks(shown: ShownRoom, poll: str, of_round: ShownRound | None = None) -> SafeString:
    """The attributes of `#room`."""
    of_round = of_round or shown.round
    marks: dict[str, object] = {
        "poll": poll,
        "code": shown.room.code,
        "kind": shown.room.kind,
        "round": of_round.number,
        "round-status": of_round.status,
        "owner": shown.owner.tag if shown.owner else "",
    }
    if of_round.deal and of_round.is_open:
        marks["closes"] = of_round.deal.closes_at.isoformat(timespec="seconds")
    if shown.room.traits.is_around_a_screen:
        marks["eager"] = ""
    return _as_attributes(marks)


@register.simple_tag
def row_marks(row: Row) -> SafeString:
    """The attributes of a row of `#standings`."""
    marks: dict[str, object] = {"gone": ""}
    if row.person:
        marks = {"member": row.person.tag, "nickname": row.person.name, "state": row.state}
    if row.game or row.result:
        marks["score"] = row.score
        if row.person:
            marks["rolls-left"] = row.rolls_left
    if row.rank:
        marks["rank"] = row.rank
    if row.result:
        marks["result"] = row.result.pk
    if row.is_struck:
        marks["struck"] = ""
    return _as_attributes(marks)


def _as_attributes(marks: dict[str, object]) -> SafeString:
    return mark_safe(" ".join(f'data-{name}="{html.escape(str(value))}"' for name, value in marks.items()))


@register.filter
def named(person: Person | None) -> SafeString:
    """A member's name, with their tag if another looks the same."""
    if person is None:
        return format_html('<i class="muted">{}</i>', label_of(None))
    if person.has_namesake:
        return format_html('<bdi>{}</bdi> <span class="tag">#{}</span>', person.name, person.tag)
    return format_html("<bdi>{}</bdi>", person.name)


@register.filter
def result_cell(cell: Cell | None) -> SafeString:
    """A class's table has over a thousand, which a template would take long to draw."""
    if cell is None:
        return mark_safe("<td></td>")
    if cell.place is None:
        return format_html('<td class="number"><s title="{}">{}</s></td>', _("struck"), cell.points)
    return format_html('<td class="number">{}{}</td>', "★ " if cell.has_won else "", cell.points)


@register.inclusion_tag(f"{TAGS}#standings")
def standings(
    shown: ShownRound, rows: Sequence[Row], *, after_gaps: Sequence[Row] = (), with_losses: bool = False
) -> Context:
    linked = set(shown.open_to_view) if with_losses else set()
    return {
        "me": shown.me,
        "rows": rows,
        "after_gaps": after_gaps,
        "with_losses": with_losses,
        "linked": linked,
    }


@register.inclusion_tag(f"{TAGS}#tally")
def tally(rows: Sequence[TallyRow], me: Person | None = None) -> Context:
    return {"rows": rows, "me": me}


@register.simple_tag
def tally_rows(rows: Sequence[TallyRow], me: Person | None) -> SafeString:
    """Every pupil's page has up to a hundred, which a template would take long to draw."""
    row = (
        '<tr class="{0}" data-member="{1}" data-wins="{4}" data-total="{5}"><td class="rank">{2}</td>'
        '<th scope="row" class="name">{3}</th><td class="number">{4}</td><td class="number">{5}</td></tr>'
    )
    values = (
        ("own" if person is me else "", person.tag, rank, named(person), sums.wins, sums.total)
        for rank, person, sums in rows
    )
    return format_html_join("", row, values)


@register.inclusion_tag(f"{TAGS}#season_table")
def season_table(shown: ShownSeason, rows: Sequence[SeasonRow], me: Person | None = None) -> Context:
    return {"shown": shown, "season": shown.season, "rows": rows, "me": me}


@register.inclusion_tag(f"{TAGS}#champions")
def champions(shown: ShownSeason) -> Context:
    return {"number": shown.season.number, "champions": few(shown.champions)}


@register.inclusion_tag(f"{TAGS}#champion_names")
def champion_names(shown: ShownSeason) -> Context:
    return champions(shown)


@register.inclusion_tag(f"{TAGS}#podium")
def podium(shown: ShownRound) -> Context:
    return {"steps": shown.podium}


@register.inclusion_tag(f"{TAGS}#headline")
def headline(shown: ShownRound) -> Context:
    return {"shown": shown}


@register.inclusion_tag(f"{TAGS}#names")
def names(rows: Few[Any]) -> Context:
    return {"rows": rows}


@register.inclusion_tag(f"{TAGS}#game_in_brief")
def game_in_brief() -> Context:
    return {"first": (5, 2, 5, 1, 6, 3), "held": (0, 2), "second": (5, 4, 5, 5, 1, 2), "figure": (0, 2, 3)}


@register.inclusion_tag(f"{TAGS}#limit_field")
def limit_field(shown: ShownRoom) -> Context:
    return {"minutes": shown.room.traits.proposed_minutes, "most": rounds.LONGEST_LIMIT}


@register.inclusion_tag(f"{TAGS}#dice_choice")
def dice_choice(chosen: str) -> Context:
    return {"chosen": chosen}


@register.inclusion_tag(f"{TAGS}#code_form")
def code_form(typed: str = "", *, is_main: bool = False) -> Context:
    return {"typed": typed, "is_main": is_main}


@register.inclusion_tag("games/rooms/next_step.html")
def next_step(shown: ShownRoom) -> Context:
    return {"shown": shown, "round": shown.round, "room": shown.room, "me": shown.me}


@register.inclusion_tag(f"{TAGS}#call_to_table", takes_context=True)
def call_to_table(context: RequestContext, room: Room, *, with_scripts: bool = False) -> Context:
    """Takes a pupil to their table when the class's next round begins. For anyone else it is empty."""
    if room.shut or not room.traits.is_around_a_screen:
        return {}
    shown = shown_room(context.request, room, cookies.player_of(context.request))
    poll = poll_url(reverse("call_to_table", args=[room.code]), shown)
    return {"shown": shown, "poll": poll, "with_scripts": with_scripts}


@register.inclusion_tag(f"{TAGS}#challenge_button")
def challenge_button(player: Player) -> Context:
    """Makes a room for a player who has a name, and begins its first round."""
    return {"player": player}


@register.inclusion_tag(f"{TAGS}#own_rooms")
def rooms_of(player: Player | None, *, folded: bool = False) -> Context:
    rooms: list[OwnRoom] = own_rooms(player)
    in_sight = ROOMS_IN_SIGHT if folded else len(rooms)
    return {"rooms": rooms[:in_sight], "more": rooms[in_sight:]}


@register.simple_tag
def form_id() -> str:
    """Tells one form that was sent twice from two forms."""
    return secrets.token_urlsafe(8)


@register.simple_tag
def qr_code(address: str) -> SafeString:
    return _drawn_qr_code(address)


@lru_cache(maxsize=64)
def _drawn_qr_code(address: str) -> SafeString:
    """Every poll of a room draws it, and choosing its pattern takes longer than all the rest."""
    return mark_safe(segno.make_qr(address).svg_inline(omitsize=True, light="#fff", svgclass=None))


@register.filter
def without_scheme(address: str) -> str:
    """As a person would type it."""
    return address.partition("://")[2].removesuffix("/")


@register.simple_tag
def classes_of(player: Player | None) -> list[Room]:
    """The latest that the player owns."""
    owned = Member.objects.present().filter(player=player, is_owner=True, room__kind=RoomKind.CLASS)
    return (
        [member.room for member in owned.select_related("room").reverse()[:ROOMS_IN_SIGHT]] if player else []
    )
