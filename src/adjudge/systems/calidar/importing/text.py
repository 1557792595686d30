"""Text as it is copied from a web page, a PDF or a Markdown file, made plain."""

import html
import re
import unicodedata
from textwrap import shorten

_SIGNS = str.maketrans(
    dict.fromkeys("−–‐‑\N{FIGURE DASH}", "-")
    | dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}’\N{PRIME}", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("\u200b\u200c\u200d\ufeff\u2060", "")
    | dict.fromkeys("\f\v\x85\u2028\u2029", "\n")
    | {
        "—": " - ",
        "×": "x",
        "\N{FRACTION SLASH}": "/",
        "½": " 1/2",
        "¼": " 1/4",
        "•": " ",
        "|": " ",
        "\t": " ",
    }
)
_REPAIRS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"\r\n?", "\n"),
        (r"\x1b\[[\d;]*m", ""),
        (r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " "),
        (r"<[a-zA-Z/][^<>\n]{0,200}>", " "),
        (r"!\[[^\[\]\n]{0,200}\]\([^()\n]{0,300}\)", ""),
        (r"\[([^\[\]\n]{1,200})\]\([^()\n]{0,300}\)", r"\1"),
        (r"\\(?=[-+*.()\[\]#_]|$)", ""),
        (r"[*_`]+| ::(?= )", ""),
        (r" +", " "),
        (r"^(?:[ >]|#+ |#{2,}|[-+] (?=[A-Z]))+| $", ""),
        (r"^[-:= ]+$|^\{\{.*$|^\}\}$", ""),
        # A word that was broken at the end of a line. Its newline moves on, so that lines keep their numbers.
        (r"(?:\xad|(?<=[a-z])(?<!foot)(?<!\bhalf)-)\n([a-z]\S*) ?", "\\1\n"),
        (r"(?<=\S-)\n(\S+) ?", "\\1\n"),
        (r"\xad", ""),
        # Small capitals come out of a PDF with a gap after the first letter.
        (r"(?i)\b(a) (ctions)\b|\b(t) (raits)\b|\b(r) (eactions)\b", r"\1\2\3\4\5\6"),
        (r"(?i)\b(s) (tr)\b|\b(d) (ex)\b|\b(c) (on|ha)\b", r"\1\2\3\4\5\6"),
        (r"(?i)\b(i) (nt)\b|\b(w) (is)(?= \d)", r"\1\2\3\4"),
        # Some PDFs' fonts give the letter l for the 1 of a die.
        (r"\b[lI](?=d\d)", "1"),
    ]
]


def plain(text: str) -> str:
    """Without markup, ligatures, odd dashes and hyphenation. It has as many lines as before."""
    text = unicodedata.normalize("NFKC", html.unescape(text).translate(_SIGNS))
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    return text


def one_line(text: str) -> str:
    return " ".join(text.split())


def excerpt(text: str) -> str:
    """The start of some prose, for the list of what was left out."""
    return shorten(text[:400].strip(" ,.;\n"), 90, placeholder="…")


def as_name(text: str) -> str:
    """A heading in capitals, or in none, is given the usual ones."""
    name = one_line(text).strip(" .:,;-")
    if name.isupper():
        return " ".join(word.capitalize() for word in name.split())
    return name[:1].upper() + name[1:]
