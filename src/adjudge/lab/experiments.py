"""A question that battles answer, fought a batch at a time by whatever workers there are."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from adjudge.core.errors import BadInput
from adjudge.lab import limits
from adjudge.lab.tally import Series
from adjudge.lab.workers.batches import Batch, Workers, start_workers

Progress = Callable[[int, int], None]
"""Told how many battles are done, and of how many. Whatever it raises stops the work."""


class Experiment(Protocol):
    """A question that battles answer, such as a simulation or a tuning.

    It asks for battles in stages, and sees only whole stages, so its answer depends on its seed alone.
    """

    @property
    def total(self) -> int:
        """The battles that it expects to need, those already fought among them."""

    def stages(self) -> Iterator[Sequence[Series]]:
        """Each stage's series are fought up to their `asked` before the next stage is wanted."""


def check_battles(battles: int, times: int) -> None:
    """Refuse a number of battles that, taken so many `times`, is past the limit."""
    if not 1 <= battles * times <= limits.BATTLES:
        raise BadInput(f"must be from 1 to {limits.BATTLES // times:,}", "battles")


def steps(experiment: Experiment, workers: Workers) -> Generator[int | None, None, None]:
    """Fight an experiment one batch at a time, yielding the number of battles fought so far.

    The same number comes again as each later stage begins. None is a pause in the middle of a batch.
    """
    done = 0
    for stage in experiment.stages():
        if done:
            yield done
        for fought in workers.run(_batches(stage, workers)):
            if fought is None:
                yield None
                continue
            batch, tally = fought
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


def run_experiment(
    experiment: Experiment, jobs: int | None, cluster: str | None, progress: Progress | None = None
) -> bool:
    """Fight a whole experiment. Return False if Ctrl-C came first; it then holds the battles that are
    finished.
    """
    with suppress(KeyboardInterrupt), start_workers(jobs, cluster) as workers:
        for done in steps(experiment, workers):
            if progress and done is not None:
                progress(done, experiment.total)
        return True
    return False
