"""A real `dask scheduler` and real `dask worker` processes, on 127.0.0.1."""

import json
import os
import subprocess
import sys
import time

from distributed import Client

from tests.support import ROOT

LOCAL = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")


class Dask:
    """Its processes work in a folder of their own, so they see none of a test's files."""

    def __init__(self, folder, stack):
        self._folder, self._stack, file = folder, stack, folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]
        self._client = stack.enter_context(Client(self.address, set_as_default=False))
        self.workers = []

    def add_worker(self, name, **environment):
        options = ("--nthreads", "1", "--no-nanny", "--name", name)
        self.workers.append(self._start("worker", self.address, *options, **environment))
        self._wait_for_workers()

    def allow_failures(self, count):
        self._client.run_on_scheduler(
            lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", count)
        )

    def kill_workers(self, count=None):
        for worker in self.workers[:count]:
            worker.kill()
            self.workers.remove(worker)
        self._wait_for_workers()

    def _wait_for_workers(self):
        while len(self._client.nthreads()) != len(self.workers):
            time.sleep(0.05)

    def _start(self, *arguments, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *map(str, arguments), *LOCAL],
            cwd=self._folder,
            env={**os.environ, "PYTHONPATH": str(ROOT), **environment},
            stderr=subprocess.DEVNULL,
        )
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process
