"""How many of the small changes to a game's rules that change its play do its tests catch?

    python -m tools.mutate nefertiti [--games 1000] [--jobs 2]

A mutant changes play if it changes the outcome of a sample of compiled games. The game's own tests
then run against it in plain Python. Goldens and digests take no part, since they catch any change.
Results are kept in runs/mutants until the rules change, so a second run tries only those that were
missed. It needs a system that can fork.
"""

import argparse
import gc
import json
import mmap
import os
import pickle
import re
import select
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from _pytest.runner import runtestprotocol

from simkit.bots.catalog import RANDOM, bot_catalog
from simkit.data.rules import build_setting
from simkit.engine import compiling
from simkit.engine.driver_records import Status
from simkit.engine.match import Match
from simkit.engine.pool import GamePool
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from simkit.translator import ir
from simkit.verify.position import Position
from tests.support import MUTATED_GAME, ROOT, folder_of_tests, shipped

from .planting import SWITCH, Planter

_ROOM = 20_000
_BATCHES = 10
_PATIENCE = 10
"""Seconds of tests for one mutant, after which it counts as missed."""
_memory = mmap.mmap(-1, 4 + _ROOM, mmap.MAP_PRIVATE)  # So that each fork has its own.
_chosen, _asked = np.frombuffer(_memory, np.int32, 1), np.frombuffer(_memory, np.bool_, offset=4)


def asked_by(work, *arguments):
    """The mutants that would have made a difference to some work, and its result."""
    _asked[:] = False
    result = work(*arguments)
    return set(np.flatnonzero(_asked).tolist()), result


def forked(work, tasks, jobs, seconds=2 * _PATIENCE):
    """Each task and its result, from a process of its own. One that dies or hangs gives None."""
    running, tasks = {}, list(tasks)[::-1]
    while tasks or running:
        while tasks and len(running) < jobs:
            task, (reading, writing) = tasks.pop(), os.pipe()
            if not (child := os.fork()):
                signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
                try:
                    with os.fdopen(writing, "wb") as pipe:
                        pickle.dump(work(task), pipe)
                finally:
                    os._exit(0)
            os.close(writing)
            running[reading] = task, child
        for reading in select.select(running, [], [])[0]:
            with os.fdopen(reading, "rb") as pipe:
                sent, (task, child) = pipe.read(), running.pop(reading)
            os.waitpid(child, 0)
            yield task, pickle.loads(sent) if sent else None


def plant(folder, copy, barred):
    """Bars the mutants of each line that the language then refuses, as when one adds two lists."""
    shutil.copytree(folder, copy)
    switch = SWITCH.format(room=_ROOM, address=_chosen.ctypes.data)
    (copy / "planted.py").write_text(switch, encoding="utf-8")
    own = [*folder.glob("rules.py"), *folder.glob("rules/[!_]*.py")]
    while True:
        mutants = []
        for path in sorted(own or [folder / "__init__.py"]):
            name = path.relative_to(folder).as_posix()
            planted = Planter(name, mutants, barred).plant(path.read_text(encoding="utf-8"))
            (copy / name).write_text(planted, encoding="utf-8")
        try:
            assert load_game(copy).game.translation
            return mutants
        except BadInput as error:
            found = re.findall(r"planted\.\w+\((\d+)", "".join(str(error).splitlines()[:3]))
            found = found or _guarding(str(error))
            if not found:
                raise
            barred |= set(map(int, found))


def _guarding(mistake):
    """The mutants of the `if` just above a refused line, which let a None through to it."""
    place = re.search(r"^(.+), line (\d+):$", mistake, re.MULTILINE)
    above = place and Path(place[1]).read_text(encoding="utf-8").splitlines()[int(place[2]) - 2]
    return re.findall(r"planted\.\w+\((\d+)", above or "")


class Sample:
    """Random games at every count, and a hundredth as many by the trained bot."""

    def __init__(self, loaded, games):
        self._loaded, self._code = loaded, compiling.machine_code(loaded.package)
        self._bots = {"random": RANDOM}
        self._bots["trained"] = bot_catalog(loaded, loaded.dataset).define("trained")
        counts, self._batches, began = loaded.game.players, [], time.process_time()
        self._in_data, self._matches = asked_by(self._prepare)
        sizes = {"random": games // len(counts) // _BATCHES}
        sizes["trained"] = max(sizes["random"] // 100, 1)
        for batch in range(_BATCHES):
            for key in self._matches:
                size = sizes[key[1]]
                games = range(batch * size, (batch + 1) * size)
                self._batches.append((key, games, *asked_by(self._play, key, games)))
        self.asked = self._in_data.union(*(asked for _, _, asked, _ in self._batches))
        self.games, self.seconds = Counter(), time.process_time() - began
        for (_, bot), games, _, _ in self._batches:
            self.games[bot] += len(games)

    def _prepare(self):
        game, dataset = self._loaded.game, self._loaded.dataset
        settings = {count: build_setting(game, dataset, count) for count in game.players}
        return {
            (count, name): Match(setting, self._code, [bot] * count, 0)
            for name, bot in self._bots.items()
            for count, setting in settings.items()
        }

    def _play(self, key, games):
        pool = GamePool(self._matches[key], games)
        while pool.play_slice() != Status.FINISHED:
            pass
        return pool.outcomes.tobytes()

    def is_same(self, mutant):
        _chosen[0] = mutant
        if mutant in self._in_data:
            self._matches = self._prepare()
        return all(
            self._play(key, games) == outcomes
            for key, games, asked, outcomes in self._batches
            if mutant in asked or mutant in self._in_data
        )


class Trial:
    """A plug-in of pytest's, which runs the tests against each mutant in place of running them."""

    def __init__(self, name, mutants, known, jobs):
        self._name, self._mutants, self._known, self._jobs = name, mutants, known, jobs
        earlier = known["caught"].items()
        self._tests = {}
        self._catches = Counter((mutants[int(number)].function, one) for number, one in earlier)

    def pytest_runtestloop(self, session):
        self._warm_up()
        for test, result in forked(self._watch, session.items, self._jobs):
            asked, (has_passed, seconds) = result
            assert has_passed, f"{test.nodeid} fails with no mutant"
            self._tests[test] = asked, seconds
        wanted = [int(number) for number, catcher in self._known["caught"].items() if not catcher]
        for mutant, catcher in forked(self._catcher, wanted, self._jobs):
            self._known["caught"][str(mutant)] = "a crash" if catcher is None else catcher
            self._catches[self._mutants[mutant].function, catcher] += 1
        self._known["claims"] = dict(forked(self._can_break, self._claims(), self._jobs))
        return True

    def _warm_up(self):
        """Or every fork would do this again."""
        loaded = shipped(self._name)
        Position(loaded, max(loaded.game.players)).moves()
        translation = loaded.game.translation
        for function in ir.reachable(
            [*translation.program.entries.values(), translation.waits.main]
        ):
            translation.python.of(function)
        gc.freeze()

    def _watch(self, test):
        return asked_by(self._run, test)

    def _run(self, test):
        began = time.process_time()
        has_passed = not any(one.failed for one in runtestprotocol(test, log=False))
        return has_passed, time.process_time() - began

    def _catcher(self, mutant, rule=None):
        """The first test that fails, or "". Those that have caught its neighbours go first."""
        _chosen[0], function = mutant, self._mutants[mutant].function

        def promise(test):
            asked, seconds = self._tests[test]
            is_namesake = test.path.name == f"test_{Path(self._mutants[mutant].file).name}"
            record = 1 + 10 * self._catches[function, test.nodeid] + 30 * is_namesake
            return seconds * len(asked) / record

        tests = [test for test, (asked, _) in self._tests.items() if mutant in asked]
        for test in sorted(tests, key=promise):
            is_wanted = rule in (None, *_claimed(test)) and time.process_time() < _PATIENCE
            if is_wanted and not self._run(test)[0]:
                return test.nodeid
        return ""

    def _claims(self):
        return sorted({rule for test in self._tests for rule in _claimed(test)})

    def _can_break(self, rule):
        """Whether a test that claims the rule catches any mutant at all."""
        tests = [test for test in self._tests if rule in _claimed(test)]
        if {test.nodeid for test in tests} & {*self._known["caught"].values()}:
            return True
        spread = Counter(mutant for asked, _ in self._tests.values() for mutant in asked)
        own = sorted({one for test in tests for one in self._tests[test][0]}, key=spread.get)
        tried = forked(lambda mutant: self._catcher(mutant, rule), own[:40], 1)
        return any(catcher != "" for _, catcher in tried)


def _claimed(test):
    return [rule for mark in test.iter_markers("rules") for rule in mark.args]


def changing(loaded, mutants, games, jobs):
    sample = Sample(loaded, games)
    tried = [number for number in sorted(sample.asked) if not mutants[number].is_invariant]
    results = forked(sample.is_same, tried, jobs, 2 * sample.seconds + 1)
    found = [number for number, is_same in results if not is_same]
    found += [number for number, one in enumerate(mutants) if one.is_invariant]
    return {"games": sample.games, "caught": dict.fromkeys(map(str, sorted(found)), "")}


def report(mutants, known):
    games = " and ".join(f"{count:,} {bot}" for bot, count in known["games"].items())
    print(f"\n{len(mutants) - len(known['barred']):,} mutants, and {games} games.")
    for is_invariant, what in ((False, "mutants that change play"), (True, "invariants left out")):
        results = {mutants[int(number)]: one for number, one in known["caught"].items()}
        own = [one for one in results if one.is_invariant == is_invariant]
        missed = [one for one in own if not results[one]]
        print("".join(f"  missed {one}\n" for one in missed), end="")
        share = f": {1 - len(missed) / len(own):.1%}" if own else ""
        print(f"Caught {len(own) - len(missed):,} of {len(own):,} {what}{share}.")
    idle = [rule for rule, can_break in known["claims"].items() if not can_break]
    print(f"Of {len(known['claims'])} rules, the tests of these caught no mutant:", *idle or ["-"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    package, _chosen[0] = load_game(options.game).package, -1
    kept = ROOT / "runs" / "mutants" / f"{options.game}-{package.hash}-{options.games}.json"
    kept.parent.mkdir(parents=True, exist_ok=True)
    known = json.loads(kept.read_text(encoding="utf-8")) if kept.exists() else {"barred": []}
    with tempfile.TemporaryDirectory() as scratch:
        copy, barred = Path(scratch, package.folder.name), set(known["barred"])
        mutants = plant(package.folder, copy, barred)
        os.environ[MUTATED_GAME] = str(copy)
        if "caught" not in known:
            known = changing(shipped(options.game), mutants, options.games, options.jobs)
            known["barred"] = sorted(barred)
        try:
            trial = Trial(options.game, mutants, known, options.jobs)
            tests = str(folder_of_tests(options.game))
            failed = pytest.main([tests, "--tb=no", "-s", "-p", "no:cacheprovider"], [trial])
        finally:
            kept.write_text(json.dumps(known), encoding="utf-8")
    return failed or report(mutants, known)


if __name__ == "__main__":
    sys.exit(main())
