"""A Dask cluster as a place to fight battles."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from importlib.metadata import version
from time import monotonic
from typing import Any, NamedTuple

from adjudge.core.errors import BadInput
from adjudge.core.reading.words import quote
from adjudge.lab import limits

_LOOKS = 5  # for a worker, while one that has died may be starting again


class Cluster(NamedTuple):
    """A way to submit work, the cores that will do it, and a `check` to call while waiting for it."""

    submit: Callable[..., Future[Any]]
    cores: int
    check: Callable[[], None]


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    """Connect to a Dask scheduler. Leaving the block drops the work that is left."""
    with _connect(address) as client:
        from distributed import KilledWorker

        cores, executor = _check_workers(client), client.get_executor(pure=False)
        try:
            yield Cluster(executor.submit, cores, _Watch(client).check)
        except KilledWorker:
            raise ChildProcessError(
                "the cluster's workers die on these battles, perhaps for want of memory"
            ) from None
        except Exception as error:
            # Dask reports a lost scheduler in many ways, by which call happened to meet it.
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise ConnectionError(f"the Dask scheduler at {quote(address)} has stopped answering") from None
        finally:
            with suppress(Exception):
                executor.shutdown(wait=False)


class _Watch:
    """Notices when a cluster has no worker left, since Dask would wait for ever for one to come back."""

    def __init__(self, client: Any) -> None:
        self._client, self._looked, self._misses = client, monotonic(), 0

    def check(self) -> None:
        if monotonic() < self._looked + limits.CLUSTER_SECONDS / _LOOKS:
            return
        self._looked, self._misses = monotonic(), 0 if self._client.nthreads() else self._misses + 1
        if self._misses > _LOOKS:
            raise ChildProcessError("the cluster has no workers left: start one, and run this again")


def _connect(address: str) -> Any:
    if not address.strip():
        raise BadInput("needs the address of a Dask scheduler, such as tcp://HOST:8786", "cluster")
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("needs Dask: install Adjudge with its `cluster` extra", "cluster") from None
    try:
        return Client(address, timeout=limits.CLUSTER_SECONDS)  # type: ignore[no-untyped-call]
    except OSError:
        raise BadInput(f"no Dask scheduler answers at {quote(address)}", "cluster") from None
    except (ValueError, TypeError, RuntimeError):
        raise BadInput(f"{quote(address)} is not an address such as tcp://HOST:8786", "cluster") from None


def _check_workers(client: Any) -> int:
    """How many battles the cluster can fight at once. Another version might fight them differently."""
    ours, theirs = version("adjudge"), client.run(version, "adjudge", on_error="return")
    if not theirs:
        raise BadInput("has no workers", "cluster")
    if strangers := [worker for worker, found in theirs.items() if found != ours]:
        raise BadInput(f"needs Adjudge {ours} on every worker, and {strangers[0]} lacks it", "cluster")
    return sum(client.nthreads().values())
