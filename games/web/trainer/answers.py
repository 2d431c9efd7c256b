"""The trainer's form, and where a visitor's answers are kept.

A player's are in the database. A stranger's are in a cookie, so that trying the trainer stores nothing on the
site. The cookie needs no signature: it can only say which positions of the course its browser is to skip.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain.trainer import drills, training
from games.domain.trainer.training import Answers, Progress
from games.models import Player
from games.rules.course import TOPICS, Topic
from games.rules.position import Accept, Hold, Move
from games.web.forms import ActionForm
from games.web.players import cookies
from games.web.table.forms import FigureField, HoldField

COOKIE = "kostky_training"
MISSED = "x"
"""The cookie lists keys, as in `112356.x113345`. This marks one that was missed."""


class AnswerForm(ActionForm):
    hold = HoldField()
    figure = FigureField(required=False)

    def clean(self) -> None:
        super().clean()
        if "figure" in self.data and not self.cleaned_data.get("figure"):
            self.add_error("figure", _("There is no such figure."))

    def chosen(self) -> Move:
        """As at the table, ticks do not matter when a figure is taken."""
        fields = self.checked()
        return Accept(fields["figure"]) if fields["figure"] else Hold(frozenset(fields["hold"]))


def topic_named(name: str | None) -> Topic | None:
    """A lesson that does not exist is as good as none."""
    return next((topic for topic in TOPICS if topic.name.lower() == name), None)


def verdict_url(drill: drills.Drill, move: Move) -> str:
    """Its query is the answer's own fields."""
    query = QueryDict(mutable=True)
    query["drill"] = drill.signed_id
    if isinstance(move, Accept):
        query["figure"] = move.figure
    else:
        query.setlist("hold", [str(position) for position in sorted(move.positions)])
    return reverse("drill_verdict", query=query)


def progress_of(request: HttpRequest, player: Player | None) -> Progress:
    """A stranger who has become a player keeps what the cookie holds."""
    stored = training.answers_of(player) if player else {}
    return Progress(player, training.followed_by(_from_cookie(request), stored))


def keep_answer(request: HttpRequest, response: HttpResponse, player: Player | None, answer: Answers) -> None:
    """A player's first answer also moves those of the cookie into the database."""
    in_cookie = _from_cookie(request)
    if player is None:
        _to_cookie(response, training.followed_by(in_cookie, answer))
        return
    stored = training.answers_of(player) if in_cookie else {}
    adopted = {key: is_right for key, is_right in in_cookie.items() if key not in stored}
    training.record(player, training.followed_by(adopted, answer))
    if COOKIE in request.COOKIES:
        drop_cookie(response)


def drop_cookie(response: HttpResponse) -> None:
    response.delete_cookie(COOKIE, path=reverse("train"), samesite="Lax")


def _from_cookie(request: HttpRequest) -> Answers:
    answers = {}
    for word in request.COOKIES.get(COOKIE, "").split("."):
        key = word.removeprefix(MISSED)
        if key in drills.of_course():
            answers[key] = key == word
    return answers


def _to_cookie(response: HttpResponse, answers: Answers) -> None:
    response.set_cookie(
        COOKIE,
        ".".join(key if is_right else MISSED + key for key, is_right in answers.items()),
        max_age=cookies.COOKIE_AGE,
        path=reverse("train"),
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
