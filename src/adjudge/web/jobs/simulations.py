"""Jobs that run in the background, one at a time: on worker processes, or a little at a time in this one."""

from collections.abc import Iterator
from threading import Lock, Thread
from time import monotonic, sleep

from adjudge.lab.workers.batches import Workers, cores_here, start_workers
from adjudge.web.errors import Missing
from adjudge.web.jobs.job import Job

KEPT = 10
_GLANCE_SECONDS = 0.05


class Simulations:
    """Runs one job at a time.

    On a server, a thread hands each job's battles to workers, which end with the job.
    """

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._starting, self._working = Lock(), Lock()

    def start(self, job: Job) -> Job:
        with self._starting:
            self._stop_all()
            self._jobs = [*self._jobs, job][-KEPT:]
        self._begin(job)
        return job

    def find(self, key: str, wait: float = 0) -> Job:
        """The job once it has ended, or after `wait` seconds."""
        job, deadline = next((each for each in self._jobs if each.id == key), None), monotonic() + wait
        if job is None:
            raise Missing("There is no such simulation. Run it again.")
        job.renew()
        while job.state == "running" and monotonic() < deadline:
            self._pass_time()
            job.renew()
        return job

    def close(self) -> None:
        """Wait until the workers have gone."""
        self._stop_all()
        if self._working.acquire(timeout=15):
            self._working.release()

    def _stop_all(self) -> None:
        for job in self._jobs:
            job.stop()

    def _begin(self, job: Job) -> None:
        Thread(target=self._run, args=[job], name="simulation", daemon=True).start()

    def _pass_time(self) -> None:
        sleep(_GLANCE_SECONDS)

    def _run(self, job: Job) -> None:
        try:
            # With one worker the battles would be fought in this process, and slow the tables down.
            with self._working, start_workers(max(2, cores_here() - 1), None) as workers:
                for _ in job.steps(workers):
                    pass
        except Exception as error:
            job.fail(error)


class SteppedSimulations(Simulations):
    """With no thread and no process, battles are fought only while a request waits for their job."""

    _steps: Iterator[None] = iter(())

    def _begin(self, job: Job) -> None:
        self._steps = job.steps(Workers(largest_batch=1, pauses=True))

    def _pass_time(self) -> None:
        next(self._steps, None)
