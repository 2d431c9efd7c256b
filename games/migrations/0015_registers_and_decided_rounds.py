"""Fills in what a room now stores: names in classes, decided rounds, time limits and shared wins."""

from collections import Counter, defaultdict
from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Case, Exists, F, OuterRef, Subquery, Value, When
from django.db.models.functions import Greatest
from django.utils import timezone

MINUTE = timedelta(minutes=1)


def name_pupils(apps: Apps, schema_editor: object) -> None:
    """Gives each member of a class the name that they have now."""
    Member, Player = apps.get_model("games", "Member"), apps.get_model("games", "Player")
    player = Player.objects.filter(pk=OuterRef("player"))
    Member.objects.filter(room__kind="class", player__isnull=False).update(
        name=Subquery(player.values("nickname")),
        folded_name=Subquery(player.values("folded_nickname")),
        masked=Subquery(player.values("masked")),
    )
    Member.objects.filter(left=False).update(here_until=F("joined_at") + timedelta(hours=2))
    apps.get_model("games", "Room").objects.filter(kind="class").update(minutes=10)


def store_what_rounds_are(apps: Apps, schema_editor: object) -> None:
    """A round is decided if it has closed, or has two results and one from every playing member."""
    Deal, Member = apps.get_model("games", "Deal"), apps.get_model("games", "Member")
    rounds = Deal.objects.filter(number__isnull=False)
    rounds.filter(closed=True).update(decided=True)
    for deal in rounds.filter(closed=False):
        playing = Member.objects.filter(room=deal.room_id, left=False, plays=True, player__banned=False)
        awaited = playing.exclude(pk__in=deal.results.values("member"))
        deal.decided = deal.results.count() >= 2 and not awaited.exists()
        length = deal.closes_at - deal.created_at
        deal.has_time_limit = length <= 60 * MINUTE and not length % MINUTE
        deal.save(update_fields=["decided", "has_time_limit"])


def end_games_of_those_who_have_gone(apps: Apps, schema_editor: object) -> None:
    """The room did not show these games, so they get no result unless their players come back."""
    Game, Member = apps.get_model("games", "Game"), apps.get_model("games", "Member")
    present = Member.objects.filter(
        room=OuterRef("deal__room"), player=OuterRef("player"), left=False, player__banned=False
    )
    Game.objects.filter(~Exists(present), status="playing", mode="room").update(
        status=Case(When(rolls_left=0, then=Value("finished")), default=Value("abandoned")),
        ended_at=Greatest("created_at", Value(timezone.now())),
        move=F("move") + 1,
        last_move="",
    )


def count_shared_wins(apps: Apps, schema_editor: object) -> None:
    Member, Result = apps.get_model("games", "Member"), apps.get_model("games", "Result")
    for room_id in list(apps.get_model("games", "Room").objects.values_list("pk", flat=True)):
        placed = Result.objects.filter(round__room=room_id, round__closed=True, struck=False)
        rounds: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for round_id, member_id, points in placed.values_list("round", "member", "points"):
            rounds[round_id][member_id] = points
        shared: Counter[int] = Counter()
        for scores in rounds.values():
            best = max(scores.values())
            first = [member_id for member_id, points in scores.items() if points == best]
            shared.update(first if len(first) > 1 else [])
        for member_id, wins in shared.items():
            Member.objects.filter(pk=member_id).update(shared_wins=wins)


class Migration(migrations.Migration):
    dependencies = [("games", "0014_registers")]

    operations = [
        migrations.RunPython(name_pupils),
        migrations.RunPython(store_what_rounds_are),
        migrations.RunPython(end_games_of_those_who_have_gone),
        migrations.RunPython(count_shared_wins),
    ]
