from random import Random

import pytest
from django.contrib.auth.models import Permission

from games.domain.names.folding import fold
from games.models import AllowedName, BlockedWord, Player
from scores.domain import names_in_use
from scores.models import Action, Decision, NameReport
from tests.support.rigging import entered
from tests.support.visitors import Visitor
from tests.support.word_lists import add_starter_list, allow, block_only, fate_of

pytestmark = pytest.mark.django_db

WORDS = "/admin/games/blockedword/"
NAMES = "/admin/games/allowedname/"


@pytest.fixture(autouse=True)
def no_words(db):
    block_only()


def block(staff, pasted):
    return staff.post(f"{WORDS}add/", {"word": pasted})


def logged():
    return [(line.action, line.words.split("\n")) for line in Decision.objects.order_by("pk")]


def confirm(staff, url, page):
    hidden = "#content form input[type=hidden]"
    return staff.post(url, dict(zip(page.all(hidden, "name"), page.all(hidden, "value"), strict=True)))


def test_adding_a_blocked_word_shows_the_names_that_already_match(staff):
    for name in ("Špička", "Velká PÍČA", "P1ca", "Other"):
        entered(100, nickname=name)
    page = block(staff, "pica")
    assert page.all(".messagelist bdi") == ["P1ca", "Velká PÍČA"]
    games = staff.get(page.one(".warning a", "href"))
    assert sorted(games.all("#result_list th bdi")) == ["P1ca", "Velká PÍČA"]
    assert "blocked already" in block(staff, "Píča").alert
    assert Visitor().start("píča").status == 422


@pytest.mark.parametrize("others", [0, 30])
def test_an_old_name_is_found_too_and_its_bearer_is_queued(staff, monkeypatch, others):
    monkeypatch.setattr(names_in_use, "NEWEST_READ_CLOSELY", 0)
    player = Player.objects.create(nickname="Prdelka", folded_nickname="prdelka")
    block(staff, ",".join(["prd*", *(f"slovo{number}" for number in range(others))]))
    assert NameReport.objects.get().player == player


def test_a_pasted_list_blocks_each_item_and_is_logged(staff):
    page = block(staff, "hovno, sračka;prd*\r\ndo háje\n\nHOVNO,")
    assert {fate_of(name) for name in ("hovno", "Sračka", "prdel", "do háje")} == {"refused"}
    assert fate_of("háje") == "passes"
    assert "On the list already: 1." in page.text
    assert logged() == [(Action.BLOCK, ["do háje", "hovno", "prd*", "sračka"])]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("f*ck", "only at the end"),
        ("pr*", "three letters"),
        ("?!", "one symbol"),
        ("Zakázaná slova:", "heading"),
        ("*mamlas*", "only at the end"),
        ("x" * 41, "40 characters"),
    ],
)
def test_one_bad_item_is_named_and_nothing_is_saved_or_lost(staff, bad, cause):
    page = block(staff, f"hovno, {bad}")
    assert cause in page.alert
    assert page.one("textarea") == f"hovno, {bad}"
    assert not BlockedWord.objects.exists()


def test_too_long_a_list_is_refused_with_advice(staff):
    assert "in parts" in block(staff, "a," * 5001).alert


def test_an_edit_is_logged_and_takes_effect(staff):
    block_only("prd")
    staff.post(f"{WORDS}{BlockedWord.objects.get().pk}/change/", {"word": "prd*"})
    assert fate_of("prdel") == "refused"
    assert logged() == [(Action.UNBLOCK, ["prd"]), (Action.BLOCK, ["prd*"])]


def test_a_list_pasted_over_one_word_is_refused(staff):
    block_only("prd")
    page = staff.post(f"{WORDS}{BlockedWord.objects.get().pk}/change/", {"word": "hovno, sračka"})
    assert "one word" in page.one(".errorlist")


def test_deleting_one_word_is_logged(staff):
    block_only("prd")
    staff.post(f"{WORDS}{BlockedWord.objects.get().pk}/delete/", {"post": "yes"})
    assert fate_of("prd") == "passes"
    assert logged() == [(Action.UNBLOCK, ["prd"])]


@pytest.mark.slow
def test_1001_words_are_deleted_at_once(staff):
    block_only("other", *(f"slovo{number}" for number in range(1001)))
    url = f"{WORDS}?q=slovo"
    first = staff.get(url).one("[name=_selected_action]", "value")
    chosen = {"action": "delete_selected", "index": 0, "select_across": 1, "_selected_action": first}
    question = staff.post(url, chosen)
    assert "Removed from the list: 1001." in confirm(staff, url, question).text
    assert [word.word for word in BlockedWord.objects.all()] == ["other"]
    assert sum(len(words) for _, words in logged()) == 1001


def test_the_starter_list_is_turned_off_and_on_as_a_whole(staff):
    add_starter_list()
    page = staff.post(f"{WORDS}starter/", {"on": staff.get(WORDS).one("#starter-list button", "value")})
    assert fate_of("kurva") == "passes"
    staff.post(f"{WORDS}starter/", {"on": page.one("#starter-list button", "value")})
    assert fate_of("kurva") == "refused"
    assert [action for action, _ in logged()] == [Action.UNBLOCK, Action.BLOCK]


@pytest.mark.slow
def test_a_moderators_changes_outlast_the_switch(staff):
    add_starter_list()
    staff.post(f"{WORDS}{BlockedWord.objects.get(folded='idiot').pk}/delete/", {"post": "yes"})
    assert staff.post(f"{WORDS}add/", {"word": "debil"}, follow=False).status == 302
    staff.post(f"{WORDS}starter/", {"on": "0"})
    assert fate_of("debil") == "refused"
    staff.post(f"{WORDS}starter/", {"on": "1"})
    assert fate_of("idiot") == "passes"


def test_a_moderator_allows_a_name_and_takes_that_back(staff):
    block_only("mong")
    staff.post(f"{NAMES}add/", {"name": "Mộng Lan"})
    assert fate_of("Mộng Lan") == "passes"
    assert "allowed already" in staff.post(f"{NAMES}add/", {"name": "mộng lan"}).alert
    chosen = {"action": "delete_selected", "index": 0, "_selected_action": AllowedName.objects.get().pk}
    confirm(staff, NAMES, staff.post(NAMES, chosen))
    assert fate_of("Mộng Lan") == "refused"
    assert logged() == [(Action.ALLOW, ["Mộng Lan"]), (Action.DISALLOW, ["Mộng Lan"])]


def test_an_allowed_name_is_not_listed_as_caught(staff):
    entered(100, nickname="Mộng Lan")
    allow("Mộng Lan")
    assert "No name in use is caught." in block(staff, "mong").text


@pytest.mark.parametrize("url", [f"{WORDS}add/", f"{WORDS}starter/", f"{NAMES}add/"])
def test_one_who_may_only_view_the_lists_changes_nothing(staff, moderator, url):
    moderator.groups.clear()
    moderator.user_permissions.add(Permission.objects.get(codename="view_blockedword"))
    assert staff.post(url, {"word": "x", "name": "x", "on": "0"}).status == 403


def test_the_list_can_show_the_sites_own_words_alone(staff):
    block_only("vole")
    BlockedWord.objects.create(word="kurva", folded="kurva", starter=True)
    link = next(url for url in staff.get(WORDS).all("#changelist-filter a", "href") if "own" in url)
    assert staff.get(WORDS + link).all("#result_list .field-word") == ["vole"]


def test_a_numbered_list_blocks_its_words_and_no_number(staff):
    assert "“3” may be numbering" in block(staff, "1\tmamlas\r\n2\ttrouba\r\n3\t").alert
    page = block(staff, "1\tmamlas\r\n2\ttrouba\r\n")
    assert "Now blocked (2): “mamlas”, “trouba”." in page.text
    assert [fate_of(name) for name in ("mamlas", "Petr 2", "Petr 3")] == ["refused", "passes", "passes"]


def test_a_numbered_list_allows_its_names(staff):
    staff.post(f"{NAMES}add/", {"name": "1. Mộng Lan\n2. J. Kunda"})
    assert [allowed.name for allowed in AllowedName.objects.all()] == ["J. Kunda", "Mộng Lan"]


@pytest.mark.slow
def test_the_answer_to_a_long_list_survives_in_its_cookie_beside_the_names_caught(staff):
    letters = Random(0).choices
    words = ["".join(letters("aábcčdďeéěfghiíjklmnňoprřsštuůvyzž", k=20)) for _ in range(200)]
    Player.objects.bulk_create(Player(nickname=word, folded_nickname=fold(word)) for word in words[:30])
    answer, caught = block(staff, "\n".join(words)).all(".messagelist li")
    assert answer.startswith("Now blocked (200):")
    assert answer.endswith("The moderation log has them all.")
    assert caught.startswith("These names in use are caught:")
