import django.db.models.deletion
import django.db.models.functions.text
import django.db.models.lookups
import django.utils.timezone
from django.db import migrations, models

import games.fields
import games.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="BlockedWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("word", models.CharField(max_length=40, verbose_name="word")),
                ("folded", models.TextField(editable=False, unique=True)),
            ],
            options={
                "verbose_name": "blocked word",
                "verbose_name_plural": "blocked words",
                "ordering": ["folded"],
            },
        ),
        migrations.CreateModel(
            name="FaceTotal",
            fields=[
                ("face", models.PositiveSmallIntegerField(primary_key=True, serialize=False)),
                ("count", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        default=games.models.new_slug, max_length=32, unique=True, verbose_name="id"
                    ),
                ),
                ("nickname", models.TextField(verbose_name="nickname")),
                ("folded_nickname", models.TextField()),
                (
                    "mode",
                    models.CharField(
                        choices=[("ranked", "ranked"), ("practice", "practice")],
                        default="ranked",
                        max_length=8,
                        verbose_name="mode",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "playing"),
                            ("finished", "finished"),
                            ("abandoned", "abandoned"),
                        ],
                        default="playing",
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                ("secret", models.BinaryField(max_length=32)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                ("move", models.PositiveSmallIntegerField(default=1)),
                ("last_move", models.CharField(blank=True, max_length=24)),
                ("dice", games.fields.DigitsField()),
                ("held", games.fields.DigitsField(blank=True, default=tuple)),
                ("rolls_left", models.PositiveSmallIntegerField(default=19)),
                ("accepted", models.BooleanField(default=False)),
                ("score", models.PositiveSmallIntegerField(default=0, verbose_name="score")),
                ("slip", models.JSONField(blank=True, default=list)),
                ("hidden", models.BooleanField(default=False, verbose_name="hidden")),
                ("masked", models.BooleanField(default=False, verbose_name="name masked")),
                ("restored", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "tag",
                    models.CharField(
                        default=games.models.new_tag, max_length=12, unique=True, verbose_name="tag"
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("banned", models.BooleanField(default=False, verbose_name="banned")),
                ("games_started", models.PositiveIntegerField(default=0, verbose_name="games started")),
                ("games_abandoned", models.PositiveIntegerField(default=0, verbose_name="games abandoned")),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.CreateModel(
            name="RateCounter",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.BigIntegerField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Roll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("held", games.fields.DigitsField(blank=True, default=tuple)),
                ("dice", games.fields.DigitsField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rolls",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="game",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="games.player",
                verbose_name="player",
            ),
        ),
        migrations.CreateModel(
            name="Browser",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key_hash", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="browsers",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PrivateLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="games.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RefusedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name_hash", models.CharField(db_index=True, max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="refused_names",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AcceptedFigure",
            fields=[
                (
                    "roll",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="accepted",
                        serialize=False,
                        to="games.roll",
                    ),
                ),
                ("figure", models.CharField(max_length=12)),
                ("points", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "figure__in",
                                [
                                    "trojice",
                                    "dvojice",
                                    "dva_plus_tri",
                                    "pokr",
                                    "hirosima",
                                    "general",
                                    "postupka",
                                    "pyramida",
                                    "vrhcab",
                                    "cisla",
                                ],
                            )
                        ),
                        name="figure_is_known",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_roll_per_number"),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (1, 20))), name="roll_number_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    django.db.models.lookups.Exact(django.db.models.functions.text.Length("dice"), 6),
                    django.db.models.lookups.Exact(
                        django.db.models.functions.text.Length(
                            models.Func(
                                "dice",
                                models.Value("123456"),
                                function="LTRIM",
                                output_field=models.CharField(),
                            )
                        ),
                        0,
                    ),
                ),
                name="roll_shows_six_faces",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "id"], name="games_of_player"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("hidden", True), ("masked", True), _connector="OR"),
                fields=["player"],
                name="moderated",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "playing")),
                fields=("player", "mode"),
                name="one_open_game_per_mode",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    django.db.models.lookups.Exact(django.db.models.functions.text.Length("dice"), 6),
                    django.db.models.lookups.Exact(
                        django.db.models.functions.text.Length(
                            models.Func(
                                "dice",
                                models.Value("123456"),
                                function="LTRIM",
                                output_field=models.CharField(),
                            )
                        ),
                        0,
                    ),
                ),
                name="game_shows_six_faces",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("rolls_left__lt", 20)), name="game_has_rolled"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("ended_at__isnull", True), ("status", "playing")),
                    models.Q(("ended_at__isnull", False), ("rolls_left", 0), ("status", "finished")),
                    models.Q(("ended_at__isnull", False), ("rolls_left__gt", 0), ("status", "abandoned")),
                    _connector="OR",
                ),
                name="game_status_fits",
            ),
        ),
    ]
