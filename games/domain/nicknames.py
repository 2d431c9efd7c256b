"""Turns typed text into a nickname or a room's name, and checks it against the moderators' lists."""

import regex
from django.utils.translation import gettext as _

from games.domain.names import masks, words
from games.domain.names.folding import name_hash as name_hash  # A released migration imports it from here.
from games.domain.names.matching import Judgement
from games.domain.names.reading import CHARACTERS
from games.domain.names.tidying import tidy, tidy_as_in_1_0
from games.domain.refusals import Moderated, Refusal

MAX_LENGTH = 24
MAX_ROOM_NAME_LENGTH = 40
MAX_CODE_POINTS = 200
LONGEST_CHARACTER = 16  # In code points. The longest emoji has 10, but Unicode sets no bound.
# Few fonts draw anything for a character of private use.
VISIBLE = regex.compile(r"[^\p{Co}\s]")


def clean(typed: str) -> str:
    """Returns the nickname to store. Raises a `Refusal` that says what is wrong with it, if anything is."""
    name = tidy(typed)
    if not VISIBLE.search(name):
        raise Refusal(_("Type a nickname with at least one visible character."))
    if not _fits(name, MAX_LENGTH):
        raise Refusal(_("A nickname can have 24 characters at most."))
    objection = objection_to(typed)
    if objection:
        raise Moderated(objection)
    return name


def clean_room_name(typed: str) -> str:
    """Returns the room's name to store, which may be empty. Raises a `Refusal` if it is not allowed."""
    name = tidy(typed)
    if not VISIBLE.search(name):
        return ""
    if not _fits(name, MAX_ROOM_NAME_LENGTH):
        raise Refusal(_("A room’s name can have 40 characters at most."))
    if objection_to(typed):
        raise Moderated(_("This name for a room is not allowed here. Please choose another."))
    return name


def objection_to(name: str) -> str | None:
    """Returns a message that says why the moderators do not allow this name, or None if they do."""
    forms = {form for form in (tidy(name), tidy_as_in_1_0(name)) if 0 < len(form) <= MAX_CODE_POINTS}
    if any(masks.is_masked(form) for form in forms):
        return _("A moderator has refused this nickname. Please choose another.")
    if any(words.judge(form) is Judgement.REFUSED for form in forms):
        return _("This nickname has a word that is not allowed here. Please choose another.")
    return None


def is_doubtful(name: str) -> bool:
    """Whether a name is accepted, but a moderator should look at it."""
    has_doubt = words.judge(name) is Judgement.DOUBTFUL or masks.resembles_masked(name)
    return has_doubt and not objection_to(name)


def _fits(name: str, max_length: int) -> bool:
    if len(name) > MAX_CODE_POINTS:
        return False
    characters = CHARACTERS.findall(name)
    return len(characters) <= max_length and max(map(len, characters)) <= LONGEST_CHARACTER
