"""A game: starting it, its table and its moves, and the pages that explain them."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from games.display.names import isolated
from games.display.table.ending import Ending
from games.display.table.game import Table
from games.display.table.opponents import match_of
from games.domain.refusals import Outdated, Refusal
from games.domain.table import moves, records, rivals
from games.models import FaceTotal, Game, Status
from games.rules import fairness
from games.rules.dice import FACES
from games.rules.opponents import Opponent
from games.web.players import cookies, sign_ins, typed_names
from games.web.players.forms import Who
from games.web.responses import allows, page, private, redirect, wants_fragment
from games.web.table.access import own_game, visible_game
from games.web.table.forms import NOBODY, AcceptForm, MoveForm, RollForm, StartForm
from games.web.table.page import table_page


@allows("GET")
def table(request: HttpRequest, slug: str) -> HttpResponse:
    game, mine = visible_game(request, slug)
    return table_page(request, Table(game), mine=mine)


@allows("POST")
def roll(request: HttpRequest, slug: str) -> HttpResponse:
    return _move(request, slug, RollForm(request.POST))


@allows("POST")
def accept(request: HttpRequest, slug: str) -> HttpResponse:
    return _move(request, slug, AcceptForm(request.POST))


@allows("GET")
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    """Answers with the replay and the proof. A page that saw the game end asks when their fold opens."""
    game, _mine = visible_game(request, slug)
    if game.is_open or not wants_fragment(request):
        return redirect(request, game.get_absolute_url())
    return page(request, "games/table/replay.html", {"game": game})


@allows("GET")
def verdict(request: HttpRequest, slug: str) -> HttpResponse:
    """Grades a ranked game that has just ended. The page asks for it apart, so no move needs the solver."""
    game, mine = visible_game(request, slug)
    if not game.is_finished or not game.is_ranked or not wants_fragment(request):
        return redirect(request, game.get_absolute_url())
    match = match_of(game, is_mine=mine)
    context = {"game": game, "mine": mine, "match": match, "ending": Ending(Table(game), None, None, match)}
    return page(request, "games/table/ending.html#verdict", context)


@allows("GET")
def record(request: HttpRequest, slug: str) -> HttpResponse:
    game, _mine = visible_game(request, slug)
    content = records.record_of(game, game.turns())
    return private(JsonResponse(content, json_dumps_params={"ensure_ascii": False}))


def _move(request: HttpRequest, slug: str, form: MoveForm) -> HttpResponse:
    game = own_game(request, slug)
    try:
        moves.play(game, form.seen(), form.chosen())
    except Outdated as refusal:  # The ticks were made on other dice, and must not carry over.
        return table_page(request, Table(game), refusal)
    except Refusal as refusal:
        return table_page(request, Table(game, ticked=form.cleaned_data.get("hold")), refusal)
    if wants_fragment(request):
        response = table_page(request, Table(game, just_moved=True))
    else:
        response = redirect(request, game.get_absolute_url())
    return cookies.remember(response, cookies.token_of(request))


@allows("POST")
def start(request: HttpRequest) -> HttpResponse:
    try:
        fields = StartForm(request.POST).checked()
        with transaction.atomic():
            sign_in, nickname = typed_names.take_for_solo_game(request, fields)
            old_name = sign_in.player.reusable_nickname
            rival = rivals.named(fields["rival"], sign_in.player)
            game, is_new = moves.start(
                sign_in.player,
                nickname,
                fields["mode"],
                address=request.META["REMOTE_ADDR"],
                restart=fields["restart"],
                replacing=fields["replacing"],
                rival=rival,
                opponent=None if fields["opponent"] in ("", NOBODY) else Opponent(fields["opponent"]),
                alone=fields["opponent"] == NOBODY,
            )
            if rival and not is_new and nickname == sign_in.player.nickname:
                rivals.take_on(game, rival)
    except typed_names.WhoIsIt as question:
        return typed_names.ask_who(request, question)
    except rivals.NoSuchRival as refusal:  # The form comes back without it.
        return page(request, "games/table/start.html", {"typed": request.POST}, refusal)
    except Refusal as refusal:
        context = {"typed": request.POST, "rival": request.POST.get("rival")}
        return page(request, "games/table/start.html", context, refusal)
    if not is_new:
        _explain_open_game(request, game, sign_in, nickname, fields)
    elif old_name not in ("", nickname):
        _explain_new_name(request, old_name, nickname)
    return sign_ins.remember(request, redirect(request, game.get_absolute_url()), sign_in)


def _explain_new_name(request: HttpRequest, old_name: str, nickname: str) -> None:
    """Says that the player was renamed, in case whoever typed the name meant to play as someone else."""
    message = _(
        "%(old)s is now called %(new)s. "
        "To add a player instead, use “Someone else is playing” on the home page."
    )
    messages.info(request, message % {"old": isolated(old_name), "new": isolated(nickname)})


def _explain_open_game(
    request: HttpRequest, game: Game, sign_in: sign_ins.SignIn, nickname: str, fields: dict[str, Any]
) -> None:
    if nickname != sign_in.player.nickname:
        message = _("%(current)s has this game under way. Who is %(typed)s?")
        names = {"current": isolated(sign_in.player.label), "typed": isolated(nickname)}
        # parts/messages.html makes a form of these fields, so that the typed name is not lost.
        offer = {"nickname": nickname, "mode": game.mode, "playing_as": sign_in.player.tag}
        if fields["rival"]:
            offer["rival"] = fields["rival"]
        messages.info(request, message % names, extra_tags=urlencode(offer))
    elif fields["who"] == Who.RENAME:
        messages.info(request, _("Your nickname is now %(name)s.") % {"name": isolated(nickname)})
    elif fields["restart"]:  # The form was sent twice, and this is the game that it started.
        return
    elif game.opponent and (fields["rival"] or fields["opponent"]):
        messages.info(request, _("You have a game under way, and its opponent cannot be changed."))
    elif fields["opponent"]:
        messages.info(request, _("You have a game under way. An opponent can be chosen only for a new one."))
    elif fields["rival"]:
        messages.info(request, _("You had a game under way, so the race is on in this one."))
    else:
        messages.info(request, _("You have a game under way. Finish it, or give it up below."))


@allows("GET")
def rules(request: HttpRequest) -> HttpResponse:
    return page(request, "games/table/rules.html")


@allows("GET")
def fair_dice(request: HttpRequest) -> HttpResponse:
    counts = dict.fromkeys(FACES, 0) | dict(FaceTotal.objects.values_list("face", "count"))
    total = sum(counts.values())
    faces = [
        {"face": face, "dice": [face], "count": count, "percent": 100 * count / (total or 1)}
        for face, count in counts.items()
    ]
    players = cookies.players_by_token(request).values()
    running = Game.objects.filter(player__in=players, status=Status.PLAYING).order_by("-id")
    context: dict[str, object] = {"faces": faces, "total": total, "running": running}
    if total >= fairness.FEWEST_DICE:
        statistic = fairness.chi_square(list(counts.values()))
        context |= {"chi_square": statistic, "p_value": fairness.p_value(statistic)}
    return page(request, "games/table/fairness.html", context)
