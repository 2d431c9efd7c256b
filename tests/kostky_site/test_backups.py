import gzip
import stat

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, User
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.domain import new_games
from games.models import Deal, Game, Mode, Player
from kostky_site.backups import archive, saving, schema
from kostky_site.models import Branding
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    call_command(*map(str, arguments), verbosity=0)


def everything():
    models = apps.get_models(include_auto_created=True)
    return {
        model: list(model._base_manager.order_by("pk").values())
        for model in models
        if not model._meta.label_lower.startswith(saving.LEFT_OUT)
    }


def empty_the_site():
    call_command("flush", interactive=False, verbosity=0)


@pytest.fixture
def backup(tmp_path, moderator):
    """Of a site with a moderator and an entered game, which is flagged for its pace."""
    visitor = Visitor()
    visitor.start("🎲 král")
    visitor.finish()
    visitor.enter()
    visitor.start(mode="practice")
    run("backup", tmp_path / "backup")
    return tmp_path / "backup"


@pytest.mark.slow
def test_every_value_comes_back_to_the_microsecond(backup):
    before = everything()
    empty_the_site()
    run("restore", backup)
    assert everything() == before
    assert Group.objects.get(name="Moderators").user_set.get().has_perm("scores.moderate")
    assert Visitor().start().status == 200


@pytest.mark.slow
def test_an_unpacked_backup_restores(backup):
    before = everything()
    backup.write_bytes(gzip.decompress(backup.read_bytes()))
    empty_the_site()
    run("restore", backup)
    assert everything() == before


def test_a_backup_that_windows_has_saved_again_reads_the_same(tmp_path):
    path = tmp_path / "backup"
    archive.write(path, [{"kostky_backup": 1}, [1, "Žofie"]])
    text = gzip.decompress(path.read_bytes()).decode()
    path.write_text(f"{text}\n", "utf-8-sig", newline="\r\n")
    _header, lines = archive.read(path)
    assert list(lines) == [[1, "Žofie"]]


@pytest.mark.slow
def test_a_backup_is_private_and_holds_no_address_counter_or_log_in(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    _header, lines = archive.read(backup)
    models = {line["model"] for line in lines if isinstance(line, dict)}
    assert not models & {"games.ratecounter", "sessions.session", "axes.accessattempt"}


@pytest.mark.slow
def test_a_backup_that_fails_leaves_the_earlier_file_as_it_was(backup, monkeypatch):
    before = backup.read_bytes()

    def run_out_of_room(_value):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(archive, "_as_text", run_out_of_room)
    with pytest.raises(CommandError, match="No space"):
        run("backup", backup)
    assert [file.read_bytes() for file in backup.parent.iterdir()] == [before]


@pytest.mark.parametrize(
    "name", ["kostky.sqlite3", "kostky.sqlite3-wal", "secret_key", "static", "missing/backup"]
)
def test_a_backup_replaces_nothing_of_the_sites_own(settings, name):
    with pytest.raises(CommandError, match=name.partition("/")[0]):
        run("backup", settings.KOSTKY_DATA_DIR / name)


@pytest.mark.slow
@pytest.mark.parametrize("model", [Player, User])
def test_a_site_with_a_player_or_a_user_is_refused(backup, model):
    empty_the_site()
    model.objects.create()
    before = everything()
    with pytest.raises(CommandError, match=f"already has a {model._meta.model_name}"):
        run("restore", backup)
    assert everything() == before


@pytest.mark.slow
def test_a_cut_damaged_foreign_or_newer_file_is_refused_and_leaves_nothing(backup):
    whole = backup.read_bytes()
    text = gzip.decompress(whole)
    spoiled = [
        (b"", "not a Kostky backup"),
        (text.decode().encode("utf-16"), "UTF-8"),
        (b"SQLite format 3\0", "not a Kostky backup"),
        (gzip.compress(b'[{"model": "auth.user"}]'), "not a Kostky backup"),
        (whole[: len(whole) * 3 // 4], "cut short"),
        (whole[:100], "cut short"),
        (text[:-20], "cut short"),
        (whole[:-1], "cut short"),
        (whole[:-8] + bytes(8), "damaged"),
        (gzip.compress(text[: text.rindex(b"\n[")]), "cut short"),
        (gzip.compress(text.replace(b'"finished"', b'"playing"')), "damaged"),
        (text.replace(b'"kostky_backup":1', b'"kostky_backup":null'), "damaged"),
        (gzip.compress(text.replace(b'"kostky_backup":1', b'"kostky_backup":2')), "newer release"),
        (gzip.compress(text.replace(b"0002_moderators", b"9999_future")), "newer release"),
    ]
    empty_the_site()
    rows_before = everything()
    migrations_before = schema.applied()
    for content, cause in spoiled:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=cause):
            run("restore", backup)
        assert everything() == rows_before
        assert schema.applied() == migrations_before


@pytest.mark.slow
def test_a_backup_of_older_tables_is_migrated_on(backup):
    newest = schema.applied()
    MigrationExecutor(connection).migrate([("auth", "0011_update_proxy_permissions"), ("admin", None)])
    try:
        run("backup", backup)
    finally:
        run("migrate", "--no-backup")
    empty_the_site()
    run("restore", backup)
    assert schema.applied() == newest
    assert Game.objects.count() == 2


@pytest.mark.slow
def test_the_sites_name_comes_back_and_only_an_open_ranked_game_is_flagged(backup):
    Branding.objects.create(own_name="Klub", notice="V pátek")
    player = Player.objects.get()
    new_games.create(player, Mode.RANKED)
    for mode, deal in [(Mode.ROOM, {"number": 1}), (Mode.DAILY, {"day": timezone.localdate()})]:
        new_games.create(
            player, mode, Deal.objects.create(secret=bytes(32), closes_at=timezone.now(), **deal)
        )
    run("backup", backup)
    empty_the_site()
    run("restore", backup)
    assert list(Branding.objects.values_list("own_name", "notice")) == [("Klub", "V pátek")]
    assert list(Game.objects.filter(restored=True).values_list("mode", "status")) == [("ranked", "playing")]
