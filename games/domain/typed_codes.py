"""Finds a room's code or a player's key in what someone typed or pasted."""

import re
import unicodedata

from games.models.ids import ALPHABET

LONGEST_TEXT = 300
WORD = re.compile(r"[^\W_]+")
# What the number row of a Czech keyboard types without Shift, and where a Slovak one differs.
NUMBER_ROW = str.maketrans("ěščřžýáíľť", "2345678925")


def read(typed: str, length: int) -> str | None:
    """Returns the code of that length in the text, or None if there is no such code or more than one.

    A code is a run of whole words, so it may be written in groups, in quotes, after a label or in a sentence.
    """
    text = unicodedata.normalize("NFKC", typed[:LONGEST_TEXT]).lower().translate(NUMBER_ROW)
    words = WORD.findall(text)
    runs = ("".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
    codes = {run for run in runs if len(run) == length and set(run) <= set(ALPHABET)}
    return codes.pop() if len(codes) == 1 else None
