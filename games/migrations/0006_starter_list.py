"""Blocks the commonest Czech and English obscenities and slurs, so that a new site can go on a projector.

From here on the list is the moderators' to edit. A word is left out if it is also someone's name, and it is
a stem only if no name begins with it: tests/games/domain/names/test_real_names.py checks both.
"""

import re

from django.apps.registry import Apps
from django.db import migrations

from games.domain.names.folding import fold_blocked_word, fold_word, whole_words

# Kunda is a surname, so only "kund" is here: that puts the name in the queue, and refuses nobody.
# Fučková reads as "fuckova", so "fuck" is no stem.
CZECH = """
    buzerant* buzna buzny čurák čuráci čuráku čůráček debil debile debilové debilní hajzl hajzle hovno hovna
    hovnem jebat jebák jebnut* kokot kokoti kokote kokotin* kretén* kund kundo kundy kundička kurva kurvo
    kurvy kurvička kurwa mrdat mrdk* mrdn* mrdám negr píča píčo píčus píčovin* pojeb* posran* prdel* sračk*
    sráč sráči šoustat šukat vyjeb* zasran* zkurv* zmrd*
"""
ENGLISH = """
    arsehole* ass asshole* bastard bitch bitches blowjob* boobs bullshit* cock cocksuck* cunt cunts dickhead*
    dildo dumbass* faggot faggots fuck fucked fucker fuckers fucking fuckoff fuckyou motherfuck* nigga niggas
    nigger* pornhub* pussy rapist retard retarded shit shithead* shitty slut sluts tits twat wanker* whore
"""
BOTH = "hitler* idiot idioti idiote nazi penis porno siegheil* vagina 1488 🖕"


def add_starter_list(apps: Apps, schema_editor: object) -> None:
    """A word that the site has blocked already stays its own."""
    blocked_word = apps.get_model("games", "BlockedWord")
    words = f"{CZECH} {ENGLISH} {BOTH}".split()
    rows = [blocked_word(word=word, folded=fold_blocked_word(word), starter=True) for word in words]
    blocked_word.objects.bulk_create(rows, ignore_conflicts=True)


def read_stars_and_lists(apps: Apps, schema_editor: object) -> None:
    """Kostky 1.0 ignored a word's star, and took a pasted list for one phrase. Both now do what was meant."""
    blocked_word = apps.get_model("games", "BlockedWord")
    for row in list(blocked_word.objects.filter(word__regex=r"[,;]|\*$")):
        items = [item.strip() for item in re.split("[,;]", row.word) if item.strip()]
        words = [item for item in items if fold_word(item) in whole_words(item)]
        if len(words) == 1 == len(items):
            row.delete()  # It returns below. A list stays beside its items, since it refused their run.
        for word in words:
            blocked_word.objects.get_or_create(folded=fold_blocked_word(word), defaults={"word": word})


class Migration(migrations.Migration):
    dependencies = [("games", "0005_allowed_names")]
    operations = [
        migrations.RunPython(read_stars_and_lists, migrations.RunPython.noop),
        migrations.RunPython(add_starter_list, migrations.RunPython.noop),
    ]
