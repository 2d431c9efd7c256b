"""Lists the pages to measure on a seeded site, and what each must show.

The expected ranks are counted from the entries, and not taken from the site's stored counts.
"""

import json
from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet
from django.test import Client
from django.urls import reverse

from bench.pages import Kind, Probe
from bench.seed import year
from games.domain.players import tokens
from games.models import Player
from games.web.players import cookies
from scores.boards.board import Board, Cursor, View
from scores.boards.paging import PAGE_SIZE
from scores.models import BOARD_ORDER, Entry
from scores.models.periods import Period, day_of


def as_json() -> str:
    players = {"a regular player": year.REGULAR, "a heavy player": year.HEAVY}
    boards = [Board.holding(day_of(), period, view) for view in View for period in Period]
    best = _row(Board(view=View.PLAYERS), _ordered(Board(view=View.PLAYERS))[0])
    probes = [
        Probe("home", Kind.FLAT, "/", {}, best),
        Probe("home, to a heavy player", Kind.FLAT, "/", _cookies(year.HEAVY), best),
        Probe("/fairness/", Kind.FLAT, "/fairness/", {}, 'id="recipe"'),
        *(probe for name, player in players.items() for probe in _player_pages(name, player)),
        *(probe(board) for probe in (_first_page, _deepest_page, _own_rank) for board in boards),
        *_admin_lists(),
    ]
    return json.dumps({"probes": probes, "players": {name: _cookies(pk) for name, pk in players.items()}})


def _player_pages(name: str, player_id: int) -> Iterator[Probe]:
    path = Player.objects.get(pk=player_id).get_absolute_url()
    latest = Entry.objects.filter(player=player_id, listed=True).latest("id")
    review = reverse("review", args=[latest.game.slug])
    yield Probe(f"page of {name}", Kind.FLAT, path, {}, review)
    yield Probe(f"page of {name}, to its owner", Kind.FLAT, path, _cookies(player_id), review)


def _first_page(board: Board) -> Probe:
    return Probe(f"first page: {_name(board)}", Kind.FLAT, board.url(), {}, _row(board, _ordered(board)[0]))


def _deepest_page(board: Board) -> Probe:
    lowest = list(_ordered(board).reverse()[: PAGE_SIZE + 1])
    path = board.url(after=Cursor.of(lowest[-1]))
    return Probe(f"deepest page: {_name(board)}", Kind.DEEP, path, {}, _row(board, lowest[0]))


def _own_rank(board: Board) -> Probe:
    """Returns the page for the last row of the largest tie, whose rank costs the most to find."""
    commonest = board.entries().values_list("points").annotate(rows=Count("*")).latest("rows")[0]
    entry = board.entries().filter(points=commonest).earliest("id")
    path = board.url(around=entry.game.slug)
    return Probe(f"own rank: {_name(board)}", Kind.DEEP, path, _cookies(entry.player_id), _row(board, entry))


def _admin_lists() -> Iterator[Probe]:
    client = Client()
    client.force_login(User.objects.get_or_create(username="bench", is_staff=True, is_superuser=True)[0])
    cookies = {settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value}
    for name, model, first in [
        ("entry list", "entry", Entry.objects.latest("id")),
        ("queue", "queuedentry", Entry.objects.filter(queued=True).order_by(*BOARD_ORDER)[0]),
    ]:
        link = reverse(f"admin:scores_{model}_change", args=[first.pk])
        yield Probe(f"admin: {name}", Kind.ADMIN, reverse(f"admin:scores_{model}_changelist"), cookies, link)


def _ordered(board: Board) -> QuerySet[Entry]:
    return board.entries().order_by(*BOARD_ORDER)


def _row(board: Board, entry: Entry) -> str:
    higher = board.entries().filter(Q(points__gt=entry.points) | Q(points=entry.points, id__gt=entry.pk))
    return (
        f'data-rank="{higher.count() + 1}" data-points="{entry.points}" data-nickname="{entry.game.nickname}"'
    )


def _name(board: Board) -> str:
    return f"{board.period}, {board.view}"


def _cookies(player_id: int) -> dict[str, str]:
    return {cookies.COOKIE: tokens.add_browser(Player.objects.get(pk=player_id))}
