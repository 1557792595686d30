"""The corners: what each feature costs at a usual size, and at ten times that."""

from collections.abc import Iterator

from benchmarks.corners import fighting, keeping
from benchmarks.measuring import Row, against, duration

CORNERS = [*fighting.CORNERS, *keeping.CORNERS]


def corners(quick: bool) -> Iterator[Row]:
    """The corners.

    Each piece of work is done at a usual size and at ten times that, in turns, three times over. The figures
    are the least CPU time, with the client's where there is a server, and the bytes of its answers. The
    target is the most that the ratio should be: about 10 where the job itself grows tenfold.
    """
    for work, things, usual, cost, most in CORNERS:
        sizes = usual, usual * (2 if quick else 10)
        turns = [[cost(size) for size in sizes] for _ in range(1 if quick else 3)]
        small, large = (min(each) for each in zip(*turns, strict=True))
        ratio = large.seconds / small.seconds
        yield {
            "Work": work,
            "Sizes": f"{sizes[0]:,} and {sizes[1]:,} {things}",
            "Time": f"{duration(small.seconds)} and {duration(large.seconds)}",
            "Sent": f"{small.size / 1e3:,.0f} and {large.size / 1e3:,.0f} kB" if large.size else "",
            "Ratio": f"{ratio:.1f}",
        } | against(f"{most:g}", ratio <= most)
