"""Exceptions to the blocked words, and room for a starter list that can be turned off."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_drill_answers"),
    ]

    operations = [
        migrations.CreateModel(
            name="AllowedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("key", models.TextField(editable=False, unique=True)),
            ],
            options={
                "verbose_name": "allowed name",
                "verbose_name_plural": "allowed names",
                "ordering": ["key"],
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="blockedword",
            name="in_force",
            field=models.BooleanField(db_default=True, default=True, editable=False, verbose_name="in force"),
        ),
        migrations.AddField(
            model_name="blockedword",
            name="starter",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddIndex(
            model_name="blockedword",
            index=models.Index(
                models.Func(
                    "folded", output_field=models.TextField(), template="SUBSTR(%(expressions)s, 1, 3)"
                ),
                name="blocked_word_beginning",
            ),
        ),
    ]
