"""What makes a nickname: tidying what was typed, and comparing names as a reader would."""

import hashlib
import unicodedata

import regex
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.domain.refusals import Moderated, Refusal
from games.models import BlockedWord, Game, RefusedName

MAX_LENGTH = 24
MAX_ROOM_NAME_LENGTH = 40
MAX_CODE_POINTS = 200
LONGEST_CHARACTER = 16  # In code points. The longest emoji has 10, but Unicode sets no bound.

JOINERS = r"\u200c\u200d"
# Hangul fillers and the blank Braille cell draw nothing, yet are no white space.
INVISIBLE = r"\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800"
# Invisible characters that shape what stands beside them: these stay, and all others go.
SHAPING = (
    r"\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f"  # the flag of a region, such as Wales
    rf"|[^\s{INVISIBLE}](?:\p{{Variation_Selector}}[{JOINERS}]?|[{JOINERS}])"
)
INVISIBLES = regex.compile(rf"({SHAPING})|[{INVISIBLE}]")
# Emoji and cursive or Indic scripts need joiners. In these scripts they only hide a word.
IDLE_JOINERS = regex.compile(rf"(?<=[\p{{Latin}}\p{{Cyrillic}}\p{{Greek}}\p{{P}}0-9]\p{{M}}*)[{JOINERS}]")
STRAY_ACCENTS = regex.compile(rf"(?<=^| )[\p{{M}}{JOINERS}]+")
STACKED_ACCENTS = regex.compile(rf"((?:\p{{M}}[{JOINERS}]?){{3}})[\p{{M}}{JOINERS}]+")
ACCENTS = regex.compile(rf"[\p{{Script=Inherited}}{INVISIBLE}]")
STROKES = str.maketrans("łøđħı", "lodhi")
WORDS = regex.compile(r"[\p{L}\p{M}]+|\p{N}+")


def clean(typed: str) -> str:
    """The nickname to store, or a refusal that says what is wrong with it."""
    name = tidy(typed)
    if not name:
        raise Refusal(_("Type a nickname with at least one visible character."))
    if not _fits(name, MAX_LENGTH):
        raise Refusal(_("A nickname can have 24 characters at most."))
    objection = objection_to(name)
    if objection:
        raise Moderated(objection)
    return name


def clean_room_name(typed: str) -> str:
    """The room's name to store, which may be empty. Raises `Refusal` as `clean` does."""
    name = tidy(typed)
    if not name:
        return ""
    if not _fits(name, MAX_ROOM_NAME_LENGTH):
        raise Refusal(_("A room’s name can have 40 characters at most."))
    if objection_to(name):
        raise Moderated(_("This name for a room is not allowed here. Please choose another."))
    return name


def is_doubtful(name: str) -> bool:
    """Whether a name is accepted, but a moderator should look at it."""
    letters = fold_word(name)
    parts = {letters[start:end] for end in range(len(letters) + 1) for start in range(end - 3)}
    return BlockedWord.objects.filter(folded__in=parts).exists() and not objection_to(name)


def objection_to(name: str) -> str | None:
    """Why the moderators do not allow this name, if they do not."""
    if RefusedName.objects.filter(name_hash=name_hash(name)).exists():
        return _("A moderator has refused this nickname. Please choose another.")
    if BlockedWord.objects.filter(folded__in=whole_words(name)).exists():
        return _("This nickname has a word that is not allowed here. Please choose another.")
    return None


def _fits(name: str, max_length: int) -> bool:
    if len(name) > MAX_CODE_POINTS:
        return False
    characters = regex.findall(r"\X", name)
    return len(characters) <= max_length and max(map(len, characters)) <= LONGEST_CHARACTER


def tidy(typed: str) -> str:
    name = INVISIBLES.sub(r"\1", " ".join(typed.split()))
    name = STRAY_ACCENTS.sub("", IDLE_JOINERS.sub("", name))
    # Bounding the stacks first keeps normalisation, which sorts them, quick on hostile input.
    name = unicodedata.normalize("NFC", STACKED_ACCENTS.sub(r"\1", name))
    return " ".join(name.split())


def fold(text: str) -> str:
    """The text without its case, accents and invisible characters."""
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(STROKES)


def fold_word(word: str) -> str:
    """A blocked word in the form that `whole_words` gives."""
    return "".join(WORDS.findall(fold(word))) or fold(word).strip()


def whole_words(name: str) -> set[str]:
    """Each word and symbol of a name, and each run of neighbouring words, so that "b.a.d" reads as "bad"."""
    folded = fold(name)
    words = WORDS.findall(folded)[:MAX_LENGTH]
    runs = {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
    return runs | set(regex.findall(r"\p{So}", folded))


def name_hash(name: str) -> str:
    """The same for names that differ only in case, accents, spaces or punctuation."""
    bare = regex.sub(r"[\p{P}\s]", "", fold(name)) or name
    return hashlib.sha256(bare.encode()).hexdigest()


def games_named(player_id: int, *names: str) -> QuerySet[Game]:
    """The player's games under any spelling of these names."""
    games, hashes = Game.objects.filter(player=player_id), set(map(name_hash, names))
    used = games.values_list("nickname", flat=True).distinct()
    return games.filter(nickname__in=[name for name in used if name_hash(name) in hashes])
