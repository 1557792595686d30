"""Hiding, keeping watch and raising the alarm. The referee rolls these checks in secret."""

from collections.abc import Callable
from dataclasses import fields
from math import dist, inf
from operator import attrgetter

from adjudge.kit import Modifier, Play, Ruling
from adjudge.systems.eclipse.battle.board import REMEMBERED, Board
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.rules.notice import NOTICE, Checks, Hider, Notice, Observer

AUTHORS_HIDE = 32  # the check that the archer of his scene has rolled
_ALL_BUT_DISTANCE = attrgetter(
    *(f"observer.{each.name}" for each in fields(Observer)),
    *(f"hider.{each.name}" for each in fields(Hider)),
    *(each.name for each in fields(Notice) if each.name not in ("observer", "hider", "distance")),
)


def listening(
    board: Board, watcher: Figure, foe: Figure, modifiers: tuple[Modifier, ...] = ()
) -> Ruling[Checks]:
    notice = Notice(
        observer=Observer(skill=watcher.listen),
        hider=Hider(skill=foe.sneak),
        distance=board.range(watcher, foe),
        rain=board.scenario.rain,
        modifiers=modifiers,
    )
    return _ruling(board, notice).citing(
        {"observer.skill": (watcher, "listen"), "hider.skill": (foe, "sneak")}
    )


def looking(
    board: Board,
    state: Skirmish,
    watcher: Figure,
    foe: Figure,
    modifiers: tuple[Modifier, ...] = (),
    *,
    searching: bool = False,
) -> Ruling[Checks]:
    hider = Hider(
        skill=foe.hide,
        total=state.secrets.get(foe.id),
        shots=foe.shots,
        exposed=board.exposes(foe),
        camouflaged=foe.camouflaged,
    )
    close_by = searching and dist(watcher.at, foe.at) <= board.numbers.noticing.search_radius
    notice = Notice(
        observer=Observer(skill=watcher.spot, searching=close_by),
        hider=hider,
        distance=board.range(watcher, foe),
        rain=board.scenario.rain,
        light=board.scenario.light,
        modifiers=modifiers,
    )
    sources = {
        "observer.skill": (watcher, "spot"),
        "hider.skill": (foe, "hide"),
        "hider.total": _source_of(hider.total, foe),
    }
    return _ruling(board, notice).citing(sources)


def _source_of(total: int | None, foe: Figure) -> tuple[Figure, str] | str:
    """Whose a standing Hide total is. Of those in our scenarios, one is the author's."""
    if foe.came_from:
        return foe, "hide"
    return (
        "published"
        if total == AUTHORS_HIDE and foe.figures_from.get("hidecheck") == "house"
        else (foe, "hide_check")
    )


def _ruling(board: Board, notice: Notice) -> Ruling[Checks]:
    noticing = board.numbers.noticing
    far = notice.distance > noticing.close and notice.distance // noticing.feet_per_point
    return NOTICE(notice, board.tables, alike=(_ALL_BUT_DISTANCE(notice), far))


def keenness(board: Board, foe: Figure, skill: str) -> Callable[[Figure], float]:
    """Rank a watcher by its chance to notice a foe with `spot` or `listen`."""
    close, feet, at = board.numbers.noticing.close, board.numbers.noticing.feet_per_point, foe.at

    surely_close = close - board.summit - foe.perch - 1
    screened = skill == "spot" and board.barriers

    def of(watcher: Figure) -> float:
        bonus: float = getattr(watcher, skill) * feet
        far = dist(watcher.at, at)
        if screened and board.barrier(watcher.at, at):
            return -inf
        is_close = far < surely_close - watcher.perch or (far <= close and board.range(watcher, foe) <= close)
        return bonus if is_close else bonus - far

    return of


def _keenest(board: Board, watchers: list[Figure], foe: Figure, skill: str) -> Figure:
    return max(watchers, key=keenness(board, foe, skill)) if watchers[1:] else watchers[0]


def keep_watch(board: Board, state: Skirmish, side: str, play: Play) -> None:
    """A side's keenest ear listens for each hidden foe that moved, and its keenest eye looks for them all."""
    watchers = state.standing(side)
    if not watchers:
        return
    foes = state.enemies(watchers[0])
    for foe in foes:
        if side not in foe.hidden_from:
            continue
        if foe.gait != "still":
            listener = _keenest(board, watchers, foe, "listen")
            checks = _roll(listening(board, listener, foe), play, "{} listens for {}", listener, foe)
            if checks and checks.outcome == "noticed":
                hear(board, state, listener, foe, play)
        watcher = _keenest(board, watchers, foe, "spot")
        if sees(board, state, watcher, foe, play):
            find(state, watcher, foe, play)
    if all(watcher.alert for watcher in watchers):
        return
    in_view = [foe for foe in foes if side not in foe.hidden_from]
    if any(not board.barrier(watcher.at, foe.at) for foe in in_view for watcher in watchers):
        if board.barriers:
            play.clue()  # it may be a hidden watcher that has a clear view
        raise_alarm(state, side, play)


def hide(board: Board, state: Skirmish, figure: Figure, play: Play) -> None:
    """A new Hide check, against the keenest eye of each side that can see the figure."""
    play.could_find()
    state.secrets.pop(figure.id, None)
    figure.lose_aim()
    sides = dict.fromkeys(foe.side for foe in state.enemies(figure) if foe.side not in figure.hidden_from)
    absent = [
        side.name
        for side in board.scenario.sides
        if side.name not in (figure.side, *figure.hidden_from) and not state.standing(side.name)
    ]
    if not (sides or absent):
        return
    figure.shots = 0
    watchers = [_keenest(board, state.standing(side), figure, "spot") for side in sides]
    fooled = [watcher.side for watcher in watchers if not sees(board, state, watcher, figure, play)]
    if fooled or not watchers:
        fooled += absent  # whoever arrives for them has not seen it go
    play.clue()  # everybody learns how the secret checks came out
    play.tell("{} slips out of sight." if fooled else "{} tries to hide, but is still seen.", figure)
    if fooled:
        if not figure.hidden_from:  # every side reads a clue, even one that had not seen the figure
            leave_clue(board, state, figure)
        figure.hidden_from = figure.hidden_from + fooled
        shake_off(state, figure)


def shake_off(state: Skirmish, figure: Figure) -> None:
    """Those who cannot see a figure lose their aim at it."""
    for other in state.pieces.values():
        if other.aiming_at == figure.id and other.side in figure.hidden_from:
            other.lose_aim()


def break_out(state: Skirmish, figure: Figure, play: Play) -> None:
    """A figure that runs or strikes is hidden no longer."""
    if figure.hidden_from:
        show(state, figure)
        play.tell("{} breaks from hiding.", figure)


def leave_clue(board: Board, state: Skirmish, figure: Figure) -> None:
    """Mark the middle of the square of the map that the figure is in."""
    width, (x, y), (columns, rows) = board.numbers.noticing.clue, figure.at, board.scenario.size
    middle = x - x % width + width // 2, y - y % width + width // 2
    state.clues[figure.side] = min(middle[0], columns - 1), min(middle[1], rows - 1)


def raise_alarm(state: Skirmish, side: str, play: Play) -> None:
    unwary = [figure for figure in state.standing(side) if not figure.alert]
    for figure in unwary:
        figure.alert = True
    if any(not figure.hidden_from for figure in unwary):
        play.tell("{} raises the alarm.", side)
    elif unwary:
        play.tell("{} is on the alert.", unwary[0])


def sees(
    board: Board, state: Skirmish, watcher: Figure, foe: Figure, play: Play, *, searching: bool = False
) -> bool:
    if board.barrier(watcher.at, foe.at):
        return False
    # Round after round, the same watcher has no hope against the same standing check.
    standing = state.secrets.get(foe.id), foe.hide, foe.shots, foe.camouflaged, foe.perch, foe.at
    attempt = watcher.spot, watcher.at, watcher.perch, searching, standing
    if attempt in board.hopeless:
        return False
    ruling = looking(board, state, watcher, foe, searching=searching)
    checks = _roll(ruling, play, "{} looks for {}", watcher, foe)
    if checks is None and len(board.hopeless) < REMEMBERED:
        board.hopeless.add(attempt)
    if checks and checks.outcome == "unnoticed":
        state.secrets[foe.id] = checks.hider
    return checks is not None and checks.outcome == "noticed"


def hear(board: Board, state: Skirmish, watcher: Figure, foe: Figure, play: Play) -> None:
    play.clue()
    leave_clue(board, state, foe)
    play.tell("{} hears someone sneaking about.", watcher)
    raise_alarm(state, watcher.side, play)


def find(state: Skirmish, watcher: Figure, foe: Figure, play: Play) -> None:
    """Have a side spot a figure. A figure knows when it has been spotted, though not always by whom."""
    play.clue()
    foe.hidden_from = [side for side in foe.hidden_from if side != watcher.side]
    if not foe.hidden_from:
        forget(state, foe)
    play.tell("{} spots {}.", watcher, foe)
    if foe.side in watcher.hidden_from:
        play.tell("{} senses that somebody is watching.", foe)


def show(state: Skirmish, figure: Figure) -> None:
    if figure.hidden_from:
        figure.hidden_from = []
        forget(state, figure)


def forget(state: Skirmish, figure: Figure) -> None:
    """Drop what was kept about a figure while it was hidden."""
    figure.shots = 0
    state.secrets.pop(figure.id, None)
    state.clues.pop(figure.side, None)


def _roll(ruling: Ruling[Checks], play: Play, text: str, *figures: Figure) -> Checks | None:
    """A check that even a 20 could not win is not rolled."""
    return play.roll(ruling, text, *figures, secret=True) if ruling.chance("noticed") else None
