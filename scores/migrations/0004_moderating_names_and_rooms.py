"""Moderators may see rooms and the new queues, and the old log gains what new decisions record."""

from django.apps.registry import Apps
from django.db import migrations

from games.domain.nicknames import name_hash

PERMISSIONS = [
    ("games", "room", "view_room", "Can view room"),
    ("scores", "queuedplayer", "view_queuedplayer", "Can view name in the queue"),
    ("scores", "queuedroom", "view_queuedroom", "Can view room in the queue"),
]


def grant_permissions(apps: Apps, schema_editor: object) -> None:
    # Django makes permissions only after the last migration, so the ones needed here are made early.
    group, _ = apps.get_model("auth", "Group").objects.get_or_create(name="Moderators")
    for app_label, model, codename, name in PERMISSIONS:
        content_type, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
            app_label=app_label, model=model
        )
        permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=content_type, codename=codename, defaults={"name": name}
        )
        group.permissions.add(permission)


def complete_the_log(apps: Apps, schema_editor: object) -> None:
    decisions = apps.get_model("scores", "Decision").objects
    decisions.filter(deed__in=["ban", "unban"]).update(subject="player")

    masks = decisions.filter(deed__in=["mask", "unmask"], game__isnull=False)
    for pk, nickname in list(masks.values_list("pk", "game__nickname")):
        decisions.filter(pk=pk).update(name_hash=name_hash(nickname))

    open_concerns = apps.get_model("scores", "Concern").objects.filter(approval=None)
    reopenings = decisions.filter(deed="reopen", game__isnull=False, undone_by=None).order_by("-pk")
    for pk, game_id, approved_at in list(reopenings.values_list("pk", "game", "undoes__made_at")):
        open_concerns.filter(entry__game=game_id, raised_at__lte=approved_at).update(reopening=pk)


class Migration(migrations.Migration):
    dependencies = [("scores", "0003_names_and_rooms")]
    operations = [
        migrations.RunPython(grant_permissions, migrations.RunPython.noop),
        migrations.RunPython(complete_the_log, migrations.RunPython.noop),
    ]
