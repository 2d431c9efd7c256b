"""The starter list against every first name and surname that Faker knows in five languages."""

from importlib import import_module
from random import Random

import pytest

from games.domain.names import tidying
from games.domain.names.matching import Judgement, Reading
from games.models import BlockedWord
from tests.support.word_lists import add_starter_list

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

LOCALES = ["cs_CZ", "sk_SK", "uk_UA", "vi_VN", "en_US", "en_GB"]
MOST_DOUBTFUL = 0.005


def names_of(locale, kind):
    provider = import_module(f"faker.providers.person.{locale}").Provider
    lists = [names for key, names in vars(provider).items() if key.startswith(kind) and not callable(names)]
    return sorted({name for names in lists for name in names})


def real_names(locale):
    """Each name by itself, 1,000 whole names, and 1,000 nicknames such as Jana106 and JanaNováková."""
    first, last = names_of(locale, "first_"), names_of(locale, "last_")
    pick = Random(locale).choice
    return {
        *first,
        *last,
        *names_of(locale, "middle_"),
        *(f"{pick(first)} {pick(last)}" for _ in range(500)),
        *(f"{pick(last)} {pick(first)}" for _ in range(500)),
        *(f"{pick(first)}{pick(last)}" for _ in range(250)),
        *(f"{pick(first)}{pick(range(10**digits))}" for digits in (1, 2, 3) for _ in range(250)),
    }


def judgements_of(names):
    """Asks the database once, where `nicknames.clean` would take most of a minute."""
    words = list(BlockedWord.objects.all())
    judgements = {}
    for name in names:
        reading = Reading(tidying.tidy(name))
        beginnings = reading.beginnings()
        likely = [word for word in words if word.folded[:3] in beginnings]
        judgements[name] = max(map(reading.judgement, likely), default=Judgement.FINE)
    return judgements


@pytest.mark.parametrize("locale", LOCALES)
def test_real_names_pass_and_are_seldom_doubtful(locale):
    add_starter_list()
    judgements = judgements_of(real_names(locale))
    refused = sorted(name for name, judgement in judgements.items() if judgement is Judgement.REFUSED)
    doubtful = sorted(name for name, judgement in judgements.items() if judgement is Judgement.DOUBTFUL)
    # For the table in docs/moderation.md: run pytest with -s.
    print(f"{locale}: {len(judgements)} names, {len(refused)} refused, {len(doubtful)} doubtful: {doubtful}")
    assert len(judgements) > 1000
    assert refused == []
    assert len(doubtful) < MOST_DOUBTFUL * len(judgements)
