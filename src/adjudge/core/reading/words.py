"""Words and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}
_SPELLINGS = {"armour": "armor", "towards": "toward", "centre": "center", "defence": "defense"}
COMPASS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_POINTS = {"n": "north", "e": "east", "s": "south", "w": "west"}
_IN_FULL = {"".join(map(_POINTS.__getitem__, point)): point for point in COMPASS}


def plain_signs(text: str) -> str:
    """Turn the dashes that word processors paste into minus signs, and full-width signs into plain ones."""
    return text if text.isascii() else text.translate(_DASHES).translate(_FULL_WIDTH)


@lru_cache(4096)
def id_of(name: str) -> str:
    """Turn a name into an id that can be typed in an order: "Odin's Eye" is `odins-eye`.

    Combining marks are kept, since they are the vowels of Hindi or Thai.
    """
    words = [""]
    for letter in re.sub(r"['’]", "", name.casefold()):
        is_mark = unicodedata.category(letter).startswith("M") and not _is_emoji_mark(letter)
        if letter.isalnum() or (is_mark and words[-1]):
            words[-1] += letter
        elif words[-1]:
            words.append("")
    return "-".join(filter(None, words))


def _is_emoji_mark(letter: str) -> bool:
    return letter in "\ufe0e\ufe0f\u20e3"


@lru_cache(4096)
def name_key(name: str) -> str:
    """Reduce a name to what tells it from another: all but its letter case and how a keyboard composed it."""
    return " ".join(unicodedata.normalize("NFC", plain_signs(name).replace("’", "'").casefold()).split())


@lru_cache(4096)
def match_key(word: str) -> str:
    """Reduce a word for loose matching: without its letter case, separators and regional spelling."""
    text = plain_signs(word).strip()
    if re.fullmatch(r"[+-]?\d{1,9}", text):
        return str(int(text))
    text = re.sub(r"[\s_'’-]", "", name_key(text))
    for other, ours in _SPELLINGS.items():
        text = text.replace(other, ours)
    return _IN_FULL.get(text, text)


def match(word: object, choices: Iterable[str]) -> str | None:
    """The choice that a typed word means, if any. Of several, it is the one that is spelt most like it."""
    typed = str(word)
    wanted = match_key(typed)
    alike = [choice for choice in choices if match_key(choice) == wanted]
    if len(alike) > 1:
        alike.sort(key=lambda choice: (choice != typed, name_key(choice) != name_key(typed)))
    return alike[0] if alike else None


def quote(value: object) -> str:
    """A user's value, cut short and with its control characters escaped, for a message."""
    if isinstance(value, dict | list | tuple):
        return "a mapping" if isinstance(value, dict) else "a list"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return repr(text if len(text) <= 40 else text[:40] + "…")


_LISTED = 60


def unknown(word: object, choices: Iterable[str], what: str = "choice") -> str:
    """Say that a word is none of the choices, and what would be right. Of many, the likeliest are listed."""
    choices = list(dict.fromkeys(choices))
    known = {match_key(choice): choice for choice in choices}
    near = get_close_matches(match_key(str(word)[:80]), known, 1)
    guess = f" Did you mean '{known[near[0]]}'?" if near else ""
    if more := max(len(choices) - _LISTED, 0):
        choices = get_close_matches(str(word)[:80], choices, _LISTED, 0)
    listed = f" Choose from: {', '.join(choices)}" if known else " None is taken here"
    listed += f", and {more:,} more" * bool(more)
    return f"{quote(word)} is not a known {what}.{guess}{listed}"


@lru_cache(4096, typed=True)
def spoken(word: object) -> str:
    """A key as it is said: `walking-away` is "walking away"."""
    return re.sub(r"(?<=\w)[-_](?=\w)", " ", str(word))
