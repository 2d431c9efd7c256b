"""Reads a running site's pages."""

from selectolax.lexbor import LexborHTMLParser

from tests.support.browsers import Browser


def board_of(site):
    """The rank, points and game of each row on the first page."""
    rows = LexborHTMLParser(Browser(site.port).get("/scores/").text).css("tr[data-rank]")
    return [
        (row.attrs["data-rank"], row.attrs["data-points"], row.css_first("a[href^='/games/']").attrs["href"])
        for row in rows
    ]
