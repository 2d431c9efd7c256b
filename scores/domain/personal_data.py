"""Gives a player all of their data as a download, or deletes all of it."""

import json
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import datetime
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.models import CASCADE, F, Q, Value
from django.db.models.functions import Replace

from games.domain import checkpoints, histories, steps
from games.domain.names.folding import fold_word
from games.domain.players import locks
from games.domain.table import moves, records
from games.domain.trainer import training
from games.models import MASK, AcceptedFigure, Browser, Game, Player, Roll, Status
from games.models.games import turns_of
from games.rules.replay import Turn
from scores.boards import derived
from scores.domain import masks, reports
from scores.models import Decision, Subject

GAMES_IN_A_PAGE = 50
GAMES_AT_ONCE = 50
"""A history up to this size is deleted in one transaction."""
TimesOfRolls = dict[tuple[int, int], tuple[datetime, datetime | None]]
"""By a game's id and a roll's number: when the roll was made, and when its figure was accepted."""
_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def download(player: Player) -> Iterator[str]:
    """Yields the text of one JSON object: first a summary of the player, and then their games."""
    summary = {
        "tag": player.tag,
        "nickname": player.nickname,
        "masked": player.masked,
        "created_at": player.created_at,
        "banned": player.banned,
        "has_private_link": player.keys.exists(),
        "key_offer": player.key_offer,
        "device_links": list(player.device_links.values("expires_at")),
        "games_started": player.games_started,
        "games_abandoned": player.games_abandoned,
        "ladder": player.ladder,
        "browsers": list(player.browsers.values("created_at", "came_after_ban")),
        "moderation": list(player.decisions.values("made_at", "game__slug", deed=F("action"))),
        "refused_names": list(player.refused_names.values_list("name_hash", flat=True)),
        **reports.export(player),
        **histories.export(player),
        **training.export(player),
    }
    yield f'{{"player": {_json(summary)},\n"games": ['
    games = player.games.select_related("entry", "deal__room", "rival").order_by("id")
    separator = "\n"
    for page in steps.pages(games, GAMES_IN_A_PAGE):
        turns, times = turns_of(page), _times_of_rolls(page)  # A model for each roll would be far slower.
        yield separator + ",\n".join(_json(_game(game, turns[game.pk], times)) for game in page)
        separator = ",\n"
    yield "\n]}\n"


def _times_of_rolls(games: list[Game]) -> TimesOfRolls:
    rolls = Roll.objects.filter(game__in=games).order_by()
    rows = rolls.values_list("game", "number", "created_at", "accepted__created_at")
    return {(game_id, number): (rolled_at, accepted_at) for game_id, number, rolled_at, accepted_at in rows}


def _game(game: Game, turns: list[Turn], times: TimesOfRolls) -> dict[str, Any]:
    """Returns the game's record, with its times and all else that is stored about it."""
    # A running game may have moved on since its row was read.
    record = records.record_of(game, turns[: game.position.roll_number])
    for line in record["rolls"]:
        line["rolled_at"], accepted_at = times.get((game.pk, line["number"]), (None, None))
        line["accepted_at"] = accepted_at if line["figure"] else None
    return {
        "id": game.slug,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "entered_at": game.entry.entered_at if hasattr(game, "entry") else None,
        "hidden": game.hidden,
        "masked": game.masked,
        "opponent": game.opponent or None,
        "opponent_score": game.opponent_score,
        **histories.export_game(game),
        **record,
        "nickname": game.nickname,  # As it is stored, even if it is masked.
    }


def delete(player: Player) -> None:
    """Deletes the player and all that is theirs. A banned player's tag and browsers stay, so the ban holds.

    Call it outside a transaction, because a long history is deleted in steps. If it is interrupted, the
    player is still signed in and has some of their games, and calling it again finishes the job. Raises
    `Player.DoesNotExist` if another request has deleted or merged the player meanwhile.
    """
    _hide_names_in_the_log(player)  # This comes first, because only the games know the earlier names.
    histories.leave_most_rooms(player)
    # The player's best entries are deleted last. Otherwise every step would have to choose new ones.
    bests_last = F("entry__best_of_day").asc(nulls_first=True)
    ended_games = player.games.exclude(status=Status.PLAYING).order_by(bests_last, "pk")
    early_ids = list(ended_games.values_list("pk", flat=True)[GAMES_AT_ONCE:])
    for ids in steps.batches(early_ids):
        _delete_some(player, ids)
    if early_ids:
        steps.give_way()
    _delete_the_rest(player)


def _hide_names_in_the_log(player: Player) -> None:
    """Replaces the player's names in the moderation log with a mask."""
    reported = player.reports.values_list("name", flat=True)
    on_games = player.games.values_list("nickname", flat=True).distinct()
    names = {player.nickname, *on_games, *player.memberships.values_list("name", flat=True), *reported} - {""}
    _hide_in_reasons(player, names)
    _hide_in_logged_words(names)
    if not player.banned:  # The site names a player by their tag when it carries their ban over to another.
        tag = str(player)
        Decision.objects.filter(reason__contains=tag).update(
            reason=Replace("reason", Value(tag), Value(MASK))
        )


def _hide_in_reasons(player: Player, names: set[str]) -> None:
    """Masks the names in the reasons for decisions about the player, or about a room that they have been in.

    Other reasons are left alone, or a player called "spam" could erase that word from the whole log.
    """
    rooms = player.memberships.values("room")
    decisions = Decision.objects.filter(Q(player=player) | Q(room__in=rooms))
    # Of a masked name that the player gave up without playing under it, only the hash is left.
    hashes = set(player.decisions.exclude(name_hash="").values_list("name_hash", flat=True))
    for reason, made_at in list(decisions.values_list("reason", "made_at").distinct()):
        hidden = masks.without_names(reason, names | masks.spellings_in(reason, hashes))
        if hidden != reason:
            # An action on several rows logs a decision for each, all with the same reason and time.
            Decision.objects.filter(reason=reason, made_at=made_at).update(reason=hidden)


def _hide_in_logged_words(names: set[str]) -> None:
    """Masks the names in the log's copies of what was allowed or blocked. The lists themselves stay."""
    folded = set(map(fold_word, names))
    for pk, words in Decision.objects.filter(subject=Subject.WORDS).values_list("pk", "words"):
        hidden = "\n".join(MASK if fold_word(word) in folded else word for word in words.split("\n"))
        if hidden != words:
            Decision.objects.filter(pk=pk).update(words=hidden)


@transaction.atomic
def _delete_some(player: Player, ids: list[int]) -> None:
    """Deletes one batch of the player's ended games."""
    locks.lock_player(player.pk)
    # A merge may have taken some of the games away since their ids were read.
    rows = Game.objects.filter(pk__in=ids).values_list("pk", "player", "deal")
    deals_by_game = {pk: deal_id for pk, player_id, deal_id in rows if player_id == player.pk}
    with histories.changing(player) if any(deals_by_game.values()) else nullcontext():
        _delete_games(list(deals_by_game))


@transaction.atomic
def _delete_the_rest(player: Player) -> None:
    """Deletes the remaining games and the player, in one transaction."""
    player = locks.lock_player(player.pk)
    with histories.changing(player):
        for game in moves.open_games(player):
            moves.give_up(game)  # Its dice belong in the site's totals like any others.
        histories.forget(player)
        _delete_games(list(player.games.values_list("pk", flat=True)))
    reports.forget(player)
    training.forget(player)
    if player.banned:
        _keep_only_the_ban(player)
    else:
        player.delete()
    transaction.on_commit(checkpoints.empty_the_log, robust=True)


def _delete_games(ids: list[int]) -> None:
    if not ids:
        return
    with derived.changing_games(ids):
        _delete_rolls(ids)
        Game.objects.filter(pk__in=ids).only("pk").delete()


def _delete_rolls(game_ids: list[int]) -> None:
    """Deletes the games' rolls with plain SQL, because Django's cascade would load a model for each roll."""
    AcceptedFigure.objects.filter(roll__game__in=game_ids).delete()
    placeholders = ", ".join(["%s"] * len(game_ids))
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {Roll._meta.db_table} WHERE game_id IN ({placeholders})", game_ids)


def _keep_only_the_ban(player: Player) -> None:
    """Deletes all that belongs to a banned player, except their tag and the browsers that the ban binds."""
    player.browsers.filter(came_after_ban=True).delete()
    for relation in Player._meta.related_objects:
        if relation.on_delete is CASCADE and relation.related_model is not Browser:
            relation.field.model._default_manager.filter(**{relation.field.name: player}).delete()
    Player(pk=player.pk, tag=player.tag, created_at=player.created_at, banned=True).save(force_update=True)
