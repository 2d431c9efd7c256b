"""Visitors who have a history on the site, and what their pages say of it."""

from tests.support.rigging import entered
from tests.support.visitors import Visitor


def player_with(points, nickname):
    visitor = Visitor()
    visitor.start(nickname)
    entered(points, visitor.player, nickname)
    return visitor


def link_of(visitor):
    return visitor.post("/me/link/device/").one("#private-link", "href").removeprefix("http://testserver")


def key_of(visitor, **fields):
    return visitor.post("/me/link/", fields).one("#private-key", "data-key")


def stats(page):
    lists = ":is(.stats, .details-of-play) > :not(#form)"
    return dict(zip(page.all(f"{lists} dt"), page.all(f"{lists} dd"), strict=True))
