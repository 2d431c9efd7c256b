import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Career",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="career",
                        serialize=False,
                        to="games.player",
                    ),
                ),
                ("entries", models.PositiveIntegerField(default=0)),
                ("points", models.PositiveBigIntegerField(default=0)),
                ("figures", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "deed",
                    models.CharField(
                        choices=[
                            ("hide", "hidden"),
                            ("restore", "restored"),
                            ("ban", "banned"),
                            ("unban", "unbanned"),
                            ("mask", "name masked"),
                            ("unmask", "name unmasked"),
                            ("approve", "approved"),
                            ("reopen", "approval withdrawn"),
                        ],
                        max_length=8,
                        verbose_name="what",
                    ),
                ),
                ("reason", models.TextField(verbose_name="reason")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("moderator_name", models.CharField(blank=True, max_length=150, verbose_name="who")),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="decisions",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
                (
                    "moderator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="decisions",
                        to="games.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "refused_name",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.refusedname",
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="undone_by",
                        to="scores.decision",
                    ),
                ),
            ],
            options={
                "verbose_name": "decision",
                "verbose_name_plural": "moderation log",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.PositiveSmallIntegerField(verbose_name="points")),
                (
                    "entered_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="entered"),
                ),
                ("day", models.DateField(verbose_name="day")),
                ("week", models.DateField()),
                ("month", models.DateField()),
                ("listed", models.BooleanField(default=False, verbose_name="on the boards")),
                ("queued", models.BooleanField(default=False, verbose_name="in the queue")),
                ("best_of_day", models.BooleanField(default=False)),
                ("best_of_week", models.BooleanField(default=False)),
                ("best_of_month", models.BooleanField(default=False)),
                ("best_of_all", models.BooleanField(default=False)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entry",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="games.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
                "permissions": [("moderate", "Can moderate entries, games and players")],
            },
        ),
        migrations.CreateModel(
            name="Concern",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ground",
                    models.CharField(
                        choices=[
                            ("name", "offensive name"),
                            ("cheating", "cheating"),
                            ("speed", "played too fast"),
                            ("restored", "was open in a restored backup"),
                        ],
                        max_length=8,
                    ),
                ),
                ("raised_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("pace", models.DurationField(blank=True, null=True)),
                ("holds", models.BooleanField(default=False)),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="games.player",
                    ),
                ),
                (
                    "approval",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="closed",
                        to="scores.decision",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="concerns",
                        to="scores.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="QueuedEntry",
            fields=[],
            options={
                "verbose_name": "entry in the queue",
                "verbose_name_plural": "queue",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("scores.entry",),
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=32)),
                ("points", models.PositiveSmallIntegerField()),
                ("count", models.BigIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("board", "points"), name="one_tally_per_score")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["day", "points", "id"],
                name="board_today_listed",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["week", "points", "id"],
                name="board_week_listed",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["month", "points", "id"],
                name="board_month_listed",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("listed", True)), fields=["points", "id"], name="board_all_listed"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("best_of_day", True)),
                fields=["day", "points", "id"],
                name="board_today_best_of_day",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("best_of_week", True)),
                fields=["week", "points", "id"],
                name="board_week_best_of_week",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("best_of_month", True)),
                fields=["month", "points", "id"],
                name="board_month_best_of_month",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("best_of_all", True)),
                fields=["points", "id"],
                name="board_all_best_of_all",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("queued", True)), fields=["points", "id"], name="queue"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["player", "id"], name="entries_of_player"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("listed", False)), fields=["player"], name="unlisted_entries"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("best_of_day", True)), fields=("player", "day"), name="one_best_of_day"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("best_of_week", True)), fields=("player", "week"), name="one_best_of_week"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("best_of_month", True)),
                fields=("player", "month"),
                name="one_best_of_month",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("best_of_all", True)), fields=("player",), name="one_best_of_all"
            ),
        ),
        migrations.AddConstraint(
            model_name="concern",
            constraint=models.UniqueConstraint(
                fields=("entry", "reporter", "ground"), name="one_report_per_visitor"
            ),
        ),
    ]
