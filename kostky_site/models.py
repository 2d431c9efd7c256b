"""What is stored about the site itself."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

DEFAULT_NAME = "Kostky"
ONLY_ID = 1


class Branding(models.Model):
    """The site's own name and notice. There is at most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID, editable=False)
    own_name = models.CharField(
        _("name of the site"),
        max_length=40,
        blank=True,
        help_text=_("It heads every page and names shared links. Left empty, it is Kostky."),
    )
    notice = models.TextField(
        pgettext_lazy("on the home page", "notice"),
        max_length=1000,
        blank=True,
        help_text=_("It shows on the home page, as plain text. Web addresses become links."),
    )
    english_notice = models.TextField(
        _("notice in English"),
        max_length=1000,
        blank=True,
        help_text=_("If you fill it in, English pages show it in place of the one above."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("name and notice")
        default_permissions = ["view", "change"]
        constraints = [models.CheckConstraint(condition=Q(id=ONLY_ID), name="one_branding")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.own_name or DEFAULT_NAME

    @property
    def shown_notice(self) -> str:
        if self.english_notice and get_language() == "en":
            return self.english_notice
        return self.notice


class LastBackup(models.Model):
    """When `backup` last wrote a file. There is at most one row.

    It is in the database, since that is all that the web processes share with whatever makes the backups.
    """

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID, editable=False)
    made_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"backup of {self.made_at}"


class Identity(models.Model):
    """The random id that tells this site's backups from any other's. A restore keeps it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID, editable=False)
    site_id = models.UUIDField(default=uuid.uuid4, editable=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.site_id)
