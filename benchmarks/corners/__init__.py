"""The corners: what each feature costs at a usual size, and at ten times that."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial

from benchmarks.browsing import hosted_site
from benchmarks.corners import designing, fighting, keeping
from benchmarks.corners.stage import Corner, Cost
from benchmarks.corners.tables import Table, TableCorner, on_a_server, on_the_site
from benchmarks.measuring import Row, against, duration

CORNERS = [*fighting.CORNERS, *keeping.CORNERS, *designing.CORNERS]
TABLE_CORNERS = [*fighting.TABLE_CORNERS, *keeping.TABLE_CORNERS, *designing.TABLE_CORNERS]


def corners(quick: bool) -> Iterator[Row]:
    """The corners.

    Each piece of work is done at a usual size and at ten times that, in turns, three times over. The figures
    are the least CPU time, with the client's where there is a server, and the bytes of its answers. All that
    is asked through HTTP is then asked of the static site in Chromium, for one turn and by the clock. The
    target is the most that the ratio should be: about 10 where the job itself grows tenfold.
    """
    for corner in (*CORNERS, *(_at(each, "through HTTP", on_a_server) for each in TABLE_CORNERS)):
        yield _row(corner, quick, 1 if quick else 3)
    with hosted_site() as site:
        for each in TABLE_CORNERS[: 1 if quick else None]:
            yield _row(_at(each, "on the site", partial(on_the_site, site)), quick, 1)


def _at(corner: TableCorner, where: str, opened: Callable[[], AbstractContextManager[Table]]) -> Corner:
    def cost(size: int) -> Cost:
        with opened() as table:
            return corner.cost(table, size)

    return Corner(f"{corner.work}, {where}", corner.things, corner.usual, cost, corner.most)


def _row(corner: Corner, quick: bool, turns: int) -> Row:
    sizes = corner.usual, corner.usual * (2 if quick else 10)
    costs = [[corner.cost(size) for size in sizes] for _ in range(turns)]
    small, large = (min(each) for each in zip(*costs, strict=True))
    ratio = large.seconds / small.seconds
    return {
        "Work": corner.work,
        "Sizes": f"{sizes[0]:,} and {sizes[1]:,} {corner.things}",
        "Time": f"{duration(small.seconds)} and {duration(large.seconds)}",
        "Sent": f"{small.size / 1e3:,.0f} and {large.size / 1e3:,.0f} kB" if large.size else "",
        "Ratio": f"{ratio:.1f}",
    } | against(f"{corner.most:g}", ratio <= corner.most)
