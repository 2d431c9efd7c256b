"""A room, where a group plays rounds together, and its members."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.models.ids import CODE_LENGTH, new_code
from games.models.players import MASK, Player


class DiceKind(models.TextChoices):
    SAME = "same", _("the same dice")
    OWN = "own", _("their own dice")


def first_version() -> int:
    """Random, so that nobody can confirm a guess at a room's code by the answer to a poll."""
    return secrets.randbits(48)


class Room(models.Model):
    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.TextField(_("name"), blank=True)
    folded_name = models.TextField(blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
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

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")

    def __str__(self) -> str:
        return self.shown_code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def shown_code(self) -> str:
        return f"{self.code[:4]} {self.code[4:]}".upper()

    @property
    def public_name(self) -> str:
        return MASK if self.masked else self.name

    @property
    def title(self) -> str:
        return self.public_name or gettext("Room %(code)s") % {"code": self.shown_code}


class Member(models.Model):
    """Ids follow the order of joining, and the first member who is not banned owns the room."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    # False for an owner who only runs the room, and so is neither listed nor waited for.
    plays = models.BooleanField(default=True)

    # The tally of the closed rounds. Derived, and kept by games.domain.tallies alone.
    wins = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    rounds = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_member_per_player")]

    def __str__(self) -> str:
        return f"member {self.pk}"
