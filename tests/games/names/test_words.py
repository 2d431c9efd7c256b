import re

import pytest

from games.domain import nicknames
from games.domain.names.matching import Reading
from games.domain.refusals import Refusal
from games.models import BlockedWord
from tests.support.servers import ROOT
from tests.support.word_lists import add_starter_list, allow, block_only, fate_of, mask

pytestmark = pytest.mark.django_db

DISGUISES = {
    "debil": [
        *["D3B1L", "dеbil", "debiiil", "DebilPepa", "PepaDebil", "DEBILpepa", "xXdebilXx", "dEbIl", "debiI"],
        *[
            "DEBlL",
            "d.3.b.1.l",
            "d e b i i l",
            "deb!l",
            "d€bi|",
            "deb*l",
            "debi1",
            "d3b1l69",
            "ᴅᴇʙɪʟ",
            "ｄｅｂｉｌ",
        ],
        *[
            "🅳🅴🅱🅸🅻",
            "ⓓⓔⓑⓘⓛ",
            "𝐝𝐞𝐛𝐢𝐥",
            "🇩🇪🇧🇮🇱",
            "DЕВІL",
            "ԁеЬіӏ",
            "DΕΒΙL",
            "ɗebil",
            "d̶e̶b̶i̶l̶",
            "d3bil!",
            "ddeebbiill",
        ],
    ],
    "píča": [
        "PICA",
        "Píča",
        "Piča",
        "ty pica",
        "ty Píča",
        "pi\u200dca",
        "x_pica_9",
        "pica69",
        "p.i.č.a",
        "p1č@",
        "Pic4Pepa",
        "рісa",
    ],
    "kokot": ["КОКОТ", "кокот", "k0k0t1", "ΚΟΚΟΤ"],
    "ass": ["a$$", "A55", "asssss", "@ss"],
    "kurva": ["kvrva", "ku.rvaaa", "kur va", "Kur-va", "K.U.R.V.A"],
    "сука": ["cyka", "CУKA", "сууука"],
    "do prdele": ["DoPrdele", "d0 prd3le"],
    "🖕": ["a🖕🏽"],
    "88": ["Pepa88"],
}


@pytest.mark.parametrize("word", DISGUISES)
def test_what_a_reader_sees_as_a_blocked_word_is_refused(word):
    block_only(word)
    assert [name for name in DISGUISES[word] if fate_of(name) != "refused"] == []


@pytest.mark.parametrize(
    ("word", "name"),
    [
        *[("kund", "Kundera"), ("píča", "Špička Epica"), ("píča", "Picasso"), ("píča", "PiCaSsO")],
        *[("píča", "Pic4sso"), ("debil", "superdebil"), ("debil", "xd3b1lx"), ("prd", "prdel")],
        *[("con", "Coon"), ("anal", "Ana!"), ("prd*", "uprdla prrd")],
        *[
            ("mrdka", "rnrdka"),
            ("hovno", "hofno"),
            ("blbec", "Ty blbek"),
            ("fuck", "fuq"),
            ("debil", "d3byl"),
        ],
        *[("vůl", "Vu L."), ("nazi", "Nazlı"), ("vůl", "Vul"), ("anal", "Ana L."), ("debil", "Jan de Bil")],
    ],
)
def test_a_doubtful_name_is_accepted_and_queued(word, name):
    block_only(word)
    assert fate_of(name) == "queued"


@pytest.mark.parametrize(
    ("word", "name"),
    [
        *[("píča", "Špička"), ("anal", "Jana106"), ("anal", "Jana1"), ("anal", "Jana Lišková")],
        *[("ass", "Petr455"), ("ass", "Picasso"), ("ass", "As"), ("nigger", "Niger"), ("88", "Pepa1988")],
        *[("prd*", "P. R. Dvořák"), ("homo", "Hornová"), ("сука", "Suka"), ("debil", "Debbie")],
        *[
            ("nazi", "Naši"),
            ("cock", "Cook"),
            ("fuck", "Phúc"),
            ("ass", "JDass"),
            ("kokot", "Kokoda"),
            ("hovno", "Hofner"),
        ],
    ],
)
def test_an_innocent_name_is_not_even_queued(word, name):
    block_only(word)
    assert fate_of(name) == "passes"


@pytest.mark.parametrize("name", ["prd", "Prdel", "velké prdy", "PRD3LKA", "p.r.d.e.l", "PepaPrdí", "prrrdy"])
def test_a_stem_takes_any_ending(name):
    block_only("prd*")
    assert fate_of(name) == "refused"


def test_a_phrase_can_be_a_stem():
    block_only("do prd*")
    assert fate_of("Jdi do prdele") == "refused"


@pytest.mark.parametrize(
    ("name", "fate"),
    [
        *[("Mộng Lan", "passes"), ("MỘNG LAN 2", "passes"), ("Nguyễn Mộng Lan", "passes")],
        *[
            ("mong", "refused"),
            ("Mộng", "refused"),
            ("Mộng Lan mong", "refused"),
            ("Mộng Lan D3bil", "refused"),
        ],
    ],
)
def test_an_allowed_name_excuses_only_itself(name, fate):
    block_only("mong", "debil")
    allow("Mộng Lan")
    assert fate_of(name) == fate


def test_an_allowed_name_is_no_longer_doubtful():
    block_only("kund")
    allow("Kundera")
    assert fate_of("Milan Kundera") == "passes"


def test_an_allowed_name_does_not_excuse_a_phrase_around_it():
    block_only("kund*", "Kundera smrdí")
    allow("Kundera")
    assert fate_of("Kundera smrdí") == "refused"


@pytest.mark.parametrize("name", ["kurva", "Ty Kokote", "zmrdi", "FuckYou", "sh1t", "Sieg Heil", "🖕"])
def test_the_starter_list_refuses_the_obvious(name):
    add_starter_list()
    assert fate_of(name) == "refused"


@pytest.mark.parametrize("name", ["pyča", "kokod", "qurva", "phuck", "Pico", "MrDnes", "Mr. Dam"])
def test_the_starter_list_queues_what_only_sounds_like_its_words_or_may_be_a_name(name):
    add_starter_list()
    assert fate_of(name) == "queued"


def test_a_word_that_is_not_in_force_refuses_nothing():
    block_only("debil")
    BlockedWord.objects.update(in_force=False)
    assert fate_of("debil") == "passes"


def test_a_check_tries_only_a_few_of_a_thousand_words(monkeypatch, django_assert_max_num_queries):
    block_only(*(f"{a}{b}{c}ka" for a in "bdfhjkmprz" for b in "aeiouylrvn" for c in "bcdfghjnpt"))
    tried = []
    monkeypatch.setattr(Reading, "judgement", lambda self, word: tried.append(word))
    with django_assert_max_num_queries(3):
        nicknames.clean("Jana Dvořáková")
    assert 0 < len(tried) < 10


def test_a_rooms_name_is_tidied_and_may_be_empty():
    assert nicknames.clean_room_name(" U  Zlatého\u200b tygra ") == "U Zlatého tygra"
    assert nicknames.clean_room_name("\ufffc ") == ""


def test_a_rooms_name_has_forty_characters_at_most():
    assert nicknames.clean_room_name("ř" * 40) == "ř" * 40
    with pytest.raises(Refusal, match="room’s name can have 40"):
        nicknames.clean_room_name("ř" * 41)


def test_a_word_is_found_at_the_end_of_a_rooms_name_of_many_words():
    block_only("zz")
    with pytest.raises(Refusal, match="name for a room"):
        nicknames.clean_room_name("a1" * 18 + " zz")


def test_the_manuals_tables_of_examples_are_true():
    manual = (ROOT / "docs/moderation.md").read_text(encoding="utf-8")
    blocked, _heading, masked = manual.partition("| masked | refused |")
    checked = 0
    for table, forbid in [(blocked, block_only), (masked, mask)]:
        for line in re.findall(r"(?m)^\| `.*", table):
            (word,), *columns = (re.findall("`(.+?)`", cell) for cell in line.strip("|").split("|"))
            block_only()
            forbid(word)
            for fate, names in zip(["refused", "queued", "passes"], columns, strict=True):
                assert {name: fate_of(name) for name in names} == dict.fromkeys(names, fate)
            checked += 1
    assert checked == 5
