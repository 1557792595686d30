"""A battle's story in Markdown."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.views.sketch import legend, sketch, token, whereabouts

Story = Mapping[str, Any]
_MOST = (48, 48)  # columns and rows of the final map
# Markup, HTML, mathematics and emoji, and what readers would turn into links.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$@^{}]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def as_markdown(story: Story) -> str:
    return "\n".join(_lines(story)) + "\n"


def summary(story: Story) -> list[str]:
    """Who fought, how it ended and whose account this is, a sentence each."""
    rounds = f"{story['rounds']} round{'s' * (story['rounds'] != 1)}"
    whose = {REFEREE: "The game master's account, secrets too.", SPECTATOR: "As every side knew it."}
    return [
        f"{story['game']}: {' against '.join(story['sides'])}, over {rounds}.",
        story["outcome"]["reason"] if story["outcome"] else "The battle is unfinished.",
        whose.get(story["seat"], f"As {story['seat']} knew it."),
    ]


def _text(words: object) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(words).split()))


def _lines(story: Story) -> Iterator[str]:
    yield from (f"# {_text(story['title'])}", "", _text(" ".join(summary(story))))
    yield from ("", "## Who did what", "", "| Piece | Side | Did | Ended |", "|---|---|---|---|")
    for piece in story["pieces"]:
        name = f"{piece['name']} ({', '.join(piece['players'])})" if piece["players"] else piece["name"]
        cells = (name, piece["side"], "; ".join(piece["deeds"]) or "made no roll", piece["ended"])
        yield f"| {' | '.join(map(_text, cells))} |"
    yield from ("", "## Turning points", "")
    yield from [
        f"- **Round {each['round']}, {_text(each['odds'])}.** {_text(each['text'])}"
        for each in story["turning_points"]
    ] or ["No roll went against the odds."]
    yield from ("", "## Losses", "")
    yield from [
        f"- **{_text(each['name'])}** of {_text(each['side'])}: {_text(each['fate'])}"
        + (f" in round {each['round']}." if each["round"] else ".")
        for each in story["losses"]
    ] or ["None."]
    yield from _map(story["view"])


def _map(view: Mapping[str, Any]) -> Iterator[str]:
    """A line that is indented cannot close the fence, whatever a note on the map says."""
    yield from ("", "## The final map", "", "```text")
    yield from ("".join(text for text, _ in line).rstrip() for line in sketch(view, _MOST))
    yield from (f"     {line}" for line in legend(view))
    yield from ("```", "")
    for piece in view["pieces"]:
        letter = token(view, piece)[0].strip()
        yield f"- `{letter}` {_text(piece['name'])}, {_text(whereabouts(view, piece))}"
