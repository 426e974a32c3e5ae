"""Names for code and data, made from their bytes."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path


def read_sources(folder: Path, *patterns: str) -> dict[str, bytes]:
    """Python files by relative path, with the line ends that git may have changed put back."""
    return read_files(folder, (path for pattern in patterns for path in folder.glob(pattern)))


def read_files(folder: Path, files: Iterable[Path]) -> dict[str, bytes]:
    paths = {path.relative_to(folder).as_posix(): path for path in files}
    return {name: paths[name].read_bytes().replace(b"\r\n", b"\n") for name in sorted(paths)}


def digest(parts: Iterable[bytes | str]) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:24]


def digest_sources(sources: Mapping[str, bytes]) -> str:
    return digest(part for pair in sources.items() for part in pair)
