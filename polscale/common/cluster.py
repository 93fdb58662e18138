"""Independent jobs on one corpus: in turn here, or side by side on a Dask cluster."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from threading import Lock
from typing import Any

from polscale.common.checks import flag
from polscale.common.errors import PolscaleError, needs_extra
from polscale.common.progress import stage

# A fit sets torch's number of threads for its whole process, so a worker runs one at a time.
_ONE_AT_A_TIME = Lock()


def run_all(
    work: Callable[[Any, Any], Any],
    corpus: Any,
    jobs: Sequence[Any],
    cluster: Any,
    verbose: object,
    title: str,
) -> list[Any]:
    """work(corpus, job) for each job, in order."""
    results = []
    with stage(flag("verbose", verbose), title, len(jobs)) as tick, ExitStack() as stack:
        if cluster is None:
            pending = (work(corpus, job) for job in jobs)
        else:
            client = _connect(cluster, stack)
            # A task, unlike scattered data, can be rebuilt if the workers that hold it die.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                shared = client.submit(_unpack, _Packed(corpus), pure=False)
            tasks = [client.submit(_alone, work, shared, job, pure=False) for job in jobs]
            stack.callback(client.cancel, [*tasks, shared])
            pending = (task.result() for task in tasks)
        for result in pending:
            results.append(result)
            tick()
    return results


class _Packed:
    """Hides the corpus from Dask's search of a task's arguments."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _unpack(packed: _Packed) -> Any:
    return packed.value


def _alone(work: Callable[[Any, Any], Any], corpus: Any, job: Any) -> Any:
    with _ONE_AT_A_TIME:
        return work(corpus, job)


def _connect(cluster: Any, stack: ExitStack) -> Any:
    with needs_extra("cluster"):
        from distributed import Client
    if isinstance(cluster, Client):
        return cluster
    try:
        return stack.enter_context(Client(cluster, timeout=10, set_as_default=False))
    except (OSError, TypeError, ValueError) as error:
        raise PolscaleError(
            f"Cannot reach the Dask cluster {cluster!r} ({error}). Give a distributed.Client, or "
            "the address of a running scheduler, such as 'tcp://localhost:8786'."
        ) from error
