"""Hiding, keeping watch and raising the alarm. The referee rolls all of these checks in secret."""

from math import dist

from adjudge.kit import Play
from adjudge.systems.eclipse.battle.field import Field
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.rules.notice import NOTICE, Checks, Hider, Notice, Observer


def keep_watch(field: Field, state: Skirmish, side: str, play: Play) -> None:
    """A side's keenest ear listens for each hidden foe that moved, and its keenest eye looks for them all."""
    watchers = state.standing(side)
    if not watchers:
        return
    foes = state.enemies(watchers[0])
    for foe in foes:
        if side not in foe.hidden_from:
            continue
        if foe.gait != "still":
            _listen(field, state, _keenest(field, watchers, foe, "listen"), foe, play)
        watcher = _keenest(field, watchers, foe, "spot")
        if _sees(field, state, watcher, foe, play):
            _find(state, watcher, foe, play)
    if any(side not in foe.hidden_from for foe in foes):
        raise_alarm(state, side, play)


def search(field: Field, state: Skirmish, figure: Figure, play: Play) -> None:
    hidden = [foe for foe in state.enemies(figure) if figure.side in foe.hidden_from]
    found = [foe for foe in hidden if _sees(field, state, figure, foe, play)]
    for foe in found:
        _find(state, figure, foe, play)
    if not found:
        play.tell("{} searches, and finds nobody.", figure)


def hide(field: Field, state: Skirmish, figure: Figure, play: Play) -> None:
    """One Hide check, against the keenest eye of each side that can see the figure."""
    state.secrets.pop(figure.id, None)
    figure.shots = 0
    figure.lose_aim()
    sides = dict.fromkeys(foe.side for foe in state.enemies(figure) if foe.side not in figure.hidden_from)
    watchers = [_keenest(field, state.standing(side), figure, "spot") for side in sides]
    fooled = [watcher.side for watcher in watchers if not _sees(field, state, watcher, figure, play)]
    play.tell("{} slips out of sight." if fooled else "{} tries to hide, but is still seen.", figure)
    if not fooled:
        return
    leave_clue(field, state, figure)
    figure.hidden_from = figure.hidden_from + fooled
    for other in state.pieces.values():
        if other.aiming_at == figure.id and other.side in fooled:
            other.lose_aim()


def break_out(state: Skirmish, figure: Figure, play: Play) -> None:
    """A figure that runs or strikes is hidden no longer."""
    if figure.hidden_from:
        _show(state, figure, [])
        play.tell("{} breaks from hiding.", figure)


def leave_clue(field: Field, state: Skirmish, figure: Figure) -> None:
    """Mark the middle of the square of the map that the figure is in."""
    width, (x, y), (columns, rows) = field.numbers.noticing.clue, figure.at, field.scenario.size
    middle = x - x % width + width // 2, y - y % width + width // 2
    state.clues[figure.side] = min(middle[0], columns - 1), min(middle[1], rows - 1)


def raise_alarm(state: Skirmish, side: str, play: Play) -> None:
    unwary = [figure for figure in state.standing(side) if not figure.alert]
    for figure in unwary:
        figure.alert = True
    if unwary:
        play.tell("{} raises the alarm.", side)


def _keenest(field: Field, watchers: list[Figure], foe: Figure, skill: str) -> Figure:
    feet = field.numbers.noticing.feet_per_point
    return max(watchers, key=lambda each: getattr(each, skill) * feet - dist(each.at, foe.at))


def _listen(field: Field, state: Skirmish, watcher: Figure, foe: Figure, play: Play) -> None:
    notice = Notice(
        observer=Observer(skill=watcher.listen),
        hider=Hider(skill=foe.sneak),
        distance=field.range(watcher, foe),
    )
    checks = _roll(field, notice, play, "{} listens for {}", watcher, foe)
    if checks and checks.outcome == "noticed":
        leave_clue(field, state, foe)
        play.tell("{} hears someone sneaking about.", watcher)
        raise_alarm(state, watcher.side, play)


def _sees(field: Field, state: Skirmish, watcher: Figure, foe: Figure, play: Play) -> bool:
    exposed = not (foe.perch or field.covers(foe.at))
    notice = Notice(
        observer=Observer(skill=watcher.spot),
        hider=Hider(skill=foe.hide, total=state.secrets.get(foe.id), shots=foe.shots, exposed=exposed),
        distance=field.range(watcher, foe),
    )
    checks = _roll(field, notice, play, "{} looks for {}", watcher, foe)
    if checks and checks.outcome == "unnoticed":
        state.secrets[foe.id] = checks.hider
    return checks is not None and checks.outcome == "noticed"


def _roll(field: Field, notice: Notice, play: Play, text: str, *figures: Figure) -> Checks | None:
    """A check that even a 20 could not win is not rolled."""
    ruling = NOTICE(notice, field.tables)
    return play.roll(ruling, text, *figures, secret=True) if ruling.chance() else None


def _find(state: Skirmish, watcher: Figure, foe: Figure, play: Play) -> None:
    _show(state, foe, [side for side in foe.hidden_from if side != watcher.side])
    play.tell("{} spots {}.", watcher, foe)


def _show(state: Skirmish, figure: Figure, still_hidden_from: list[str]) -> None:
    figure.hidden_from = still_hidden_from
    if not still_hidden_from:
        figure.shots = 0
        state.secrets.pop(figure.id, None)
        state.clues.pop(figure.side, None)
