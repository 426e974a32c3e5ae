"""Games played on a Dask cluster, through joblib's back end for it."""

import contextlib
import pickle
import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed

from simkit.engine.match import Match
from simkit.registry.games import LoadedGame
from simkit.schema.errors import BadInput, WorkFailed

from .chunks import Done, Task, play_chunk
from .executor import OnGames
from .match_spec import MatchSpec
from .practice import Job, Practice, Result, Stopped
from .worker import Parcel, identity, mismatch, play_remotely

CONNECT_SECONDS = 10
IDLE_SECONDS = 30
"""A run stops when the cluster has played nothing, or not answered, for this long."""

_POLL_SECONDS = 0.5


class Cluster:
    """A connection, watched from a thread of its own, since calls to a lost scheduler hang."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BadInput(
                "--scheduler needs the cluster extra. In simkit's folder: pip install '.[cluster]'"
            ) from None
        self.address, self.threads, self.busy_at = address, 0, time.monotonic()
        try:
            self.client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise WorkFailed(
                f"No Dask scheduler answered at {address} within {CONNECT_SECONDS} s."
            ) from None
        except (ValueError, TypeError, RuntimeError) as error:
            raise BadInput(f"--scheduler {address}: {error}. Give tcp://HOST:PORT.") from None
        self._closed = threading.Event()
        self.threads = sum(self.client.nthreads().values())
        threading.Thread(target=self._watch, daemon=True).start()

    def require_same(self, game: str) -> None:
        """A worker that joins later is checked with its first chunk."""
        names = self.client.run(lambda dask_worker: str(dask_worker.name), on_error="ignore")
        for address, theirs in self.client.run(identity, game, on_error="return").items():
            known = theirs if isinstance(theirs, dict) else {}
            if fault := mismatch(names.get(address, address), known, identity(game)):
                raise BadInput(fault)

    def close(self) -> None:
        self._closed.set()
        with contextlib.suppress(Exception):
            self.client.close(timeout=0.5)

    def _watch(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            with contextlib.suppress(Exception):
                self.threads = sum(self.client.nthreads().values())
                if any(self.client.processing().values()):
                    self.busy_at = time.monotonic()


@dataclass(frozen=True)
class ClusterGround:
    """A cluster, with the game that it is to play."""

    cluster: Cluster
    loaded: LoadedGame
    compiled: bool

    @property
    def size(self) -> int:
        return max(self.cluster.threads, 1)

    def play(
        self,
        practice: Practice,
        jobs: Sequence[Job[Result]],
        stopped: Stopped,
        meanwhile: Callable[[], None],
    ) -> list[Result]:
        parcel = self.parcel(practice)
        calls = ((parcel, partial(_numbered, *one)) for one in enumerate(jobs))
        with ThreadPoolExecutor(1) as aside:
            beside = aside.submit(meanwhile)
            results = dict(self.results(calls, stopped))
            beside.result()
        return [results[place] for place in sorted(results)]

    def parcel(self, practice: Practice) -> bytes:
        files = (bot.plug_in for bot in practice.order.bots if bot.plug_in)
        sources = {one.hash: Path(one.path).read_bytes() for one in files}
        package = type(self.loaded.package)(self.loaded.package.folder, self.loaded.package.sources)
        return pickle.dumps(Parcel(package, practice, sources, self.compiled))

    def results(self, calls: Iterable[tuple[bytes, Job[Any]]], stopped: Stopped) -> Iterator[Any]:
        """Each call is a parcel and a job. Results are given as they come."""
        cluster, size = self.cluster, self.size
        results: queue.Queue[bytes | BaseException | None] = queue.Queue(2 * size)
        threading.Thread(target=self._send, args=(calls, size, results), daemon=True).start()
        cluster.busy_at = time.monotonic()
        while not stopped():
            try:
                result = results.get(timeout=0.1)
            except queue.Empty:
                if time.monotonic() - cluster.busy_at > IDLE_SECONDS:
                    raise WorkFailed(
                        f"No worker of {cluster.address} has played for {IDLE_SECONDS} s."
                    ) from None
                continue
            if result is None:
                return
            done = pickle.loads(result) if isinstance(result, bytes) else result
            if isinstance(done, BaseException):
                raise done if isinstance(done, WorkFailed) else WorkFailed(f"Dask: {done!r}")
            cluster.busy_at = time.monotonic()
            yield done

    def _send(
        self, calls: Iterable[tuple[bytes, Job[Any]]], size: int, results: "queue.Queue[Any]"
    ) -> None:
        remotely = partial(delayed(play_remotely), self.loaded.name, identity(self.loaded.name))
        try:
            workers = Parallel(
                2 * size,
                backend=_backend(self.cluster.client),
                return_as="generator_unordered",
                pre_dispatch="n_jobs",  # Each worker has its next chunk waiting.
                batch_size=1,
            )
            for result in workers(remotely(parcel, pickle.dumps(job)) for parcel, job in calls):
                results.put(result)
            results.put(None)
        except BaseException as error:
            results.put(error)


@dataclass(frozen=True)
class ClusterCrew:
    ground: ClusterGround
    order_of: Callable[[int], MatchSpec]

    @property
    def size(self) -> int:
        return self.ground.size

    def play(self, tasks: Iterable[Task], on_games: OnGames, stopped: Stopped) -> Iterator[Done]:
        """It ends early if the cluster grows, so that the next pass can use the new workers."""
        size = self.size
        parcel = lru_cache(2)(lambda part: self.ground.parcel(Practice(self.order_of(part))))
        wanted = takewhile(lambda _task: self.size <= size, tasks)
        calls = ((parcel(task.part), partial(_chunk, task)) for task in wanted)
        for done in self.ground.results(calls, stopped):
            on_games(done.games)
            yield done


def _chunk(task: Task, match: Match, stopped: Stopped) -> Done:
    return play_chunk(task, match, lambda _games: None, stopped)


def _numbered(place: int, job: Job[Result], match: Match, stopped: Stopped) -> tuple[int, Result]:
    return place, job(match, stopped)


def _backend(client: Any) -> Any:
    from joblib._dask import DaskDistributedBackend

    class Remote(DaskDistributedBackend):  # type: ignore[misc]
        def effective_n_jobs(self, n_jobs: int) -> int:
            """With one worker thread, joblib would otherwise play every chunk on this machine."""
            return n_jobs

    return Remote(client=client)
