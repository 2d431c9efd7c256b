"""What Kostky 1.0 refused is still caught, by the rows that it stored."""

import pytest
from django.apps import apps
from django.core.management import call_command
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from games.domain import nicknames
from games.domain.names import folding, tidying
from games.models import AllowedName, BlockedWord, RefusedName
from tests.support import names_of_1_0 as released
from tests.support.servers import ROOT
from tests.support.word_lists import add_starter_list, allow, fate_of, starter_migration

pytestmark = pytest.mark.django_db

TRICKY = st.sampled_from("abIl10 .*@ßř\u200d\u0301\ufffc🎲еကျော်™")
typed_names = st.text(TRICKY | st.characters(), min_size=1, max_size=12)


def block_as_released(word):
    BlockedWord.objects.create(word=word, folded=released.fold_word(word))


@settings(max_examples=50)
@given(typed_names)
@example("ကျော်")
@example("Pepa\ufffc")
def test_a_name_that_was_masked_stays_refused(typed):
    stored = released.tidy(typed)
    assume(stored)
    RefusedName.objects.all().delete()
    RefusedName.objects.create(name_hash=released.name_hash(stored))
    assert folding.name_hash(stored) == released.name_hash(stored)
    assert nicknames.objection_to(typed)


@pytest.mark.slow
@settings(max_examples=50)
@given(typed_names, st.integers(0, 100))
@example("ကျော်", 0)
@example("bad\ufffcword", 0)
def test_a_name_with_a_blocked_word_is_refused_or_queued(typed, choice):
    words = sorted(released.whole_words(released.tidy(typed)))
    assume(words)
    BlockedWord.objects.all().delete()
    BlockedWord.objects.create(word="any", folded=words[choice % len(words)])
    assert nicknames.objection_to(typed) or nicknames.is_doubtful(tidying.tidy(typed))


@pytest.mark.parametrize("name", ["prd", "prdel", "hovno", "Sračka", "hovnosračka", "xy"])
def test_an_old_star_and_an_old_list_now_do_what_was_meant(name):
    BlockedWord.objects.all().delete()
    for word in ("prd*", "hovno, sračka", "xy*"):
        block_as_released(word)
    starter_migration.read_stars_and_lists(apps, None)
    assert fate_of(name) == "refused"


def test_a_sites_own_word_does_not_become_part_of_the_starter_list():
    BlockedWord.objects.all().delete()
    block_as_released("Debil")
    add_starter_list()
    assert not BlockedWord.objects.get(folded="debil").starter


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_restoring_a_backup_of_the_release_brings_the_starter_list():
    BlockedWord.objects.all().delete()
    call_command("restore", str(ROOT / "tests/fixtures/format-1/backup.jsonl.gz"), verbosity=0)
    assert fate_of("kurva") == "refused"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_backup_keeps_the_lists_as_the_moderators_left_them(tmp_path):
    add_starter_list()
    BlockedWord.objects.filter(folded="idiot").delete()
    BlockedWord.objects.update(in_force=False)
    allow("Kundera")
    before = list(BlockedWord.objects.values())
    call_command("backup", str(tmp_path / "backup.gz"), verbosity=0)
    AllowedName.objects.all().delete()
    call_command("restore", str(tmp_path / "backup.gz"), verbosity=0)
    assert list(BlockedWord.objects.values()) == before
    assert AllowedName.objects.get().name == "Kundera"
