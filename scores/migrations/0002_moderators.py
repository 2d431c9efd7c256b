"""The Moderators group, with just the permissions for that work."""

from django.apps.registry import Apps
from django.db import migrations

PERMISSIONS = [
    ("scores", "entry", "moderate", "Can moderate entries, games and players"),
    ("scores", "entry", "view_entry", "Can view entry"),
    ("scores", "queuedentry", "view_queuedentry", "Can view entry in the queue"),
    ("scores", "decision", "view_decision", "Can view decision"),
    ("games", "game", "view_game", "Can view game"),
    ("games", "player", "view_player", "Can view player"),
    *(
        ("games", "blockedword", f"{verb}_blockedword", f"Can {verb} blocked word")
        for verb in ("view", "add", "change", "delete")
    ),
]


def create_moderators(apps: Apps, schema_editor: object) -> None:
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


class Migration(migrations.Migration):
    dependencies = [
        ("scores", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [migrations.RunPython(create_moderators, migrations.RunPython.noop)]
