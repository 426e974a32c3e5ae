"""Record what a release plays, finds, stores and exposes, for tests/released to hold.

    python -m tools.record_release f5626eb

All of it is played by that commit's code. A finding that has since been corrected comes back as
it was, so read the diff.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from unittest import mock

SOURCES = {
    "starter": "simkit/starter",
    "guilds": "examples/guilds",
    "nefertiti": "simkit/games/nefertiti",
    "pig": "simkit/games/pig",
}
CHUNKS_KEPT = {"balance": 30, "until": 3}


def freeze(checkout, release):
    shutil.rmtree(release, ignore_errors=True)
    for name, source in SOURCES.items():
        clutter = shutil.ignore_patterns("__pycache__", "*.md", "*.csv", "trained-*")
        shutil.copytree(checkout / source, release / "games" / name, ignore=clutter)
    for pattern in ("*/trained.json", "*/search.toml"):
        for file in (checkout / "strategies").glob(pattern):
            copy = release / file.relative_to(checkout)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def interrupted(play, folder, chunks):
    import simkit
    from simkit.store.writer import RunWriter

    commit = RunWriter.commit

    def commit_some(writer, chunk):
        if len(writer.manifest.chunks) == chunks:
            raise simkit.WorkFailed("Interrupted.")
        commit(writer, chunk)

    with mock.patch.object(RunWriter, "commit", commit_some), contextlib.suppress(RuntimeError):
        play(folder)
    (folder / ".lock").unlink(missing_ok=True)


def store_runs(cases, scratch):
    """Gives the rows that each has when it is not interrupted."""
    import simkit

    def anonymous(member):
        return member.replace(mtime=0, uid=0, gid=0, uname="", gname="", deep=False)

    whole = {}
    with tarfile.open(cases.RELEASE / "runs.tar.xz", "w:xz") as archive:
        for name, (kind, game, options) in cases.STORED.items():

            def play(out, kind=kind, game=game, options=options):
                return getattr(simkit, kind)(game, jobs=2, no_report=True, out=out, **options)

            whole[name] = cases.digests(play(scratch / f"whole-{name}"))
            interrupted(play, scratch / name, CHUNKS_KEPT.get(name, 1))
            archive.add(scratch / name, name, filter=anonymous)
    return whole


def write(file, content):
    file.parent.mkdir(exist_ok=True)
    file.write_text(content + "\n", encoding="utf-8", newline="\n")


def record(cases, scratch):
    release, games = cases.RELEASE, (*cases.SHIPPED, *cases.FROZEN)
    rows = {game: cases.rows(game, scratch / f"rows-{n}") for n, game in enumerate(games)}
    write(release / "rows.json", json.dumps(rows, indent=1))
    write(release / "runs.json", json.dumps(store_runs(cases, scratch), indent=1))
    for kind in cases.STUDIES:
        head, findings = cases.answer(kind, scratch / f"answer-{kind}")
        lines = (json.dumps(one, separators=(",", ":")) for one in (head, *findings))
        write(release / "findings" / f"{kind}.jsonl", "\n".join(lines))
    interface = {
        "names": cases.public_names(),
        "keywords": cases.keywords(),
        "flags": cases.flags(),
        "games": {game: cases.names(game) for game in cases.SHIPPED},
        "run.json": {"outremer": cases.stored_keys(scratch / "outremer")},
    }
    parts = (
        f' "{part}": {{\n'
        + ",\n".join(f'  "{key}": {json.dumps(one)}' for key, one in entries.items())
        + "\n }"
        for part, entries in interface.items()
    )
    write(release / "interface.json", "{\n" + ",\n".join(parts) + "\n}")


def main(commit):
    archive = subprocess.run(["git", "archive", commit], stdout=subprocess.PIPE, check=True)
    with tempfile.TemporaryDirectory() as checkout, tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["tar", "-x", "-C", checkout], input=archive.stdout, check=True)
        sys.path.insert(0, checkout)
        from tests.released import cases

        freeze(Path(checkout), cases.RELEASE)
        os.chdir(cases.RELEASE)
        record(cases, Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
