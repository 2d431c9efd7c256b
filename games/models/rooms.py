"""A room, where a group plays rounds together, and its members."""

import secrets
from dataclasses import dataclass
from typing import Self

from django.db import connection, models
from django.db.models import Q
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
    """What a kind of room does. Code asks these, and never which kind it has."""

    owner_plays: bool
    """A default, as is the next."""
    owner_starts: bool
    waits_for_absent_owner: bool
    closes_when_decided: bool
    is_around_a_screen: bool
    """The screen has the standings and the invitation. A phone shows its own place, and starts by itself."""
    proposed_minutes: int | None
    proposed_days: int | None
    """For a season. A class's rounds must not begin before its teacher does."""


TRAITS = {
    RoomKind.FRIENDS: Traits(
        owner_plays=True,
        owner_starts=False,
        waits_for_absent_owner=False,
        closes_when_decided=False,
        is_around_a_screen=False,
        proposed_minutes=None,
        proposed_days=7,
    ),
    RoomKind.CLASS: Traits(
        owner_plays=False,
        owner_starts=True,
        waits_for_absent_owner=True,
        closes_when_decided=True,
        is_around_a_screen=True,
        proposed_minutes=10,
        proposed_days=None,
    ),
}


def first_version() -> int:
    """Random, so that nobody can confirm a guess at a room's code by the answer to a poll."""
    return secrets.randbits(48)


class RoomQuerySet(models.QuerySet["Room"]):
    def touch(self, *ids: int) -> None:
        """Tells these rooms' polls that there is news. It also locks them until the transaction ends."""
        # Every move in a room does this, and the ORM takes a tenth of the move to write it.
        with connection.cursor() as cursor:
            for pk in sorted(ids):
                cursor.execute("UPDATE games_room SET version = version + 1 WHERE id = %s", [pk])


class Room(models.Model):
    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.TextField(_("name"), blank=True)
    folded_name = models.TextField(blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    kind = models.CharField(
        _("kind"), max_length=7, choices=RoomKind, default=RoomKind.FRIENDS, db_default=RoomKind.FRIENDS.value
    )
    # What the next round will have.
    dice = models.CharField(_("dice"), max_length=4, choices=DiceKind, default=DiceKind.SAME)
    locked = models.BooleanField(_("locked"), default=False)
    owner_starts = models.BooleanField(default=False)
    # It grows with whatever changes the room's pages, so a poll that brings it back has seen everything.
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


class MemberQuerySet(models.QuerySet["Member"]):
    def present(self) -> Self:
        """Those in the room now, by length of standing. A banned player is out while the ban lasts."""
        return self.filter(left=False, player__banned=False).order_by("joined_at", "pk")


class Member(models.Model):
    """Someone who is or was in a room. The row outlives their leaving and their player, as results do."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    left = models.BooleanField(default=False, db_default=False)
    is_owner = models.BooleanField(default=False, db_default=False)
    # False only for an owner who just runs the room, and so is neither listed nor waited for.
    plays = models.BooleanField(default=True)

    # The tally of the closed rounds. Derived, and kept by games.domain.rooms.tallies alone.
    wins = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    rounds = models.PositiveIntegerField(default=0)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_member_per_player"),
            models.UniqueConstraint(fields=["room"], condition=Q(is_owner=True), name="one_owner_per_room"),
        ]

    def __str__(self) -> str:
        return f"member {self.pk}"

    @property
    def tally(self) -> Tally:
        return Tally(self.wins, self.total, self.rounds)

    @tally.setter
    def tally(self, tally: Tally) -> None:
        self.wins, self.total, self.rounds = tally.wins, tally.total, tally.rounds
