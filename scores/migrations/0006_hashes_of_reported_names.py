"""Gives each reported name the hash by which a mask of it is known."""

from django.apps.registry import Apps
from django.db import migrations

from games.domain.names.folding import name_hash


def hash_names(apps: Apps, schema_editor: object) -> None:
    reports = apps.get_model("scores", "NameReport").objects
    for pk, name in list(reports.values_list("pk", "name")):
        reports.filter(pk=pk).update(name_hash=name_hash(name))


class Migration(migrations.Migration):
    dependencies = [("scores", "0005_ordinary_names")]
    operations = [migrations.RunPython(hash_names, migrations.RunPython.noop)]
