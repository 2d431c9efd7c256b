"""The site's side of bench/jobs.py: a player with many games, and each job done to them and checked."""

import json
import logging
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import reverse

from bench.seed import year
from bench.seed.bulk import insert, settle
from games.domain import players, steps
from games.models import AcceptedFigure, Game, Player, Roll
from scores.boards import derived
from scores.boards.board import Board
from scores.domain import merging, personal_data
from scores.models import Decision, Entry
from tests.support.browsers import expect

NAME = "Robot"


def make_player(games: int) -> int:
    """Takes that many entered games from the others, evenly over the year, and gives them rolls."""
    player = players.new_player()
    players.rename(player, NAME)
    spare = Entry.objects.filter(listed=True).exclude(player__lte=year.REGULAR).order_by("pk")
    candidates = list(spare.values_list("game", flat=True))
    for ids in steps.batches(candidates[:: len(candidates) // games][:games], steps.LARGEST_SIZE):
        with transaction.atomic(), derived.changing_games(ids):
            Game.objects.filter(pk__in=ids).update(player=player, nickname=NAME, folded_nickname=NAME.lower())
            Entry.objects.filter(game__in=ids).update(player=player)
    _copy_rolls(Game.objects.filter(player=year.REGULAR).earliest("pk").pk, player.pk)
    settle()
    return player.pk


def _copy_rolls(model_id: int, player_id: int) -> None:
    """They do not replay, but cost as much to delete as real ones."""
    rolls, games, figures = (model._meta.db_table for model in (Roll, Game, AcceptedFigure))
    pairs = f"{games} AS game JOIN {rolls} AS model ON model.game_id = {model_id}"
    own = f"WHERE game.player_id = {player_id}"
    insert(Roll, f"{pairs} {own}", game_id="game.id", number="number", held="model.held", dice="model.dice")
    copies = f"""{pairs} JOIN {figures} AS taken ON taken.roll_id = model.id
        JOIN {rolls} AS twin ON twin.game_id = game.id AND twin.number = model.number {own}"""
    insert(AcceptedFigure, copies, roll_id="twin.id", figure="figure", points="points")


def run_all(player_id: int) -> str:
    """As JSON: when each job began and ended, its CPU time, and by how much this process grew."""
    logging.disable(logging.INFO)
    admin = Client(headers={"Host": "localhost"})
    moderator = User.objects.create_superuser("moderator")
    admin.force_login(moderator, "django.contrib.auth.backends.ModelBackend")
    spans: dict[str, tuple[float, float, float]] = {}
    entries = Entry.objects.filter(player=player_id)
    games = entries.count()

    @contextmanager
    def job(name: str) -> Iterator[None]:
        began = time.time()
        cpu_before = time.process_time()
        yield
        spans[name] = began, time.time(), time.process_time() - cpu_before
        time.sleep(steps.STEP_SECONDS)  # So that a move which waited is not put down to the next job.

    def select_all(model: str, action: str) -> None:
        url = reverse(f"admin:scores_{model}_changelist", query={"player": player_id})
        fields = {"action": action, "select_across": 1, "_selected_action": 1, "reason": "A benchmark."}
        expect(action, admin.post(url, fields).status_code, 302)

    admin.get(reverse("admin:scores_entry_changelist"))  # The first request loads the site's code.
    memory_before = _peak_mb()
    for name, model, action, listed in [
        ("hide", "entry", "hide_entries", 0),
        ("undo", "decision", "undo_decisions", games),
        ("mask", "entry", "mask_names", games),
        ("ban", "entry", "ban_players", 0),
        ("unban", "entry", "unban_players", games),
    ]:
        with job(name):
            select_all(model, action)
        expect(f"the listed entries after {name}", entries.filter(listed=True).count(), listed)
    expect("the log", Decision.objects.count(), 2 * games + 3)

    with job("merge"):
        merging.merge(Player.objects.get(pk=player_id), Player.objects.get(pk=year.REGULAR))
    with job("delete"):
        personal_data.delete(Player.objects.get(pk=year.REGULAR))
    expect("the games left", Game.objects.filter(nickname=NAME).count(), 0)
    expect("the board's tallies", dict(derived.miscount(Board())), {})
    with job("rebuild_boards (3 times as many)"):
        derived.rebuild()
    return json.dumps({"jobs": spans, "grown_mb": _peak_mb() - memory_before})


def _peak_mb() -> float:
    units_per_mb = 1024**2 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_per_mb
