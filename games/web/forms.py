"""Reads the fields of a move or a start. Whatever is malformed is refused by name."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.domain import nicknames
from games.domain.refusals import Refusal
from games.models import Mode
from games.rules.dice import POSITIONS
from games.rules.figures import Figure
from games.rules.position import Accept, Hold

POSITION_BY_TEXT = {str(at): at for at in POSITIONS}


@dataclass(frozen=True, slots=True)
class Start:
    nickname: str
    mode: Mode
    restart: bool
    replacing: str


def start(data: QueryDict) -> Start:
    mode = _single(data, "mode") or Mode.RANKED
    if mode not in Mode.values:
        raise Refusal(_("The mode must be “ranked” or “practice”."))
    restart = _single(data, "restart")
    if restart not in ("", "0", "1"):
        raise Refusal(_("The field “restart” must be 1 or left out."))
    nickname = nicknames.clean(_single(data, "nickname"))
    return Start(nickname, Mode(mode), restart == "1", _single(data, "replacing"))


def seen(data: QueryDict) -> int:
    text = _single(data, "move")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal(_("The field “move” is missing or is not a move's number. Please try again."))
    return int(text)


def hold(data: QueryDict) -> Hold:
    texts = data.getlist("hold")
    if len(set(texts)) < len(texts) or not POSITION_BY_TEXT.keys() >= set(texts):
        raise Refusal(_("Each held die must be named once, by a number from 0 to 5."))
    return Hold(frozenset(POSITION_BY_TEXT[text] for text in texts))


def accept(data: QueryDict) -> Accept:
    try:
        return Accept(Figure(_single(data, "figure")))
    except ValueError:
        raise Refusal(_("There is no such figure.")) from None


def _single(data: QueryDict, field: str) -> str:
    values = data.getlist(field)
    if len(values) > 1:
        raise Refusal(_("The field “%(field)s” was sent more than once.") % {"field": field})
    return values[0] if values else ""
