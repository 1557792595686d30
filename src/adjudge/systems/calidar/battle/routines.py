"""Which weapons a creature may still use in its turn: by its routines, its recharges and its uses."""

from collections.abc import Mapping, Sequence

from adjudge.kit import Play, spoken
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.terms import counted
from adjudge.systems.calidar.weapons import Mount

Routine = Mapping[str, int]
_AT_WORK = "at work"  # no weapon has this key, so no routine goes on from it


def called(key: str, mount: Mount) -> str:
    return mount.name or spoken(key)


def routines_of(piece: Craft) -> Sequence[Routine]:
    """List a creature's routines. A weapon that is in none is one by itself.

    A ship has none, and nor has a monster that is all in Calidar's figures: they may use every weapon.
    """
    if piece.kind == "skyship":
        return ()
    if (
        piece.hp is None
        and not piece.routines
        and all(each.long is not None for each in piece.weapons.values())
    ):
        return ()
    listed = {key for routine in piece.routines for key in routine}
    return [*piece.routines, *[{key: 1} for key in piece.weapons if key not in listed]]


def open_routines(piece: Craft) -> list[Routine]:
    """Those that hold every attack that it has made in this turn."""
    made = piece.made.items()
    return [each for each in routines_of(piece) if all(each.get(key, 0) >= times for key, times in made)]


def use_weapon(state: Fight, piece: Craft, key: str) -> None:
    """Count an attack, and mark each weapon that it leaves unready."""
    mount = piece.weapons[key]
    if mount.recharge:
        piece.drained[key] = state.round
    if mount.uses:
        piece.used[key] = piece.used.get(key, 0) + 1
    has_routines = bool(routines_of(piece))
    if has_routines:
        piece.made[key] = piece.made.get(key, 0) + 1
        left = {
            name for each in open_routines(piece) for name in each if each[name] > piece.made.get(name, 0)
        }
        hold(piece, [name for name in piece.weapons if name not in left])
    if mount.reload or not has_routines or is_spent(piece, key):
        piece.reloading[key] = 1 + mount.reload
    if piece.aboard:
        leave_weapon(state, piece)
    elif gunner := state.hero_at(piece, key):
        occupy(state, gunner)


def occupy(state: Fight, hero: Craft) -> None:
    """Spend a hero's turn on something other than their own weapons."""
    hero.made[_AT_WORK] = 1
    hold(hero, list(hero.weapons))
    leave_weapon(state, hero)


def leave_weapon(state: Fight, hero: Craft) -> None:
    """The weapon of a hero who is busy with something else does not fire in this round."""
    carrier = state.pieces[hero.aboard or ""]
    if hero.station and hero.station in carrier.weapons:
        hold(carrier, [hero.station])


def hold(piece: Craft, keys: Sequence[str]) -> None:
    """Keep weapons out of use for the rest of this round."""
    for key in keys:
        piece.reloading[key] = piece.reloading.get(key) or 1


def is_spent(piece: Craft, key: str) -> bool:
    """Say whether a weapon waits for a recharge, or has no uses left."""
    uses = key in piece.used and piece.weapons[key].uses
    return key in piece.drained or bool(uses and piece.used[key] >= uses)


def begin_round(piece: Craft) -> None:
    """Count a round off each weapon that is not ready."""
    piece.reloading = {key: rounds - 1 for key, rounds in piece.reloading.items() if rounds > 1}
    if piece.made or piece.drained or piece.used:
        piece.made = {}
        hold(piece, [key for key in piece.weapons if is_spent(piece, key)])


def recharge(state: Fight, piece: Craft, play: Play) -> bool:
    """Roll for one weapon that has not tried to recharge in this round, if there is one."""
    for key, last in piece.drained.items():
        mount = piece.weapons.get(key)
        if last >= state.round or not mount:
            continue
        play.between_steps(state)
        name, piece.drained[key] = called(key, mount), state.round
        face = play.dice("{} recharges {}", piece, name).die(6)
        if face < (mount.recharge or 0):
            play.tell("{} rolls {}, and has not got {} back.", piece, face, name, veiled="")
            return True
        del piece.drained[key]
        if piece.reloading.get(key) == 1 and not is_spent(piece, key):
            del piece.reloading[key]
        play.tell("{} rolls {}, and has {} back.", piece, face, name, veiled="")
        return True
    return False


def why_unready(piece: Craft, key: str) -> str | None:
    """Say what keeps a weapon from use, in words that follow "That weapon" or stand on a card."""
    rounds, mount = piece.reloading.get(key), piece.weapons[key]
    if not rounds:
        return None
    if mount.uses and piece.used.get(key, 0) >= mount.uses:
        return "used up"
    if key in piece.drained:
        return f"spent until it recharges on {mount.recharge}+"
    if _AT_WORK in piece.made:
        return "put by, since they have had their turn"
    if piece.made and rounds == 1:
        return "not in what is left of this turn's routine"
    return f"ready in {counted(rounds, 'round')}"
