"""Where a visitor's answers are kept.

A player's are in the database. A stranger's are in a cookie, so that trying the trainer stores nothing on the
site. The cookie needs no signature: it can only say which positions of the course its browser is to skip.
"""

from contextlib import suppress
from functools import wraps
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from games.domain.trainer import drills, training
from games.domain.trainer.training import Answers, Progress
from games.models import Player
from games.web.players import cookies
from games.web.responses import View

COOKIE = "kostky_answers"
COOKIE_OF_2_0 = "kostky_training"
PATHS = {COOKIE_OF_2_0: "/train/", COOKIE: "/"}
MISSED = "x"
"""The cookie lists keys, as in `112356.x113345`. This marks one that was missed."""


def progress_of(request: HttpRequest, player: Player | None) -> Progress:
    in_cookie = _from_cookie(request)
    if player is None:
        return Progress(None, in_cookie)
    stored = training.answers_of(player)
    inherits_cookie = bool(in_cookie) and player == _first_player(request)
    return Progress(player, training.followed_by(in_cookie, stored) if inherits_cookie else stored)


def keep_answer(request: HttpRequest, response: HttpResponse, player: Player | None, answer: Answers) -> None:
    if player:
        training.record(player, answer)
    else:
        _to_cookie(response, training.followed_by(_from_cookie(request), answer))


def drop_cookie(response: HttpResponse) -> None:
    for name, path in PATHS.items():
        response.delete_cookie(name, path=path, samesite="Lax")


def hands_over_answers(view: View) -> View:
    """Makes a view pass a stranger's answers to the browser's first player, once there is one.

    It is for the trainer's views, and for those in which a visitor names themselves or signs in.
    """

    @wraps(view)
    def then_hand_over(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        response = view(request, **arguments)
        has_cookie = any(request.COOKIES.get(name) for name in PATHS)
        view_wrote_it = COOKIE in response.cookies
        if has_cookie and not view_wrote_it and response.status_code < 400:
            _hand_over(request, cast(HttpResponse, response))
        return response

    return then_hand_over


def _hand_over(request: HttpRequest, response: HttpResponse) -> None:
    player = _player_for_answers(request, response) if request.method == "POST" else None
    if player:
        with suppress(Player.DoesNotExist):  # They were deleted in another tab.
            training.adopt(player, _from_cookie(request))
        drop_cookie(response)
    elif request.COOKIES.get(COOKIE_OF_2_0):
        _to_cookie(response, _from_cookie(request))  # So that every form of the site gets it.


def _player_for_answers(request: HttpRequest, response: HttpResponse) -> Player | None:
    return _first_player(request) if cookies.player_of(request) else cookies.player_set_by(response)


def _first_player(request: HttpRequest) -> Player | None:
    return next(iter(cookies.players_of(request)), None)


def _from_cookie(request: HttpRequest) -> Answers:
    answers = {}
    for name in PATHS:
        for word in request.COOKIES.get(name, "").split("."):
            key = word.removeprefix(MISSED)
            if key in drills.of_course():
                answers[key] = key == word
    return answers


def _to_cookie(response: HttpResponse, answers: Answers) -> None:
    response.delete_cookie(COOKIE_OF_2_0, path=PATHS[COOKIE_OF_2_0], samesite="Lax")
    response.set_cookie(
        COOKIE,
        ".".join(key if is_right else MISSED + key for key, is_right in answers.items()),
        max_age=cookies.COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
