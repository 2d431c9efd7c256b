"""Sets up the moderators' lists of words and names."""

from importlib import import_module

from django.apps import apps

from games.domain import nicknames
from games.domain.names import folding
from games.domain.names.folding import fold_blocked_word
from games.domain.names.words import allowed_key
from games.domain.refusals import Moderated
from games.models import AllowedName, BlockedWord, RefusedName

starter_migration = import_module("games.migrations.0006_starter_list")


def block_only(*words):
    BlockedWord.objects.all().delete()
    BlockedWord.objects.bulk_create(BlockedWord(word=word, folded=fold_blocked_word(word)) for word in words)


def add_starter_list():
    """Tests that commit empty every table afterwards, so a test cannot count on the migration's rows."""
    starter_migration.add_starter_list(apps, None)


def allow(name):
    AllowedName.objects.create(name=name, key=allowed_key(name))


def mask(name):
    RefusedName.objects.create(name_hash=folding.name_hash(name))


def fate_of(typed):
    """One of "refused", "queued" and "passes"."""
    try:
        name = nicknames.clean(typed)
    except Moderated:
        return "refused"
    return "queued" if nicknames.is_doubtful(name) else "passes"
