"""Break a game's rules one at a time, and see that a test which claims each rule then fails.

    python -m tools.break_rules nefertiti [RULE ...]

The breaks are listed in tests/games/<game>/breaks.toml.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.support import BROKEN_GAME, folder_of_tests, shipped

TESTS_FAILED = 1


def is_caught(name, change):
    source = shipped(name).package.folder
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(source, Path(scratch) / source.name)
        path = copy / change["file"]
        text = path.read_text(encoding="utf-8")
        if text.count(change["old"]) != 1:
            sys.exit(f"{change['rule']}: the text to replace must occur once in {change['file']}")
        path.write_text(text.replace(change["old"], change["new"]), encoding="utf-8")
        broken = {BROKEN_GAME: str(copy)}
        return run_tests(name, "-x", "--rule", change["rule"], **broken) == TESTS_FAILED


def run_tests(name, *options, **environment):
    command = [sys.executable, "-m", "pytest", *options, str(folder_of_tests(name))]
    environment = {**os.environ, **environment}
    return subprocess.run(command, env=environment, capture_output=True, check=False).returncode


def main(name, *rules):
    listed = tomllib.loads((folder_of_tests(name) / "breaks.toml").read_text(encoding="utf-8"))
    breaks = [change for change in listed["break"] if not rules or change["rule"] in rules]
    if run_tests(name, "-x") != 0:
        sys.exit("The game's tests fail before anything is broken.")
    missed = 0
    for change in breaks:
        caught = is_caught(name, change)
        missed += not caught
        print(f"{change['rule']:8} {'caught' if caught else 'MISSED'}", flush=True)
    print(f"{len(breaks) - missed} of {len(breaks)} breaks were caught.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
