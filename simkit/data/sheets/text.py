"""Comparing what people type with what a game calls things."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

# Joiners stay, since emoji and several scripts need them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff]")
_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_BETWEEN_WORDS = re.compile(r"[_ ]+|(?<=\w)[-.](?=\w)")
_LATIN_ACCENTS = re.compile("(?<![^ -~])[\u0300-\u036f]+|[\ufe00-\ufe0f\u20e3]")
_ALIKE, _LONGEST_SLUG = 0.8, 256


def tidy(text: str) -> str:
    """On one line, with single spaces and nothing invisible."""
    return _SPACE.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text))).strip()


@lru_cache(maxsize=4096, typed=True)
def fold(text: object) -> str:
    """The same for every spelling of a name that differs only in case and spacing."""
    return _BETWEEN_WORDS.sub(" ", unicodedata.normalize("NFKC", str(text)).casefold()).strip()


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Small letters of any script, digits and underscores. It is empty if the text has none."""
    letters = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text[:_LONGEST_SLUG].casefold()))
    words = "".join(one if _is_in_a_word(one) else " " for one in letters).split()
    whole = (word for word in words if any(map(str.isalnum, word)))
    return unicodedata.normalize("NFC", "_".join(whole))


def _is_in_a_word(letter: str) -> bool:
    is_small = letter == letter.casefold()  # The letters of a sign such as ™ are not.
    return is_small and f"a{letter}".isidentifier() and unicodedata.category(letter)[0] in "LMN"


def near_miss(typed: str, names: Iterable[str]) -> str | None:
    """The name of which this looks like a slip of the fingers."""
    plain = slug(typed)
    likeness = {name: _likeness(plain, slug(name)) for name in names}
    nearest = max(likeness, key=likeness.__getitem__, default=None)
    return nearest if nearest and likeness[nearest] >= _ALIKE else None


def _likeness(one: str, other: str) -> float:
    if not one or abs(len(one) - len(other)) > len(other) / 2 or len({*one} ^ {*other}) > 4:
        return 0
    ratio = SequenceMatcher(None, one, other).ratio()
    if len(one) == len(other) > 3:  # In a short word, one slip costs more than the ratio allows.
        wrong = sum(a != b for a, b in zip(one, other, strict=True))
        if wrong == 1 or (wrong == 2 and sorted(one) == sorted(other)):
            return max(ratio, _ALIKE)
    return ratio
