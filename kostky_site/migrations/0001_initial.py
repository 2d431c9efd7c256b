from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Branding",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "own_name",
                    models.CharField(
                        blank=True,
                        help_text="It heads every page and names shared links. Left empty, it is Kostky.",
                        max_length=40,
                        verbose_name="name of the site",
                    ),
                ),
                (
                    "notice",
                    models.TextField(
                        blank=True,
                        help_text="It shows on the home page, as plain text. Web addresses become links.",
                        max_length=1000,
                        verbose_name="notice",
                    ),
                ),
                (
                    "english_notice",
                    models.TextField(
                        blank=True,
                        help_text="If you fill it in, English pages show it in place of the one above.",
                        max_length=1000,
                        verbose_name="notice in English",
                    ),
                ),
            ],
            options={
                "verbose_name": "name and notice",
                "verbose_name_plural": "name and notice",
                "default_permissions": ["view", "change"],
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_branding")],
            },
        ),
    ]
