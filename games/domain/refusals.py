"""The ways in which a request is turned down. Each has an HTTP status and a message for the player."""

from datetime import timedelta
from math import ceil

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from games.rules import position


class Refusal(Exception):
    """The request is malformed or against the rules. Nothing was changed."""

    status = 422

    def __init__(self, message: StrOrPromise) -> None:
        super().__init__(message)
        self.message = message
        self.headers: dict[str, str] = {}


class Moderated(Refusal):
    """A moderator's decision stands in the way, so the message says how to reach the host."""

    def __init__(self, message: str) -> None:
        contact = settings.KOSTKY_CONTACT
        super().__init__(f"{message} {_('Contact:')} {contact}" if contact else message)


class Barred(Moderated):
    """A moderator's decision forbids this visitor the page or the action."""

    status = 403


class Outdated(Refusal):
    """The move was made on a state of the game that is no longer the current one."""

    status = 409

    def __init__(self) -> None:
        super().__init__(
            _("The game had already moved on, so that move was not made. This is how it stands now.")
        )


class RateLimited(Refusal):
    status = 429

    def __init__(self, wait: timedelta) -> None:
        seconds = max(1, ceil(wait.total_seconds()))
        minutes = ceil(seconds / 60)
        message = ngettext(
            "That is too many for one hour. Try again in %(minutes)d minute.",
            "That is too many for one hour. Try again in %(minutes)d minutes.",
            minutes,
        )
        super().__init__(message % {"minutes": minutes})
        self.headers["Retry-After"] = str(seconds)


class AgainstTheRules(Refusal):
    MESSAGES = {
        position.NoRollsLeft: _("No roll is left."),
        position.MustRollAll: _("After a figure, all six dice are thrown. Nothing can be held."),
        position.AllDiceHeld: _("You cannot hold all six dice. Release at least one."),
        position.AlreadyAccepted: _("You have already taken a figure from this roll."),
        position.FigureNotOffered: _("The dice do not form that figure."),
    }

    def __init__(self, error: position.IllegalMove) -> None:
        super().__init__(self.MESSAGES[type(error)])


class Forbidden(Refusal):
    status = 403


class Conflict(Refusal):
    """The request is valid, but things have changed since its page was shown."""

    status = 409


class Unconfirmed(Conflict):
    """The action would make someone lose something. The message says what, and `confirm=1` goes ahead."""

    def __init__(self, message: str, *, question: str, answer: str) -> None:
        super().__init__(message)
        self.question = question
        self.answer = answer


class NotFound(Refusal):
    status = 404
