"""Where battles are fought: in this process, on this machine's cores, or on a Dask cluster."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.lab import limits
from adjudge.lab.tally import Series, Tally, fight, fighting

Submit = Callable[..., Future[Tally]]

# Dask costs more for each task than a process here does, so its batches are larger.
LOCAL_BATCH, CLUSTER_BATCH = 50, 250
_AHEAD = 16  # batches for each core, so that one slow batch keeps no other core waiting
_SETUPS_KEPT = 16
_PATIENCE_SECONDS = 0.1


class Batch(NamedTuple):
    series: Series
    numbers: range


class Workers(NamedTuple):
    """Whoever fights the battles: this process, a pool or a cluster.

    With no `submit`, each batch is fought in this process, when its result is asked for. With `pauses`
    as well, the work pauses within each battle, so that a lone thread can see to other things.

    They give up as soon as the work no longer `is_wanted`. `check` raises if it can never be done.
    """

    submit: Submit | None = None
    cores: int = 1
    largest_batch: int = LOCAL_BATCH
    is_wanted: Callable[[], bool] = lambda: True
    check: Callable[[], None] = lambda: None
    pauses: bool = False

    def batch_size(self, whole: int, left: int) -> int:
        """Small enough that progress shows, and smaller towards the end, so that all finish together."""
        return max(1, min(self.largest_batch, whole // (self.cores * 20), left // (self.cores * 3)))

    def run(self, batches: Iterable[Batch]) -> Iterator[tuple[Batch, Tally] | None]:
        """Each batch with its tally, in order: a run that is cut short does not favour quick battles.

        None is a pause.
        """
        batches = takewhile(lambda _: self.is_wanted(), batches)
        if self.submit is None:
            for batch in batches:
                series = batch.series
                asked = series.setup, series.seed, batch.numbers, series.bots
                yield batch, (yield from fighting(*asked)) if self.pauses else fight(*asked)
            return
        try:
            for batch, future in self._sent_ahead(self.submit, batches):
                while self.is_wanted() and not wait([future], _PATIENCE_SECONDS).done:
                    self.check()
                if not self.is_wanted():
                    return
                yield batch, future.result()
        except BrokenExecutor:
            raise ChildProcessError(
                "a worker was killed, perhaps for want of memory: try fewer jobs"
            ) from None

    def _sent_ahead(self, submit: Submit, batches: Iterable[Batch]) -> Iterator[tuple[Batch, Future[Tally]]]:
        sent = deque[tuple[Batch, Future[Tally]]]()
        for batch in batches:
            series = batch.series
            sent.append(
                (batch, submit(_fight, _packed(series.setup), series.seed, batch.numbers, series.bots))
            )
            if len(sent) > self.cores * _AHEAD:
                yield sent.popleft()
        yield from sent


@lru_cache(_SETUPS_KEPT)
def _packed(setup: Setup) -> bytes:
    return pickle.dumps(setup.save())


@lru_cache(_SETUPS_KEPT)
def _unpacked(setup: bytes) -> Setup:
    """A worker keeps its game from batch to batch, and with it the game's caches."""
    return Setup.restore(pickle.loads(setup))


def _fight(setup: bytes, seed: int, numbers: range, bots: Mapping[str, str]) -> Tally:
    return fight(_unpacked(setup), seed, numbers, bots)


@contextmanager
def start_workers(jobs: int | None, cluster: str | None) -> Iterator[Workers]:
    """Start `jobs` processes, or one for each core, or connect to the scheduler at `cluster`."""
    if jobs is not None and cluster is not None:
        raise BadInput("does not go with a cluster, which has its own workers", "jobs")
    if jobs is not None and not 1 <= jobs <= limits.JOBS:
        raise BadInput(f"must be from 1 to {limits.JOBS}", "jobs")
    if cluster is not None:
        from adjudge.lab.workers.cluster import connected

        with connected(cluster) as (submit, cores, check):
            yield Workers(submit, cores, CLUSTER_BATCH, check=check)
    elif (cores := jobs or cores_here()) > 1:
        from adjudge.lab.workers.processes import pool

        with pool(cores) as submit:
            yield Workers(submit, cores)
    else:
        yield Workers()


def cores_here() -> int:
    """Count the cores that we may use, which in a container are fewer than the machine has."""
    from loky import cpu_count

    return int(cpu_count())
