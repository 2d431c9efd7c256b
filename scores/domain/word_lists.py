"""Changes the lists of blocked words and allowed names. Every change is logged, and is safe to repeat."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.domain import steps
from games.domain.names.folding import fold_blocked_word
from games.domain.names.words import allowed_key
from games.models import AllowedName, BlockedWord
from scores.domain.moderation import log_words
from scores.models import Action

WORDS_AT_ONCE = 500


def block(words: Iterable[str], moderator: User) -> list[BlockedWord]:
    """Blocks the words that are not blocked yet, and returns them.

    A word from the starter list becomes the site's own, so it stays in force when that list is turned off.
    """
    blocked: list[BlockedWord] = []
    for batch in steps.batches(words, WORDS_AT_ONCE):
        new = {fold_blocked_word(word): word for word in reversed(batch)}
        with transaction.atomic():
            own = BlockedWord.objects.filter(folded__in=new, starter=False)
            for folded in own.values_list("folded", flat=True):
                del new[folded]
            rows = [BlockedWord(word=word, folded=folded) for folded, word in sorted(new.items())]
            blocked += BlockedWord.objects.bulk_create(
                rows,
                update_conflicts=True,
                unique_fields=["folded"],
                update_fields=["word", "starter", "in_force"],
            )
            log_words(Action.BLOCK, [row.word for row in rows], moderator)
    return blocked


def allow(names: Iterable[str], moderator: User) -> list[AllowedName]:
    """Allows the names that are not allowed yet, and returns them."""
    allowed: list[AllowedName] = []
    for batch in steps.batches(names, WORDS_AT_ONCE):
        new = {allowed_key(name): name for name in reversed(batch)}
        with transaction.atomic():
            for key in AllowedName.objects.filter(key__in=new).values_list("key", flat=True):
                del new[key]
            rows = [AllowedName(name=name, key=key) for key, name in sorted(new.items())]
            allowed += AllowedName.objects.bulk_create(rows, ignore_conflicts=True)
            log_words(Action.ALLOW, [row.name for row in rows], moderator)
    return allowed


@transaction.atomic
def reword(edited: BlockedWord, before: str, moderator: User) -> None:
    """Saves an edited word, which then counts as the site's own and not as part of the starter list."""
    edited.folded = fold_blocked_word(edited.word)
    edited.starter = False
    edited.in_force = True
    edited.save()
    log_words(Action.UNBLOCK, [before], moderator)
    log_words(Action.BLOCK, [edited.word], moderator)


def remove(rows: QuerySet[BlockedWord] | QuerySet[AllowedName], moderator: User) -> int:
    """Removes these words or names from their list, and returns how many there were."""
    action = Action.UNBLOCK if rows.model is BlockedWord else Action.DISALLOW
    removed = 0
    for batch in steps.batches(list(rows.values_list("pk", flat=True)), WORDS_AT_ONCE):
        with transaction.atomic():
            still_there = rows.model.objects.filter(pk__in=batch)
            log_words(action, [str(row) for row in still_there.select_for_update()], moderator)
            removed += still_there.delete()[0]
    return removed


@transaction.atomic
def turn_starter_list(moderator: User, *, on: bool) -> list[BlockedWord]:
    """Turns the starter list on or off, and returns the words that this has changed."""
    changing = BlockedWord.objects.filter(starter=True, in_force=not on)
    words = list(changing.select_for_update())
    changing.update(in_force=on)
    action = Action.BLOCK if on else Action.UNBLOCK
    reason = _("The starter list was turned on.") if on else _("The starter list was turned off.")
    log_words(action, [word.word for word in words], moderator, reason)
    return words
