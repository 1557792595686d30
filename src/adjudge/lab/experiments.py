"""A question that battles answer, fought a batch at a time by whatever workers there are."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from adjudge.core.errors import BadInput
from adjudge.lab import limits
from adjudge.lab.tally import Series
from adjudge.lab.workers.batches import Batch, Workers, hire

Progress = Callable[[int, int], None]
"""Told how many battles are done, and of how many. Whatever it raises stops the work."""


class Trial(Protocol):
    """It asks for battles in stages, and sees only whole stages, so its answer depends on its seed alone."""

    @property
    def total(self) -> int:
        """The battles that it expects to need, those already fought among them."""

    def stages(self) -> Iterator[Sequence[Series]]:
        """Each stage's series are fought up to their `asked` before the next stage is wanted."""


def check_battles(battles: int, times: int) -> None:
    """Refuse a number of battles that, taken so many `times`, is past the limit."""
    if not 1 <= battles * times <= limits.BATTLES:
        raise BadInput(f"must be from 1 to {limits.BATTLES // times:,}", "battles")


def steps(trial: Trial, workers: Workers) -> Generator[int, None, None]:
    """Each step adds one batch to the trial, and gives the number of battles fought so far."""
    done = 0
    for stage in trial.stages():
        for batch, tally in workers.run(_batches(stage, workers)):
            batch.series.tally = batch.series.tally.then(tally)
            done += len(batch.numbers)
            yield done
        if not workers.is_wanted():
            return


def _batches(stage: Sequence[Series], workers: Workers) -> Iterator[Batch]:
    whole = left = sum(series.asked - series.fought for series in stage)
    for series in stage:
        numbers = range(series.fought + 1, series.asked + 1)
        while numbers:
            taken = numbers[: workers.batch_size(whole, left)]
            yield Batch(series, taken)
            numbers, left = numbers[len(taken) :], left - len(taken)


def conduct(trial: Trial, jobs: int | None, cluster: str | None, progress: Progress | None = None) -> bool:
    """Fight a whole trial. False if Ctrl-C came first: the trial then holds the battles that are finished."""
    with suppress(KeyboardInterrupt), hire(jobs, cluster) as workers:
        for done in steps(trial, workers):
            if progress:
                progress(done, trial.total)
        return True
    return False
