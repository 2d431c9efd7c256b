"""Renames the reports, the boards' counts and a decision's action."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scores", "0004_moderating_names_and_rooms")]
    operations = [
        migrations.RenameModel("Concern", "EntryReport"),
        migrations.RenameModel("PlayerConcern", "NameReport"),
        migrations.RenameModel("RoomConcern", "RoomReport"),
        migrations.RenameModel("Tally", "ScoreCount"),
        migrations.RenameField("Decision", "deed", "action"),
        migrations.AddField(
            "NameReport", "name_hash", models.CharField(max_length=64, default=""), preserve_default=False
        ),
        migrations.RemoveConstraint(
            model_name="scorecount",
            name="one_tally_per_score",
        ),
        migrations.RemoveField(
            model_name="entryreport",
            name="reopening",
        ),
        migrations.RemoveField(
            model_name="namereport",
            name="reopening",
        ),
        migrations.RemoveField(
            model_name="roomreport",
            name="reopening",
        ),
        migrations.AlterField(
            model_name="decision",
            name="action",
            field=models.CharField(
                choices=[
                    ("hide", "hidden"),
                    ("restore", "restored"),
                    ("ban", "banned"),
                    ("unban", "unbanned"),
                    ("mask", "name masked"),
                    ("unmask", "name unmasked"),
                    ("approve", "approved"),
                    ("reopen", "approval withdrawn"),
                    ("shut", "room shut"),
                    ("unshut", "room opened again"),
                    ("handover", "room handed over"),
                    ("block", "words blocked"),
                    ("unblock", "words unblocked"),
                    ("allow", "names allowed"),
                    ("disallow", "names no longer allowed"),
                ],
                max_length=8,
                verbose_name="what",
            ),
        ),
        migrations.AlterField(
            model_name="entryreport",
            name="entry",
            field=models.ForeignKey(on_delete=models.CASCADE, related_name="reports", to="scores.entry"),
        ),
        migrations.AlterField(
            model_name="entryreport",
            name="reporter",
            field=models.ForeignKey(
                null=True, on_delete=models.SET_NULL, related_name="sent_entry_reports", to="games.player"
            ),
        ),
        migrations.AlterField(
            model_name="namereport",
            name="player",
            field=models.ForeignKey(on_delete=models.CASCADE, related_name="reports", to="games.player"),
        ),
        migrations.AlterField(
            model_name="namereport",
            name="reporter",
            field=models.ForeignKey(
                null=True, on_delete=models.SET_NULL, related_name="sent_name_reports", to="games.player"
            ),
        ),
        migrations.AlterField(
            model_name="roomreport",
            name="reporter",
            field=models.ForeignKey(
                null=True, on_delete=models.SET_NULL, related_name="sent_room_reports", to="games.player"
            ),
        ),
        migrations.AlterField(
            model_name="roomreport",
            name="room",
            field=models.ForeignKey(on_delete=models.CASCADE, related_name="reports", to="games.room"),
        ),
        migrations.AddConstraint(
            model_name="scorecount",
            constraint=models.UniqueConstraint(fields=("board", "points"), name="one_count_per_score"),
        ),
    ]
