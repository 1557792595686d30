"""What a designer is told: each action's odds between the units, and what many battles showed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from math import inf
from time import process_time
from typing import Any

from adjudge.kit import BadInput, Finding, Showing, limits, percent, spoken
from adjudge.systems.own.battle.actions import FAULT
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fighter
from adjudge.systems.own.rules.facts import Profile
from adjudge.systems.own.rules.rulebook import ActionRule, Clause, Rulebook

_FARTHEST = 200  # that is tried for an action's odds
_SECONDS = 10
_RARE, _USUAL = 0.02, 0.25  # shares of the battles


def matchups(field: Field, units: Mapping[str, Fighter], distance: int | None) -> list[dict[str, Any]]:
    """On open ground, at `distance` or else the nearest at which the action is allowed."""
    rules, profiles = field.rules, {name: field.profile(piece) for name, piece in units.items()}
    found, left, deadline = [], limits.MATCHUPS, process_time() + _SECONDS
    for clause in (*rules.actions, *rules.triggers):
        if not (clause.procedure.rolls or clause.effects):
            continue
        is_action = isinstance(clause, ActionRule)
        is_paired = any(each.startswith("target.") for each in clause.procedure.reads | clause.when.reads)
        is_paired = is_paired or (isinstance(clause, ActionRule) and bool(clause.form.target))
        users = [name for name, piece in units.items() if clause.is_for(piece.unit)]
        targets: list[Any] = list(units) if is_paired else [None]
        cells, left = [], left - len(users) * len(targets)
        for user, target in product(users, targets):
            if left < 0 or process_time() > deadline:
                most = f"{limits.MATCHUPS:,} pairings or {_SECONDS} seconds"
                raise BadInput(f"has more odds to work out than the limit of {most}", "define", "units")
            odds = _odds(rules, clause, profiles[user], profiles[target or user], distance)
            cells.append({"unit": user, "target": target, **odds})
        kind = "action" if is_action else "trigger"
        found.append({"name": clause.name, "label": clause.heading, "kind": kind, "cells": cells})
    return found


def _odds(
    rules: Rulebook, clause: Clause, me: Profile, target: Profile, distance: int | None
) -> dict[str, Any]:
    """An action that no distance allows, as a rally is not to the steady, has its odds all the same."""
    reads_distance = "distance" in clause.when.reads | clause.procedure.reads
    tried = [distance] if distance is not None else range(1, _FARTHEST if reads_distance else 2)
    blank: dict[str, Any] = {
        "distance": None,
        "needs": None,
        "verdict": "",
        "odds": {},
        "percents": {},
        "effects": [],
    }
    try:
        apart = next((each for each in tried if clause.when(rules.layout.row(me, target, each))), tried[0])
        row = rules.layout.row(me, target, apart)
        blank["distance"] = apart if reads_distance else None
        blank["needs"] = None if clause.when(row) else clause.when.unmet(row)[0]
        prospect = clause.procedure(row)
        changes, odds = prospect.changes, prospect.ruling.odds
    except BadInput as error:
        return blank if blank["needs"] else blank | {"verdict": rules.fault(error).message}
    effects = []
    for effect in clause.effects:
        mean = sum(chance * (new - row[effect.place]) for new, chance in changes[effect.name].items())
        if isinstance(row[effect.place], bool):
            text = f"{effect.name} {percent(sum(c for new, c in changes[effect.name].items() if new))}"
        else:
            text = f"{effect.name} {mean:+.2f}"
        effects.append({"name": effect.name, "mean": mean, "text": text})
    return blank | {
        "verdict": prospect.ruling.verdict,
        "odds": {outcome: str(chance) for outcome, chance in odds.items()},
        "percents": {outcome: percent(chance) for outcome, chance in odds.items()},
        "effects": effects,
    }


def _longest_turn(rules: Rulebook) -> float:
    """The actions in a turn, if nothing can change their number."""
    formula = rules.actions_per_turn
    return inf if formula.reads or "actions_left" in rules.changed else formula(())


def findings(field: Field, cast: Mapping[str, Fighter], showing: Showing) -> Iterator[Finding]:
    rules, battles = field.rules, showing.battles
    done: Counter[str] = Counter()
    for (_, deed), count in showing.deeds.items():
        done[deed] += count
    faults = sorted(deed.split(" ", 2)[1:] for deed in done if deed.startswith(f"{FAULT} "))
    for name, message in faults:
        text = f"At times bots could not take the action {spoken(name)}, which skews these figures. {message}"
        yield Finding(FAULT, spoken(name), text)
    for kind, clauses in (("action", rules.actions), ("trigger", rules.triggers)):
        for clause in clauses:
            count, name = done[f"{kind} {clause.name}"], clause.words
            if not (count or any(clause.is_for(piece.unit) for piece in cast.values())):
                yield Finding(f"unused-{kind}", name, f"No piece in this scenario has the {kind} {name}.")
            elif not count and isinstance(clause, ActionRule) and clause.form.cost > _longest_turn(rules):
                text = f"No piece can take the action {name}: it costs more actions than a turn has."
                yield Finding("unused-action", name, text)
            elif count < _RARE * battles:
                times = f"only {count:,} time{'s' * (count > 1)} in {battles:,} battles" if count else ""
                text = f"Bots {'' if count else 'never '}took the action {name}"
                if kind == "trigger":
                    text = f"The trigger {name} was {'' if count else 'never '}set off"
                yield Finding(f"unused-{kind}", name, f"{text} {times}".strip() + ".")
    kinds: dict[str, list[str]] = {}
    for key, piece in cast.items():
        kinds.setdefault(spoken(piece.unit) or piece.name, []).append(key)
    for unit, keys in kinds.items():
        count = sum(showing.deeds.get((key, "effect"), 0) for key in keys)
        if count < _RARE * battles and field.vital.isdisjoint(keys):
            how = "hardly ever" if count else "never"
            who = f"The {unit}" if cast[keys[0]].unit else unit
            yield Finding(
                "idle-unit", unit, f"{who} {how} matters: it {how} changed another piece or scored."
            )
    if showing.timed_out >= _USUAL * battles:
        rounds, share = field.scenario.rounds, percent(showing.timed_out / battles)
        text = f"{share} of the battles were still undecided when their {rounds} rounds ran out."
        if showing.timed_out == battles:
            text = f"This battle may be unable to end: all {battles:,} were undecided after {rounds} rounds."
        if not showing.damage:
            text += f" No piece ever lost any {spoken(rules.gauge.name)}."
        yield Finding("endless", "", text)
