"""Rooms, and the queue of those that wait for a moderator. Nothing here shows a round's dice."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.models import Member, Player, Room
from scores.admin import actions, search
from scores.admin.base import ModeratedAdmin, is_id, isolated, link_to, links_to_lists, marks, named
from scores.admin.handover import hand_over_room
from scores.admin.queues import GroundFilter, Queue, counted
from scores.domain import queues
from scores.models import Decision, Ground, QueuedRoom, RoomReport


class MemberFilter(admin.SimpleListFilter):
    """It serves the link from a player's page, and shows only then."""

    title = _("player")
    parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        chosen = self.value() or ""
        players = Player.objects.filter(pk=chosen) if is_id(chosen) else []
        return [(chosen, str(player)) for player in players]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Room]) -> QuerySet[Room]:
        return queryset.filter(members__player=int(self.lookup_choices[0][0]), members__left=False)


@admin.register(Room)
class RoomAdmin(ModeratedAdmin[Room]):
    list_display = ["title", "open_reports", "standing", "size", "created_at"]
    readonly_fields = ["owner_link", "member_links", "lists"]
    list_filter = ["shut", "masked", MemberFilter]
    search_help_text = _("Part of a room’s name, its code or link, or a member’s nickname or tag.")
    ordering = ["-id"]
    linked_by = []
    actions = [
        actions.approve_rooms,
        actions.mask_rooms,
        actions.unmask_rooms,
        actions.shut,
        actions.unshut,
        hand_over_room,
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        members = Member.objects.filter(room=OuterRef("pk"), left=False).values("room")
        rooms = super().get_queryset(request)
        return rooms.annotate(
            is_doubtful=Exists(queues.doubtful_rooms().filter(pk=OuterRef("pk"))),
            member_count=Subquery(members.annotate(count=Count("*")).values("count")),
        ).prefetch_related(Prefetch("reports", queues.open_room_reports()))

    def matching(self, words: list[str]) -> Q:
        return Q(pk__in=search.rooms(words))

    def new_since(self, moment: datetime) -> Q:
        reported = RoomReport.objects.filter(raised_at__gt=moment).values("room")
        return Q(created_at__gt=moment) | Q(pk__in=reported)

    @admin.display(description=_("room"), ordering="folded_name")
    def title(self, room: Room) -> str:
        return format_html('{} <span class="nowrap">{}</span>', isolated(room.name), room)

    @admin.display(description=_("reports and flags"))
    def open_reports(self, room: Room) -> str:
        doubts = [Ground.DOUBTFUL.label] if getattr(room, "is_doubtful", False) else []
        return counted([*room.reports.all(), *doubts])

    @admin.display(description=_("moderation"))
    def standing(self, room: Room) -> str:
        return marks({pgettext("a room", "name masked"): room.masked, gettext("shut"): room.shut})

    @admin.display(description=_("number of members"))
    def size(self, room: Room) -> int:
        return getattr(room, "member_count", 0) or 0

    @admin.display(description=_("owner"))
    def owner_link(self, room: Room) -> str:
        owner = Player.objects.filter(memberships__room=room, memberships__is_owner=True).first()
        return link_to(owner, named(owner)) if owner else ""

    @admin.display(description=_("members, in the order of joining"))
    def member_links(self, room: Room) -> str:
        members = room.members.filter(left=False).select_related("player").order_by("joined_at", "pk")
        return format_html_join(", ", "{}", ([_with_name_in_class(member)] for member in members))

    @admin.display(description=_("see also"))
    def lists(self, room: Room) -> str:
        return links_to_lists([Decision], room=room.pk)


def _with_name_in_class(member: Member) -> str:
    """Returns a link to the member's player, after their name in the class if that is not their nickname."""
    assert member.player
    link = link_to(member.player, named(member.player))
    return (
        link
        if member.name in ("", member.player.nickname)
        else format_html("{}: {}", isolated(member.name), link)
    )


@admin.register(QueuedRoom)
class RoomQueueAdmin(Queue, RoomAdmin):
    list_filter = [GroundFilter]
    grounds = [Ground.NAME, Ground.DOUBTFUL, Ground.ABUSE]
    actions = [actions.approve_rooms, actions.mask_rooms, actions.shut]

    def waiting(self, ground: str | None = None) -> Q:
        return queues.waiting_rooms(ground)
