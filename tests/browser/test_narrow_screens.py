"""On a narrow phone, or with large text, no public page scrolls sideways or breaks a heading's word."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from games.domain.players import naming
from games.domain.table import moves
from games.domain.trainer import drills
from games.models import Game, Mode
from scores.domain import entries, private_links
from tests.support.rigging import entered, play_out
from tests.support.rooms import Guest

pytestmark = pytest.mark.slow
WIDE_NAME = "W" * 24
NARROW, LARGE_TEXT = (320, 16), (360, 32)
"""The width of each screen, and its default font size."""
NO_PAGES = {"set_language", "manifest", "record", "board_json", "download", "room_csv"}
REDIRECTS = {"me", "replay", "verdict", "table_news", "call_to_table"}
"""These lead to another page. All but the first are parts of a page, which only htmx asks for."""
OVERFLOW = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return null;
  const sticksOut = (node) => node.getBoundingClientRect().right > clientWidth + 0.5;
  const outermost = [...document.body.querySelectorAll("*")].filter(
    (node) => sticksOut(node) && !sticksOut(node.parentElement));
  const names = outermost.map((node) => [node.localName, ...node.classList].join("."));
  return `${scrollWidth} px: ${[...new Set(names)].join(", ")}`;
}"""
BROKEN_WORDS = """() => {
  const broken = [];
  const isForScreenReaders = (node) =>
    node && (node.offsetWidth === 1 || isForScreenReaders(node.parentElement));
  for (const heading of document.querySelectorAll("h1, h2, h3, th, dt, legend, summary")) {
    const texts = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        const lines = new Set([...range.getClientRects()].map((box) => box.top));
        const isSeen = !isForScreenReaders(texts.currentNode.parentElement);
        if (lines.size > 1 && isSeen && !word[0].startsWith("WWW")) broken.push(word[0]);
      }
    }
  }
  return [...new Set(broken)];
}"""


def resize(page, devtools, width, font_size):
    page.set_viewport_size({"width": width, "height": 640})
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    page.wait_for_function(
        "(size) => getComputedStyle(document.documentElement).fontSize === size", arg=f"{font_size}px"
    )


def room_after_a_round(player, kind):
    """Returns the code of a room of the player's, with round 1 closed and a game of theirs in round 2."""
    owner, member = Guest(WIDE_NAME).become(player), Guest("W" * 23 + "M")
    owner.make(name="W" * 40, kind=kind)
    owner.act("settings", plays=1)
    member.join(owner.code)
    owner.next_round()
    for guest in (owner, member):
        guest.finish_quickly()
    owner.next_round(confirm=1)
    owner.play()
    return owner.code


def pages_of(player):
    """Returns an address for each named route, so a new page is covered as soon as it has a route."""
    listed = entries.enter(play_out(moves.start(player, WIDE_NAME)[0])).game
    unentered = play_out(moves.start(player, WIDE_NAME)[0])
    Game.objects.update(created_at=timezone.now() - timedelta(hours=23))
    for mode in (Mode.RANKED, Mode.PRACTICE):
        moves.start(player, WIDE_NAME, mode)
    other = entered(700, nickname=WIDE_NAME, ended_at=timezone.now() - timedelta(days=1))
    classroom, friends = (room_after_a_round(player, kind) for kind in ("class", "friends"))
    values = {
        "slug": unentered.slug,
        "tag": other.player.tag,
        "token": private_links.make(other.player),
        "code": classroom,
        "number": 1,
    }
    drill = next(iter(drills.of_course().values()))
    special = {
        "report": reverse("report", args=[other.game.slug]),
        "compare": reverse("compare", query={"game": listed.slug, "against": "coach"}),
        "member": reverse("member", args=[classroom, player.tag]),
        "drill_verdict": reverse("drill_verdict", query={"drill": drill.signed_id, "hold": 0}),
    }
    routes = get_resolver().reverse_dict
    addresses = []
    for name in sorted({name for name in routes if isinstance(name, str)} - NO_PAGES - REDIRECTS):
        ((_pattern, parameters),) = routes[name][0]
        addresses.append(
            special.get(name) or reverse(name, kwargs={each: values[each] for each in parameters})
        )
    takes_only_forms = {address for address in addresses if Client().get(address).status_code == 405}
    return [
        *(address for address in addresses if address not in takes_only_forms),
        *(reverse(name, args=[friends]) for name in ("room", "screen", "past_rounds")),
        reverse("round", args=[friends, 1]),
        *(game.get_absolute_url() for game in [listed, *player.games.filter(ended_at=None)]),
        player.get_absolute_url(),
        reverse("board", query={"period": "today", "around": listed.slug}),
    ]


@pytest.mark.parametrize("locale", ["cs", "en"])
def test_every_page_fits(open_tab, live_server, locale):
    player = naming.new_player()
    tab = open_tab(locale=locale, reduced_motion="reduce").become(player)
    devtools = tab.page.context.new_cdp_session(tab.page)
    faults = []
    for url in pages_of(player):
        answer = tab.page.goto(url)
        if (answer.status, answer.url) != (200, live_server.url + url):
            faults.append(f"{url} answers {answer.status} from {answer.url}")
        for width, font_size in (LARGE_TEXT, NARROW):
            resize(tab.page, devtools, width, font_size)
            overflow = tab.page.evaluate(OVERFLOW)
            if overflow:
                faults.append(f"{url} at {width} px and font size {font_size} is {overflow}")
        faults += [f"{url} breaks the word {word} in a heading" for word in tab.page.evaluate(BROKEN_WORDS)]
    assert not faults, "\n".join(faults)
