"""From a path to its sheets, with anything too large refused before it is parsed."""

import io
from collections.abc import Collection
from pathlib import Path
from zipfile import ZipFile

from simkit.schema.documents import read_limited
from simkit.schema.errors import BadInput

from . import csv_files, ods_files
from .grid import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, Sheet, require_size

_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENDS = {
    b"<office:": (b"</table:table-row>", b"</table:table-cell>"),
    b"<x:": (b"</x:row>", b"</x:c>"),
    b"": (b"</row>", b"</c>"),
}
"""How a row and a cell end, by how a part begins."""
_BLOCK = 1 << 22


def open_sheets(path: Path, headers: Collection[str]) -> list[Sheet]:
    """A workbook, a CSV file or a folder of CSV files. `headers` is as for `read_csv`."""
    if path.is_dir():
        return _folder(path, headers)
    content, ending = read_limited(path, MAX_FILE_BYTES), path.suffix.lower()
    if content.startswith(_OLD_OFFICE):
        raise BadInput(
            f"{path} is an old .xls workbook, or has a password. Save it as .xlsx without one."
        )
    if content.startswith(_ZIP) or ending in _WORKBOOKS:
        return _workbook(path, content)
    if ending in (*csv_files.ENDINGS, ""):
        return [csv_files.read_csv(path, content, headers)]
    raise BadInput(f"{path}: --data takes .xlsx, .ods, .csv, .toml, or a folder of CSV files.")


def _folder(folder: Path, headers: Collection[str]) -> list[Sheet]:
    files = [
        path
        for path in sorted(folder.glob("[!.~]*"))
        if path.suffix.lower() in csv_files.ENDINGS and path.is_file()
    ]
    if not files:
        raise BadInput(f"{folder} has no CSV files.")
    if sum(path.stat().st_size for path in files) > MAX_FILE_BYTES:
        raise BadInput(f"{folder} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    sheets, problems = [], []
    for path in files:
        try:
            sheets += open_sheets(path, headers)
        except BadInput as error:
            if path.suffix.lower() != ".txt":  # Which may be notes in prose.
                problems.append(str(error))
    if problems:
        raise BadInput("\n".join(problems))
    return sheets


def _workbook(path: Path, content: bytes) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            _require_modest(path, archive)
            if ods_files.CONTENT in archive.namelist():
                return ods_files.read_ods(path, archive)
        from .xlsx_files import read_xlsx

        return read_xlsx(path, content)
    except BadInput:
        raise
    except Exception as error:  # A damaged file can fail anywhere in zipfile, expat or openpyxl.
        raise BadInput(
            f"{path} is damaged, or is not an xlsx or ods workbook ({error}). "
            "Save it again from a spreadsheet program."
        ) from error


def _require_modest(path: Path, archive: ZipFile) -> None:
    """Counts closing tags, which is a hundred times quicker than parsing."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise BadInput(f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")
    rows = cells = 0
    for name in (name for name in archive.namelist() if name.endswith(".xml")):
        with archive.open(name) as source:
            block = source.read(_BLOCK)
            row_end, cell_end = next(ends for root, ends in _ENDS.items() if root in block[:4096])
            while block:
                rows, cells = rows + block.count(row_end), cells + block.count(cell_end)
                require_size(path, rows, cells)
                block = source.read(_BLOCK)
