"""No public page scrolls sideways on a narrow phone, or with large text."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.domain import new_games
from games.domain.players import naming
from games.domain.table import moves
from games.models import Deal, Game, Member, Mode, Room
from scores.domain import entries, private_links
from tests.support.probing import PARAMETER, ROUTES
from tests.support.rigging import entered, play_out, secret_number

pytestmark = pytest.mark.slow
WIDE_NAME = "W" * 24
SCREENS = [(320, 16), (360, 32)]
"""The width of each, and its default font size."""
NO_PAGES = ("/admin/", "/static/", "/healthz", "/language/")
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


def resize(page, devtools, width, font_size):
    page.set_viewport_size({"width": width, "height": 640})
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    page.wait_for_function(
        "(size) => getComputedStyle(document.documentElement).fontSize === size", arg=f"{font_size}px"
    )


def pages_of(player):
    """Every route with the player's things in it, so a new page is covered as soon as it has a route."""
    listed = entries.enter(play_out(moves.start(player, WIDE_NAME)[0])).game
    unentered = play_out(moves.start(player, WIDE_NAME)[0])
    Game.objects.update(created_at=timezone.now() - timedelta(hours=23))
    running = [moves.start(player, WIDE_NAME, mode)[0] for mode in (Mode.RANKED, Mode.PRACTICE)]
    other = entered(700, nickname=WIDE_NAME, ended_at=timezone.now() - timedelta(days=1)).player
    room = Room.objects.create(name="W" * 40)
    closes_at = timezone.now() + timedelta(days=1)
    deal = Deal.objects.create(room=room, number=1, secret=secret_number(1), closes_at=closes_at)
    for member in (player, other):
        Member.objects.create(room=room, player=member)
    running.append(new_games.create(player, Mode.ROOM, deal))
    values = {
        "slug": unentered.slug,
        "tag": other.tag,
        "token": private_links.make(other),
        "code": room.code,
    }
    routes = [route for route in ROUTES if not route.startswith(NO_PAGES) and "." not in route]
    return [
        *(PARAMETER.sub(lambda found: values.get(found[1] or found[2], "1"), route) for route in routes),
        *(game.get_absolute_url() for game in [listed, *running]),
        f"/games/{other.games.get().slug}/report/",
        f"/scores/?period=today&around={listed.slug}",
    ]


@pytest.mark.parametrize("locale", ["cs", "en"])
def test_no_page_scrolls_sideways(open_tab, locale):
    player = naming.new_player()
    tab = open_tab(locale=locale, reduced_motion="reduce").become(player)
    tab.refusals_expected = True
    devtools = tab.page.context.new_cdp_session(tab.page)
    faults = []
    for url in pages_of(player):
        answer = tab.page.goto(url)
        assert answer.status < 500, url
        if answer.status == 405:
            continue
        for width, font_size in SCREENS:
            resize(tab.page, devtools, width, font_size)
            overflow = tab.page.evaluate(OVERFLOW)
            if overflow:
                faults.append(f"{url} at {width} px and font size {font_size} is {overflow}")
    assert not faults, "\n".join(faults)
