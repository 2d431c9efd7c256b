"""The moderators' side of the site. Nothing here can add an entry, or change dice or points."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from scores.admin import entries, games, log, players, rooms, users, words

__all__ = ["entries", "games", "log", "players", "rooms", "users", "words"]

admin.site.index_title = _("Moderation")
admin.site.enable_nav_sidebar = False  # The lists need the width that the sidebar would take.
