"""A battle's story, as plain data. It is made from one seat's log and view, so it holds no secret."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from adjudge.core.battle.campaign.survivors import REMOVED, removals
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.scenario import is_open
from adjudge.core.battle.record.entries import Entry
from adjudge.core.battle.record.patches import set_by
from adjudge.core.battle.record.recorded_play import Event, Harm
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.reading.words import match, spoken
from adjudge.core.rules.lines import percent

Data = dict[str, Any]
_TURNING_POINTS = 6
_MISSES = ("miss", "fumble")
_NOTABLE = Fraction(1, 8)


class _Roll(NamedTuple):
    """A ruling that was rolled, and the lines that followed it in its entry."""

    event: Event
    ruling: Data
    after: Sequence[Event]

    @property
    def outcome(self) -> str:
        return str(self.ruling["result"]["outcome"])

    @property
    def chance(self) -> Fraction | None:
        """Of the outcome that it had, unless its odds are concealed."""
        odds = self.ruling["odds"].get(self.outcome)
        return None if odds is None else Fraction(odds)

    @property
    def results(self) -> list[str]:
        """What was then told of the piece that it befell."""
        concerned = self.event.target or self.event.piece, self.event.round
        return [each.text for each in self.after if (each.piece, each.round) == concerned and not each.ruling]


class _Fall(NamedTuple):
    """When a piece went out of the fight, by which roll and by whose hand, as far as the seat was told."""

    round: int | None
    roll: _Roll | None = None
    by: str | None = None


def story_of(battle: RecordedBattle, seat: str) -> Data:
    view, game = battle.view(seat, offers=False), battle.engine.game
    rolls: list[_Roll] = []
    harms: list[Harm] = []
    falls: dict[str, _Fall] = {}
    out: set[str] = set()
    players: dict[str | None, dict[str, None]] = defaultdict(dict)
    for entry in battle.history.standing:
        told = battle.history.told(entry, seat)
        rolls += (rolled := list(_rolls(told)))
        harms += (dealt := [each for each in entry.harms if is_open(each.seen_by, seat)])
        for event in (each for each in told if each.player):
            players[event.piece][event.player or ""] = None
        for key, fate in _fates(entry):
            if fate and key not in out:
                falls[key] = _fall(key, told, rolled, dealt)
            (out.add if fate else out.discard)(key)
    removed = {piece["id"]: (piece, fall) for piece, fall in _removed(battle, seat)}
    cast = {key: piece for key, (piece, _) in removed.items()} | {each["id"]: each for each in view["pieces"]}
    falls = {key: fall for key, (_, fall) in removed.items()} | {
        key: falls[key] for key in falls if key in out
    }
    lost = {key: falls.get(key, _Fall(None)) for key, piece in cast.items() if piece["out"]}
    lost = {key: fall for key, fall in lost.items() if not match(cast[key]["out"], game.safe_fates)}
    dealt_by = _damage_dealt(harms, seat, game)
    sides = [side["name"] for side in view["sides"]]
    return {
        "title": view["title"],
        "game": battle.setup.system.title,
        "seat": seat,
        "sides": sides,
        "rounds": view["round"],
        "outcome": view["outcome"],
        "pieces": [
            _part_played(piece, list(players[piece["id"]]), rolls, dealt_by.get(piece["id"]), lost, cast)
            for piece in sorted(cast.values(), key=lambda piece: sides.index(piece["side"]))
        ],
        "turning_points": _turning_points(rolls, [fall.roll for fall in lost.values() if fall.roll]),
        "losses": [
            {
                "name": cast[key]["name"],
                "side": cast[key]["side"],
                "fate": cast[key]["out"],
                "round": fall.round,
            }
            for key, fall in sorted(lost.items(), key=lambda each: each[1].round or 0)
        ],
        "view": view,
    }


def _rolls(told: Sequence[Event]) -> Iterator[_Roll]:
    for at, event in enumerate(told):
        if event.ruling and event.ruling.get("result"):
            # What follows another such roll at the same target is that roll's doing.
            rule, target = event.ruling["rule"], event.target
            later = told[at + 1 :]
            again = (n for n, each in enumerate(later) if target and each.target == target and each.ruling)
            end = next((n for n in again if (later[n].ruling or {}).get("rule") == rule), None)
            yield _Roll(event, event.ruling, later[:end])


def _fates(entry: Entry) -> Iterator[tuple[str, str | None]]:
    """Each piece's `out` that an entry sets."""
    pieces = set_by(entry.patch).get("pieces", {})
    return ((key, piece["out"]) for key, piece in pieces.items() if "out" in piece)


def _fall(key: str, told: Sequence[Event], rolled: Sequence[_Roll], harms: Sequence[Harm]) -> _Fall:
    """By the last attack on it that did not miss, or else by a roll of its own, such as a crash or a save.

    Whoever harmed it last felled it. A capture does no harm, and is the attacker's doing.
    """
    lines = [event for event in told if event.piece == key]
    round_ = lines[-1].round if lines else None
    concerned = [each for each in rolled if each.event.round == round_]
    attacks = [each for each in concerned if each.event.target == key and each.outcome not in _MISSES]
    own = [each for each in concerned if each.event.piece == key]
    authors = [each.piece for each in harms if each.target == key] or [each.event.piece for each in attacks]
    return _Fall(round_, next(reversed(attacks or own), None), next(reversed(authors), None))


def _damage_dealt(harms: Sequence[Harm], seat: str, game: AnyGame) -> dict[str, str]:
    """In words, by piece. What a concealed piece took is one of its figures."""
    plain = [harm for harm in harms if harm.damage and is_open(harm.plain_to, seat)]
    more = {harm.piece for harm in harms if not is_open(harm.plain_to, seat)}
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for harm in plain:
        totals[harm.piece or ""][harm.unit or game.usual_unit] += harm.damage
    names_units = any(harm.unit for harm in plain)

    def in_words(sums: Counter[str]) -> str:
        if names_units:
            return " and ".join(f"{total} {unit}" for unit, total in sorted(sums.items())) + " of damage"
        return f"{sums.total()} {game.damage_units[sums.total() > 1]}"

    return {key: f"dealt {'at least ' * (key in more)}{in_words(sums)}" for key, sums in totals.items()}


def _removed(battle: RecordedBattle, seat: str) -> Iterator[tuple[Data, _Fall]]:
    for entry, key, engine in removals(battle):
        if entry.events[0].open_to(seat):
            piece = engine.state.pieces[key]
            shown = {"id": key, "name": piece.name, "side": piece.side, "out": piece.out or REMOVED}
            yield shown, _Fall(entry.events[0].round)


def _part_played(
    piece: Data,
    players: list[str],
    rolls: Sequence[_Roll],
    dealt: str | None,
    lost: Mapping[str, _Fall],
    cast: Mapping[str, Data],
) -> Data:
    by_rule: dict[str, list[_Roll]] = defaultdict(list)
    for roll in (each for each in rolls if each.event.piece == piece["id"]):
        by_rule[roll.ruling["rule"].partition(".")[2]].append(roll)
    felled = [cast[key]["name"] for key, fall in lost.items() if fall.by == piece["id"] != key]
    attacks_first = sorted(by_rule, key=lambda rule: not all(each.event.target for each in by_rule[rule]))
    deeds = [_tally(rule, by_rule[rule]) for rule in attacks_first] + ([dealt] if dealt else [])
    return {
        "name": piece["name"],
        "side": piece["side"],
        "players": players,
        "deeds": deeds + [f"put {', '.join(felled)} out of the fight"] * bool(felled),
        "ended": piece["out"] or _state(piece),
    }


def _tally(rule: str, rolls: Sequence[_Roll]) -> str:
    """As in "5 attack rolls (3 miss, 2 hit)"."""
    outcomes = ", ".join(f"{n} {spoken(word)}" for word, n in Counter(r.outcome for r in rolls).most_common())
    return f"{len(rolls)} {spoken(rule)} roll{'s' * (len(rolls) > 1)} ({outcomes})"


def _state(piece: Data) -> str:
    gauges = [f"{each['label']} {each['value']} of {each['most']}" for each in piece["gauges"]]
    return ", ".join([*(gauges or [piece["health"]]), *(each["label"] for each in piece["conditions"])])


def _turning_points(rolls: Sequence[_Roll], decisive: Sequence[_Roll]) -> list[Data]:
    """The last fall and the least likely results, in order. Attacks count for more, and falls most."""

    def ordinariness(roll: _Roll) -> Fraction:
        chance = roll.chance or Fraction(1)
        if any(roll is each for each in decisive):
            return chance / 8
        return chance / (2 if roll.event.target else Fraction(1, 4)) / (2 if roll.results else 1)

    notable = [at for at, roll in enumerate(rolls) if ordinariness(roll) <= _NOTABLE]
    last_fall = max((at for at in notable if any(rolls[at] is each for each in decisive)), default=None)
    chosen = sorted(notable, key=lambda at: (at != last_fall, ordinariness(rolls[at])))[:_TURNING_POINTS]
    return [_turning_point(rolls[at]) for at in sorted(chosen)]


def _turning_point(roll: _Roll) -> Data:
    event, chance = roll.event, roll.chance
    return {
        "round": event.round,
        "text": " ".join([event.text, *roll.results[:3]]),
        "chance": None if chance is None else str(chance),
        "odds": "odds concealed" if chance is None else f"{percent(chance)} chance",
    }
