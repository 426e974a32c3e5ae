"""Games played on a Dask cluster, through joblib's back end for it."""

import contextlib
import pickle
import queue
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any

from joblib import Parallel, delayed

from simkit.registry.games import LoadedGame
from simkit.schema.errors import BadInput, WorkFailed

from .executor import Jobs, Progress, Result
from .worker import mismatch, pack, play_remotely, versions

CONNECT_SECONDS = 10
IDLE_SECONDS = 30
"""A run stops when the cluster has played nothing, or not answered, for this long."""

_POLL_SECONDS = 0.5


class Cluster:
    """An `Executor`. It is watched from a thread, since calls to a lost scheduler hang."""

    def __init__(self, address: str, compiled: bool) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BadInput(
                "--scheduler needs the cluster extra. In simkit's folder: pip install '.[cluster]'"
            ) from None
        self.address, self._compiled, self._busy_at = address, compiled, time.monotonic()
        try:
            self.client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise WorkFailed(
                f"No Dask scheduler answered at {address} within {CONNECT_SECONDS} s."
            ) from None
        except (ValueError, TypeError, RuntimeError) as error:
            raise BadInput(f"--scheduler {address}: {error}. Give tcp://HOST:PORT.") from None
        self._closed = threading.Event()
        self._threads = sum(self.client.nthreads().values())
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def size(self) -> int:
        return max(self._threads, 1)

    @property
    def cores(self) -> int:
        return self.size

    def prepare(self, loaded: LoadedGame) -> None:
        """A worker that joins later is checked with its first chunk."""
        game = loaded.name
        names = self.client.run(lambda dask_worker: str(dask_worker.name), on_error="ignore")
        for address, theirs in self.client.run(versions, game, on_error="return").items():
            known = theirs if isinstance(theirs, dict) else {}
            if fault := mismatch(names.get(address, address), known, versions(game)):
                raise BadInput(fault)

    def play(
        self, jobs: Jobs[Result], progress: Progress, meanwhile: Callable[[], None] | None = None
    ) -> Iterator[Result]:
        results: queue.Queue[bytes | BaseException | None] = queue.Queue(2 * self.size)
        threading.Thread(target=self._send, args=(jobs, results), daemon=True).start()
        with ThreadPoolExecutor(1) as aside:
            beside = aside.submit(meanwhile or (lambda: None))
            for result, games in self._received(results, progress):
                progress.on_games(games)
                yield result
            beside.result()

    def _send(self, jobs: Jobs[Any], results: "queue.Queue[Any]") -> None:
        parcel = lru_cache(2)(partial(pack, compiled=self._compiled))
        try:
            workers = Parallel(
                2 * self.size,
                backend=_backend(self.client),
                return_as="generator_unordered",
                pre_dispatch="n_jobs",  # Each worker has its next job waiting.
                batch_size=1,
            )
            calls = (delayed(play_remotely)(*parcel(spec), pickle.dumps(job)) for spec, job in jobs)
            for result in workers(calls):
                results.put(result)
            results.put(None)
        except BaseException as error:
            results.put(error)

    def _received(self, results: "queue.Queue[Any]", progress: Progress) -> Iterator[Any]:
        self._busy_at = time.monotonic()
        while not progress.stopped():
            try:
                result = results.get(timeout=0.1)
            except queue.Empty:
                if time.monotonic() - self._busy_at > IDLE_SECONDS:
                    raise WorkFailed(
                        f"No worker of {self.address} has played for {IDLE_SECONDS} s."
                    ) from None
                continue
            if result is None:
                return
            done = pickle.loads(result) if isinstance(result, bytes) else result
            if isinstance(done, BaseException):
                raise done if isinstance(done, WorkFailed) else WorkFailed(f"Dask: {done!r}")
            self._busy_at = time.monotonic()
            yield done

    def close(self) -> None:
        self._closed.set()
        with contextlib.suppress(Exception):
            self.client.close(timeout=0.5)

    def _watch(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            with contextlib.suppress(Exception):
                self._threads = sum(self.client.nthreads().values())
                if any(self.client.processing().values()):
                    self._busy_at = time.monotonic()


def _backend(client: Any) -> Any:
    from joblib._dask import DaskDistributedBackend

    class Remote(DaskDistributedBackend):  # type: ignore[misc]
        def effective_n_jobs(self, n_jobs: int) -> int:
            """With one worker thread, joblib would otherwise play every chunk on this machine."""
            return n_jobs

    return Remote(client=client)
