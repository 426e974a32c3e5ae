"""Installs the wheel on another kind of machine, and holds it to what this one does.

python -m tools.other_machines wine|newest-python|lowest-versions [PYTEST ARGUMENTS]

With arguments it runs those tests on the checkout instead. Each machine is kept in .machines.
"""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from . import main_commands

ROOT = Path(__file__).parents[1]
MACHINES = ROOT / ".machines"
WINDOWS_PYTHON = "3.12"
# Extras that users install, and what the tests import.
EXTRAS = "cluster,rl"
FOR_TESTS = ("pytest", "hypothesis", "markdown-it-py", "duckdb", "fastparquet")
_INSTALL = (sys.executable, "-m", "uv", "pip", "install", "--quiet", "--only-binary", ":all:")
# Libraries that are written in Rust import this, and Wine 8 lacks it.
_RANDOM_BYTES = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# It lacks this too, and shutil can do without.
_PLAIN_COPIES = "import _winapi\ndel _winapi.CopyFile2\n"


@dataclass(frozen=True)
class Machine:
    python: list[str]
    settings: dict[str, str] = field(default_factory=dict)


def call(*command, settings=None):
    subprocess.run(list(map(str, command)), env=os.environ | (settings or {}), check=True)


def need(program, source):
    if not shutil.which(program):
        sys.exit(f"This needs {program}, from {source}.")


def conda_python(folder, *wanted):
    need("micromamba", "conda-forge")
    if not folder.exists():
        call("micromamba", "create", "--yes", "--quiet", "-p", folder, "-c", "conda-forge", *wanted)


def packages(wheel):
    return ("--reinstall-package", "simkit-balance", f"{wheel}[{EXTRAS}]", *FOR_TESTS)


def wine(home, wheel):
    need("wine", "Debian's packages wine and wine64")
    windows, prefix = home / "python", home / "prefix"
    conda_python(windows, "--platform", "win-64", f"python={WINDOWS_PYTHON}")
    call(
        *(*_INSTALL, "--python-version", WINDOWS_PYTHON, "--python-platform", "windows"),
        *("--target", windows / "Lib" / "site-packages", "-c", ROOT / "constraints.txt"),
        *packages(wheel),
    )
    (windows / "Lib" / "sitecustomize.py").write_text(_PLAIN_COPIES, encoding="utf-8")
    settings = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEPATH": f"Z:{windows};Z:{windows}/Library/bin".replace("/", "\\"),
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
        "LC_ALL": "C.UTF-8",  # For the names of files. The code page stays 1252.
    }
    if not prefix.exists():
        (windows / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # Wine 8 crashes in it.
        (home / "random.def").write_text(_RANDOM_BYTES, encoding="utf-8")
        library = windows / "bcryptprimitives.dll"
        call("ld", "-m", "i386pep", "--shared", "-e", 0, "-o", library, home / "random.def")
        call("wineboot", "--init", settings=settings)
        call("winecfg", "-v", "win10", settings=settings)
    return Machine(["wine", str(windows / "python.exe")], settings)


def newest_python(home, wheel):
    """With the newest libraries too."""
    conda_python(home / "python", "python")
    python = home / "python" / "bin" / "python"
    call(*_INSTALL, "--python", python, "--upgrade", *packages(wheel))
    return Machine([str(python)])


def lowest_versions(home, wheel):
    """Of the libraries that pyproject.toml names. Those that they need are the newest."""
    python = home / "python" / "bin" / "python"
    call(sys.executable, "-m", "venv", "--clear", "--without-pip", home / "python")
    lowest = ("--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml")
    call(*_INSTALL, "--python", python, *lowest, *(f"--extra={one}" for one in EXTRAS.split(",")))
    call(*_INSTALL, "--python", python, *packages(wheel))
    return Machine([str(python)])


def run_tests(python, settings, tests):
    """Through pipes, since Python cannot start under Wine 8 with its output in a file."""
    command, pipe = [*python, "-m", "pytest", *tests], subprocess.PIPE
    with subprocess.Popen(
        command, env=os.environ | settings, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
    ) as process:
        while printed := process.stdout.read1():
            os.write(sys.stdout.fileno(), printed)
    return process.returncode


def main(name, *tests):
    home = MACHINES / name
    call(sys.executable, "-m", "uv", "build", "--quiet", "--wheel", "--clear", "-o", home / "dist")
    make = {"wine": wine, "newest-python": newest_python, "lowest-versions": lowest_versions}[name]
    machine = make(home, *(home / "dist").glob("*.whl"))
    settings = machine.settings | {"SIMKIT_CACHE": str(home / "cache")}
    if tests:
        sys.exit(run_tests(machine.python, settings | {"PYTHONUTF8": "1"}, tests))
    else:
        main_commands.compare(machine.python, settings, home)


if __name__ == "__main__":
    main(*sys.argv[1:])
