"""What release 2.0 stored of moderation comes through the migrations."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.domain.names.folding import name_hash
from games.domain.players import naming
from games.models import RefusedName
from scores.domain import queues
from scores.models import Decision, EntryReport, NameReport, RoomReport, ScoreCount
from tests.support.moderating import named_player, room_of
from tests.support.rigging import entered

RELEASED = ("scores", "0004_moderating_names_and_rooms")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_reports_decisions_and_counts_survive_and_a_renamed_players_report_waits_again():
    entry, masked, room = entered(100, nickname="Hrubián"), named_player("Trouba"), room_of()
    naming.rename(entry.player, "Eva")
    RefusedName.objects.create(player=masked, name_hash=name_hash("Trouba"))
    counts = set(ScoreCount.objects.values_list("board", "points", "count"))
    try:
        old = MigrationExecutor(connection).migrate([RELEASED]).apps.get_app_config("scores")
        approval = old.get_model("Decision").objects.create(deed="approve", game_id=entry.game_id)
        old.get_model("Concern").objects.create(entry_id=entry.pk, ground="speed", approval=approval)
        old.get_model("RoomConcern").objects.create(room_id=room.pk, ground="abuse")
        for player_id, name in [(entry.player_id, "Hrubián"), (masked.pk, "Trouba")]:
            old.get_model("PlayerConcern").objects.create(player_id=player_id, name=name, ground="name")
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

    assert EntryReport.objects.get().approval == Decision.objects.get(action="approve")
    assert RoomReport.objects.get().ground == "abuse"
    assert NameReport.objects.count() == 2
    assert [report.name for report in queues.open_name_reports()] == ["Hrubián"]
    assert set(ScoreCount.objects.values_list("board", "points", "count")) == counts
