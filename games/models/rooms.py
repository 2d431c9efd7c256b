"""A room, where a group plays rounds together, and its members."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.models.ids import CODE_LENGTH, new_code
from games.models.players import MASK, Player
from games.rules.results import Tally


class DiceKind(models.TextChoices):
    SAME = "same", _("the same dice")
    OWN = "own", _("their own dice")


class RoomKind(models.TextChoices):
    FRIENDS = "friends", _("friends")
    CLASS = "class", pgettext_lazy("a kind of room", "class")


@dataclass(frozen=True)
class Traits:
    """What a kind of room does. Code asks these questions, and never asks which kind a room has."""

    owner_plays: bool
    """Whether the owner plays, until they change it."""
    owner_starts: bool
    """Whether only the owner starts a round, until they change it."""
    depends_on_its_owner: bool
    """Whether the room never passes to another member by itself, and never goes on without its owner."""
    closes_when_decided: bool
    """Whether a round closes as soon as it is decided. Otherwise it stays open for latecomers."""
    keeps_register: bool
    """Whether names belong to the room, and a round with a time limit waits only for those who are here."""
    has_projector: bool
    """Whether the live standings are on a public wall, and the whole ranking is for the owner alone."""
    proposed_minutes: int | None
    """The time limit that the form offers for the first round."""
    proposed_days: int | None
    """The length of a season's round that the form offers. A class's rounds wait for its teacher."""


TRAITS = {
    RoomKind.FRIENDS: Traits(
        owner_plays=True,
        owner_starts=False,
        depends_on_its_owner=False,
        closes_when_decided=False,
        keeps_register=False,
        has_projector=False,
        proposed_minutes=None,
        proposed_days=7,
    ),
    RoomKind.CLASS: Traits(
        owner_plays=False,
        owner_starts=True,
        depends_on_its_owner=True,
        closes_when_decided=True,
        keeps_register=True,
        has_projector=True,
        proposed_minutes=10,
        proposed_days=None,
    ),
}


def first_version() -> int:
    """Returns a random version, so that the answer to a poll cannot confirm a guess about a room."""
    return secrets.randbits(48)


class RoomQuerySet(models.QuerySet["Room"]):
    def touch(self, *ids: int) -> None:
        """Tells these rooms' pages that there is news, and locks the rooms until the transaction ends."""
        for pk in sorted(ids):
            self.filter(pk=pk).update(version=F("version") + 1)


class Room(models.Model):
    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.TextField(_("name"), blank=True)
    folded_name = models.TextField(blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    kind = models.CharField(
        _("kind"), max_length=7, choices=RoomKind, default=RoomKind.FRIENDS, db_default=RoomKind.FRIENDS.value
    )
    # The dice that the next round will have.
    dice = models.CharField(_("dice"), max_length=4, choices=DiceKind, default=DiceKind.SAME)
    # The time limit that the owner chose last, which the form for the next round offers again.
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    locked = models.BooleanField(_("locked"), default=False)
    owner_starts = models.BooleanField(default=False)
    # It grows with whatever changes the members' pages, so a poll that brings it back has missed nothing.
    version = models.BigIntegerField(default=first_version)

    masked = models.BooleanField(pgettext_lazy("a room", "name masked"), default=False)
    shut = models.BooleanField(_("shut"), default=False)
    # The name was accepted, but a moderator should look at it.
    name_is_doubtful = models.BooleanField(default=False)

    objects = RoomQuerySet.as_manager()

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")

    def __str__(self) -> str:
        return self.shown_code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def traits(self) -> Traits:
        return TRAITS[RoomKind(self.kind)]

    @property
    def shown_code(self) -> str:
        return f"{self.code[:4]} {self.code[4:]}".upper()

    @property
    def public_name(self) -> str:
        return MASK if self.masked else self.name

    @property
    def title(self) -> str:
        return self.public_name or gettext("Room %(code)s") % {"code": self.shown_code}


def numbered(name: str, number: int | None) -> str:
    """Returns a name in a class as it is shown: the second Jakub is "Jakub 2"."""
    return f"{name} {number}" if number else name


def name_in_room(name: str, number: int | None, masked: bool, nickname: str, nickname_is_masked: bool) -> str:
    """Returns what a room calls a member: their name in a class, or else their player's nickname."""
    if name:
        return numbered(MASK if masked else name, number)
    return MASK if nickname_is_masked else nickname


def is_still_here(here_until: datetime | None) -> bool:
    return here_until is not None and timezone.now() < here_until


class MemberQuerySet(models.QuerySet["Member"]):
    def present(self) -> Self:
        """Returns those who belong to the room now, in the order of joining. A banned player does not."""
        return self.filter(left=False, player__banned=False).order_by("joined_at", "pk")


class Member(models.Model):
    """Someone who is or was in a room. The row outlives their leaving and their player, as results do."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    left = models.BooleanField(default=False, db_default=False)
    # The owner put them out, and they cannot join until the owner lets them back.
    removed = models.BooleanField(default=False, db_default=False)
    is_owner = models.BooleanField(default=False, db_default=False)
    # False only for an owner who just runs the room, and so is neither listed nor waited for.
    plays = models.BooleanField(default=True)
    here_until = models.DateTimeField(null=True, blank=True)
    # The member whom this one says they were, on another device. The owner confirms or refuses that.
    claims = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="claimants")

    # The member's name in a class. Among friends it is empty, and the player's nickname is shown.
    name = models.TextField(blank=True, default="", db_default="")
    folded_name = models.TextField(blank=True, default="", db_default="")
    # It tells apart two members who joined under one name.
    number = models.PositiveIntegerField(null=True, blank=True)
    masked = models.BooleanField(default=False, db_default=False)

    # The tally of the closed rounds. It is derived from the results, by games.domain.rooms.tallies alone.
    wins = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    rounds = models.PositiveIntegerField(default=0)
    shared_wins = models.PositiveIntegerField(default=0, db_default=0)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_member_per_player"),
            models.UniqueConstraint(fields=["room"], condition=Q(is_owner=True), name="one_owner_per_room"),
            models.CheckConstraint(condition=Q(removed=False) | Q(left=True), name="removed_member_has_left"),
        ]

    def __str__(self) -> str:
        return f"member {self.pk}"

    @property
    def shown_name(self) -> str:
        """The name that the room's pages give this member. Select their `player` with them."""
        player = None if self.name else self.player
        nickname, is_masked = (player.nickname, player.masked) if player else ("", False)
        return name_in_room(self.name, self.number, self.masked, nickname, is_masked)

    @property
    def is_here(self) -> bool:
        return is_still_here(self.here_until)

    @property
    def tally(self) -> Tally:
        return Tally(self.wins, self.total, self.rounds, self.shared_wins)

    @tally.setter
    def tally(self, tally: Tally) -> None:
        self.wins, self.total, self.rounds = tally.wins, tally.total, tally.rounds
        self.shared_wins = tally.shared_wins
