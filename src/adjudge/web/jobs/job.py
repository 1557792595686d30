"""An experiment as the routes show it. A job has no thread of its own: whoever holds it moves it on."""

import logging
from collections.abc import Callable, Generator
from time import monotonic
from typing import Any, Literal, Protocol

from adjudge.hosting.seats import fresh_id
from adjudge.lab.experiments import Experiment, steps
from adjudge.lab.workers.batches import Workers

_REPORT_SECONDS = 1.0


class Reported(Experiment, Protocol):
    def to_dict(self) -> dict[str, Any] | None:
        """The answer from the battles so far, if they give one."""


class Job:
    """An experiment that runs in the background, with its progress and its result.

    With a `lease`, it stops once nobody has asked after it for so many seconds.

    An `early` job shows its answer so far while it runs, and keeps that if it is stopped.
    """

    def __init__(
        self,
        experiment: Reported,
        *,
        lease: float | None = None,
        early: bool = False,
        draw: Callable[[], str] | None = None,
    ) -> None:
        self.id, self._experiment, self._lease, self._early, self._draw = (
            fresh_id(),
            experiment,
            lease,
            early,
            draw,
        )
        self.state: Literal["running", "finished", "stopped", "failed"] = "running"
        self.done, self.total, self.message = 0, experiment.total, ""
        self.result: dict[str, Any] | None = None
        self.chart: str | None = None
        self._asked_at = self._reported_at = monotonic()

    def to_dict(self) -> dict[str, Any]:
        keys = ("id", "state", "done", "total", "result", "chart", "message")
        return {key: getattr(self, key) for key in keys}

    def renew(self) -> None:
        self._asked_at = monotonic()

    def stop(self) -> None:
        if self.state == "running":
            self.state = "stopped"

    def is_wanted(self) -> bool:
        if self._lease is not None and monotonic() > self._asked_at + self._lease:
            self.stop()
        return self.state == "running"

    def steps(self, workers: Workers) -> Generator[None, None, None]:
        """Each step is at most one batch of battles. They end when the job does, however it does."""
        try:
            for done in steps(self._experiment, workers._replace(is_wanted=self.is_wanted)):
                if done is None:
                    yield
                    continue
                # A stage's answer must not wait for the next stage's first battle, which may be a slow one.
                is_due = done == self.done or monotonic() > self._reported_at + _REPORT_SECONDS
                self.done, self.total = done, self._experiment.total
                if self._early and is_due:
                    self.result, self._reported_at = self._experiment.to_dict(), monotonic()
                yield
            if self.state == "running":
                self.result, self.total = self._experiment.to_dict(), self.done
                self.chart = self._draw() if self._draw else None
                self.state = "finished"
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        logging.getLogger(__name__).error("A simulation failed", exc_info=error)
        self.message, self.state = f"The simulation failed: {error}", "failed"
