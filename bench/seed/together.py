"""Rooms and days for the benchmark. Each function prints, as JSON, what a browser needs to open them."""

import json
from random import Random

from django.db import transaction
from django.utils import timezone

from games.domain.daily import days, spreads
from games.domain.players import naming, tokens
from games.domain.rooms import membership, rounds, tallies
from games.domain.table import moves
from games.models import Deal, Game, Mode, Player, Result, Room, RoomKind, Status
from games.rules import strategy
from games.rules.position import ROLLS
from games.web.players.cookies import COOKIE

PUPILS = 30
BATCH = 2000  # PostgreSQL takes 65,535 values in one statement.


@transaction.atomic
def classes(count: int, *, in_mid_round: bool, size: int = PUPILS) -> None:
    """Makes classes that each have an open round.

    In mid-round, the pupils are spread over the first 18 rolls.
    """
    seeded = []
    for _ in range(count):
        room, teacher, pupils = _class(size)
        rounds.start_next(room, teacher, 0, minutes=rounds.LONGEST_LIMIT)
        if in_mid_round:
            for number, pupil in enumerate(pupils):
                _play_until(rounds.play(room, pupil), roll=1 + number * 18 // size)
        cookies = [_cookies(pupil) for pupil in pupils]
        seeded.append({"code": room.code, "teacher": _cookies(teacher), "pupils": cookies})
    print(json.dumps(seeded))


@transaction.atomic
def old_room(round_count: int, size: int) -> None:
    """Makes a class that has played that many rounds. Only the last round's games have their rolls."""
    room, teacher, pupils = _class(size)
    members = list(room.members.filter(plays=True).order_by("pk"))
    random = Random(round_count)
    for number in range(1, round_count):
        deal = room.rounds.create(number=number, closes_at=timezone.now(), closed=True, decided=True)
        games = Game.objects.bulk_create(_finished(pupil, deal, Mode.ROOM, random) for pupil in pupils)
        Result.objects.bulk_create(
            Result(round=deal, member=member, game=game, points=game.score, lost=0, finished=True)
            for member, game in zip(members, games, strict=True)
        )
    tallies.recount(room.pk)
    rounds.start_next(room, teacher, round_count - 1)
    for pupil in pupils:
        _play_until(rounds.play(room, pupil), roll=ROLLS + 1)
    page = {"path": room.get_absolute_url(), "shows": f'data-round="{round_count}"'}
    print(json.dumps({**page, "cookies": _cookies(pupils[0])}))


@transaction.atomic
def busy_day(game_count: int) -> None:
    """Brings today's dice up to so many finished games, and adds a player who has really played them."""
    viewer = _named("Žofie")
    game = days.play(viewer)
    _play_until(game, roll=ROLLS + 1)
    deal = Deal.objects.get(day=days.today())
    random = Random(game_count)
    for start in range(deal.games.count(), game_count, BATCH):
        numbers = range(start, min(start + BATCH, game_count))
        crowd = Player.objects.bulk_create(Player(tag=f"day{number}") for number in numbers)
        Game.objects.bulk_create(_finished(player, deal, Mode.DAILY, random) for player in crowd)
    deal.scores.all().delete()
    spreads.add(spreads.spread_of(deal.games.all()))
    page = {"path": deal.get_absolute_url(), "shows": f'data-players="{game_count}"'}
    print(json.dumps({**page, "cookies": _cookies(viewer)}))


def _class(size: int) -> tuple[Room, Player, list[Player]]:
    teacher = _named("Učitelka")
    room = membership.create(teacher, "Třída", kind=RoomKind.CLASS)
    pupils = [_named(f"Žák {number}") for number in range(size)]
    for pupil in pupils:
        membership.join(room, pupil)
    return room, teacher, pupils


def _named(nickname: str) -> Player:
    player = naming.new_player()
    naming.rename(player, nickname)
    return player


def _cookies(player: Player) -> dict[str, str]:
    return {COOKIE: tokens.add_browser(player)}


def _play_until(game: Game, roll: int) -> None:
    while game.position.roll_number < roll:
        move = strategy.best_move(game.position)
        if move is None:
            return
        moves.play(game, game.move, move)


def _finished(player: Player, deal: Deal, mode: Mode, random: Random) -> Game:
    return Game(
        player=player,
        deal=deal,
        mode=mode,
        status=Status.FINISHED,
        secret=bytes(32),
        ended_at=timezone.now(),
        dice=(1, 1, 2, 3, 4, 5),
        rolls_left=0,
        score=max(0, round(random.gauss(180, 34))),
    )
