"""The part of bench/jobs.py that runs inside the site. It makes a large history, and runs each job."""

import json
import logging
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, product
from string import ascii_lowercase
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.urls import reverse

from bench.seed import rows, year
from bench.seed.bulk import finish_seeding, insert, loading, scratch_table
from games.domain.players import naming
from games.models import AcceptedFigure, BlockedWord, Game, Player, Roll
from scores.admin.actions import MOST_ROWS
from scores.boards import derived
from scores.boards.board import Board
from scores.domain import merging, personal_data
from scores.models import Decision, Entry
from tests.support.browsers import expect

NAME = "Robot"
SECONDS_BETWEEN_JOBS = 0.2


def seed(entries: int, games: int) -> int:
    """Fills a new site, gives one player that many of its games, and returns that player's id."""
    call_command("migrate", verbosity=0)
    rows.seed(entries)
    player = naming.new_player()
    naming.rename(player, NAME)
    spare = Entry.objects.filter(listed=True).exclude(player__lte=year.REGULAR).order_by("pk")
    candidates = list(spare.values_list("game", flat=True))
    ids = candidates[:: len(candidates) // games][:games]
    with transaction.atomic(), derived.changing_games(ids):
        Game.objects.filter(pk__in=ids).update(player=player, nickname=NAME, folded_nickname=NAME.lower())
        Entry.objects.filter(game__in=ids).update(player=player)
    _copy_rolls(Game.objects.filter(player=year.REGULAR).earliest("pk").pk, player.pk)
    finish_seeding()
    return player.pk


def _copy_rolls(model_id: int, player_id: int) -> None:
    """Gives each of the player's games a copy of one game's rolls.

    The copies do not replay, but they cost as much to delete as real ones.
    """
    rolls, games, figures = (model._meta.db_table for model in (Roll, Game, AcceptedFigure))
    pairs = f"{games} AS game JOIN {rolls} AS model ON model.game_id = {model_id}"
    own = f"WHERE game.player_id = {player_id}"
    insert(Roll, f"{pairs} {own}", game_id="game.id", number="number", held="model.held", dice="model.dice")
    copies = f"""{pairs} JOIN {figures} AS taken ON taken.roll_id = model.id
        JOIN {rolls} AS twin ON twin.game_id = game.id AND twin.number = model.number {own}"""
    insert(AcceptedFigure, copies, roll_id="twin.id", figure="figure", points="points")


def flood(entries: int) -> int:
    """Makes a player with more entries than one action may take, and returns their id.

    No board lists them.
    """
    player = naming.new_player()
    model = Entry.objects.earliest("pk")
    games = Game._meta.db_table
    scratch_table("copies", ["nth integer"], zip(range(max(entries, MOST_ROWS + entries // 2))))
    with loading(Game, Entry):
        same = {name: name for name in ("nickname", "status", "secret", "ended_at", "dice", "rolls_left")}
        source = f"copies JOIN {games} ON id = {model.game_id}"
        insert(Game, source, slug="'copy' || nth", player_id=str(player.pk), **same)
        same = {name: f"model.{name}" for name in ("points", "day", "week", "month")}
        source = f"""{games} AS game JOIN {Entry._meta.db_table} AS model ON model.id = {model.pk}
            WHERE game.player_id = {player.pk}"""
        insert(Entry, source, game_id="game.id", player_id="game.player_id", **same)
    finish_seeding()
    return player.pk


class Moderator:
    """Uses the admin, and times each job."""

    def __init__(self) -> None:
        logging.disable(logging.INFO)
        user, _is_new = User.objects.get_or_create(username="moderator", is_staff=True, is_superuser=True)
        self.client = Client(headers={"Host": "localhost"})
        self.client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        self.client.get(reverse("admin:scores_entry_changelist"))  # The first request loads the site's code.
        self.memory_before = _peak_mb()
        self.jobs: dict[str, tuple[float, ...]] = {}

    @contextmanager
    def job(self, name: str, size: int) -> Iterator[None]:
        began = time.time()
        cpu_before = time.process_time()
        yield
        cpu_seconds = time.process_time() - cpu_before
        self.jobs[name] = size, began, time.time(), cpu_seconds, _peak_mb() - self.memory_before
        # The pause keeps a move that waited for this job from being blamed on the next.
        time.sleep(SECONDS_BETWEEN_JOBS)

    def select_all(self, model: str, action: str, **query: int | str) -> None:
        fields = {"action": action, "select_across": 1, "_selected_action": 1}
        self.post(reverse(f"admin:{model}_changelist", query=query), **fields, reason="A test.", post="yes")

    def post(self, url: str, **fields: object) -> None:
        answer = self.client.post(url, urlencode(fields), "application/x-www-form-urlencoded")
        expect(f"the answer of {url}", answer.status_code, 302)


def run_all(player_id: int) -> str:
    """Runs every job, and returns JSON with each one's rows, start, end, CPU time and gain in memory."""
    moderator = Moderator()
    entries = Entry.objects.filter(player=player_id)
    games = entries.count()
    for name, model, action, listed in [
        ("hide", "scores_entry", "hide_entries", 0),
        ("undo", "scores_decision", "undo_decisions", games),
        ("mask", "scores_entry", "mask_names", games),
        ("ban", "scores_entry", "ban_players", 0),
        ("unban", "scores_entry", "unban_players", games),
    ]:
        with moderator.job(name, games):
            moderator.select_all(model, action, player=player_id)
        expect(f"the listed entries after {name}", entries.filter(listed=True).count(), listed)
    expect("the log", Decision.objects.count(), 2 * games + 3)

    with moderator.job("rebuild_boards", Entry.objects.filter(player__lte=player_id).count()):
        derived.rebuild()
    with moderator.job("merge", games):
        merging.merge(Player.objects.get(pk=player_id), Player.objects.get(pk=year.REGULAR))
    with moderator.job("delete", games):
        personal_data.delete(Player.objects.get(pk=year.REGULAR))
    expect("the games left", Game.objects.filter(nickname=NAME).count(), 0)
    expect("the board's counts", dict(derived.miscount(Board())), {})

    own_words = BlockedWord.objects.filter(starter=False)
    with moderator.job("block words", games):
        words = ("".join(letters) + "q" for letters in product(ascii_lowercase, repeat=3))
        moderator.post(reverse("admin:games_blockedword_add"), word=",".join(islice(words, games)))
    expect("the blocked words", own_words.count(), games)
    with moderator.job("delete words", games):
        moderator.select_all("games_blockedword", "delete_selected", source="own")
    expect("the words left", own_words.count(), 0)
    return json.dumps(moderator.jobs)


def select_too_many(player_id: int) -> str:
    """Runs an action on so many rows that it must be refused, and returns the same JSON as `run_all`."""
    moderator = Moderator()
    with moderator.job("refuse to hide", Entry.objects.filter(player=player_id).count()):
        moderator.select_all("scores_entry", "hide_entries", player=player_id)
    expect("the hidden games", Game.objects.filter(player=player_id, hidden=True).count(), 0)
    return json.dumps(moderator.jobs)


def _peak_mb() -> float:
    units_per_mb = 1024**2 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_per_mb
