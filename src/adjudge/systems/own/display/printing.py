"""What goes on paper: a piece's card, and the game's rules on one sheet."""

from collections.abc import Iterator, Mapping

from adjudge.kit import Card, Track, spoken
from adjudge.systems.own.battle.effects import in_points
from adjudge.systems.own.battle.state import Fighter
from adjudge.systems.own.display.view import heading, look, stats_of
from adjudge.systems.own.rules.form import ActionForm, RuleForm
from adjudge.systems.own.rules.rulebook import Rulebook
from adjudge.systems.own.rules.stats import OPEN, Terrain

_EVENTS = {
    "wounded": "When a piece is hurt and not put out; the target is whoever hurt it",
    "friend-out": "When a friend is put out; that friend is the target",
    "enemy-out": "When an enemy is put out; that enemy is the target",
    "enemy-moved": "When an enemy ends a move in sight; that enemy is the target",
    "turn-start": "As a piece's turn begins",
    "turn-end": "As a piece's turn ends",
    "round-start": "For each piece, as a round begins",
    "round-end": "For each piece, as a round ends",
}


def card(rules: Rulebook, piece: Fighter) -> Card:
    shown, stats = look(rules, piece), stats_of(rules, piece)
    gauge = shown.gauges[0]
    return Card(
        {heading(name): value for name, value in stats.items()},
        tracks=[Track(gauge.label, gauge.most - gauge.value, gauge.most)],
        notes=shown.details[bool(stats) :],
    )


def sheet(rules: Rulebook, *, in_full: bool = True) -> dict[str, list[str]]:
    """The game as lines under headings: `in_full`, or else without its dice and tables."""
    form = rules.form
    found = {"The game": list(_outline(rules))}
    for key, action in form.actions.items():
        found[f"Action: {spoken(key)}"] = [*_action(action), *_rule(action, in_full)]
    for key, trigger in form.triggers.items():
        found[f"Trigger: {spoken(key)}"] = [f"{_EVENTS[trigger.after]}.", *_rule(trigger, in_full)]
    found["Terrain"] = [_terrain(kind) for name, kind in rules.terrain.items() if name != OPEN]
    if in_full:
        found |= {f"Table: {spoken(name)}": _lines(rows) for name, rows in form.tables.items()}
        found |= {f"Rule: {name}": _lines(rule) for name, rule in form.rules.items()}
    return {title: lines for title, lines in found.items() if lines}


def _outline(rules: Rulebook) -> Iterator[str]:
    form = rules.form
    if form.about:
        yield form.about
    yield {
        "squares": f"It is played on squares, and a diagonal counts {form.diagonals:g}.",
        "hexes": "It is played on hexes.",
        "none": f"It is played on open ground, in {form.measure}. A move is one straight line.",
    }[form.grid]
    if form.initiative is not None:
        yield f"Each round, every piece rolls {form.initiative}, and the highest goes first."
    elif form.turns == "sides":
        yield "Each round, all the pieces of one side act, and then those of the next."
    else:
        yield "Each round, the sides take turns to act with one piece."
    yield f"Actions in a turn: {form.actions_per_turn}."
    yield f"A piece is out at 0 {spoken(rules.gauge.name)}, and never has more than it began with."
    if form.victory:
        yield f"The first side to reach {in_points(form.victory.points)} wins."
    if rules.has_points:
        yield "When time runs out, the side with the most points wins."


def _action(form: ActionForm) -> Iterator[str]:
    limit = f", at most {form.per_turn} in a turn" if form.per_turn else ""
    yield f"It takes {form.cost or 'no'} action{'s' * (form.cost > 1)}{limit}."
    if form.move is not None:
        yield f"Move up to {form.move}."
    if form.target:
        yield f"Its target is any {form.target}{' in sight' * form.sight}."
    if form.burst is not None:
        whom = "each piece" if form.caught == "all" else f"each of the {form.caught}"
        yield f"Roll for {whom} within {form.burst} of {'the target' if form.target else 'the piece'}."


def _rule(form: RuleForm, in_full: bool) -> Iterator[str]:
    if form.about:
        yield form.about
    if form.units:
        yield f"Only for: {', '.join(map(spoken, form.units))}."
    if form.when != "true":
        yield f"Only if {form.when}."
    yield from (f"{heading(name)} = {text}" for name, text in form.steps.items() if in_full)
    for name, text in form.outcomes.items() if in_full else ():
        yield f"{heading(name)} {'otherwise' if text == 'true' else f'if {text}'}."
    for key, given in form.effects.items():
        if isinstance(given, Mapping):
            yield f"On {spoken(key)}: {'; '.join(map(_change, given, given.values()))}."
        elif given is not None:
            yield f"Always: {_change(key, given)}."


def _change(name: str, text: object) -> str:
    return f"{name} becomes {str(text).lower() if isinstance(text, bool) else text}"


def _terrain(kind: Terrain) -> str:
    parts = [f"costs {kind.form.cost}"] * (kind.form.cost > 1) + [
        f"blocks {each}" for each in kind.form.blocks
    ]
    parts += [spoken(word) + f" {value}" * (value is not True) for word, value in kind.words.items() if value]
    return f"{heading(kind.name)}: {', '.join(parts) or 'no effect'}."


def _lines(data: object) -> list[str]:
    if not isinstance(data, Mapping):
        return [_inline(data)]
    return [f"{key}: {_inline(value)}" for key, value in data.items()]


def _inline(data: object) -> str:
    if isinstance(data, Mapping):
        return "; ".join(f"{key}: {_inline(value)}" for key, value in data.items())
    return ", ".join(map(_inline, data)) if isinstance(data, list) else str(data)
