"""A workbook's zipped XML, with anything too large refused before it is parsed."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element, XMLPullParser
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from .grid import MAX_UNPACKED_BYTES, require_size, require_within

_MAX_ELEMENTS, _MAX_IN_ONE, _MAX_DEPTH = 8_000_000, 500_000, 200
_LONGEST_PIECE = 2_000_000
_ENDS = {
    b"<office:": (b"</table:table-row>", b"</table:table-cell>"),
    b"<x:": (b"</x:row>", b"</x:c>"),
    b"": (b"</row>", b"</c>"),
}
"""How a row and a cell end, by how a part begins."""
_BLOCK = 1 << 18


def local(name: str) -> str:
    """Without its namespace, which is all that sets Excel's Strict format apart."""
    return name.rpartition("}")[2]


class Archive:
    """Parts are named without regard to case. What is damaged raises anything but `BadInput`."""

    def __init__(self, path: Path, zipped: ZipFile) -> None:
        self.path, self._zipped, self._read = path, zipped, set[str]()
        self.parts = {_plain(part.filename): part for part in zipped.infolist()}
        unpacked = sum(part.file_size for part in self.parts.values())
        require_within(path, unpacked, MAX_UNPACKED_BYTES, "bytes", "unpacks to")
        self._rows = self._cells = self._elements = 0
        self._counted = set[str]()

    def __contains__(self, name: str) -> bool:
        return _plain(name) in self.parts

    def require_modest(self) -> None:
        for name in self.parts:
            if name.endswith(".xml"):
                self._count(name)

    def _count(self, name: str) -> None:
        """Counts tags, which is a hundred times quicker than parsing."""
        if name in self._counted:
            return
        self._counted.add(name)
        ends: tuple[bytes, ...] = ()
        for block in self._blocks(name):
            ends = ends or next(own for root, own in _ENDS.items() if root in block[:4096])
            self._rows += block.count(ends[0])
            self._cells += block.count(ends[1])
            self._elements += block.count(b"<") - block.count(b"</")
            require_size(self.path, self._rows, self._cells)
            require_within(self.path, self._elements, _MAX_ELEMENTS, "XML elements")

    def _blocks(self, name: str) -> Iterator[bytes]:
        if self.parts[name].compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("its compression is not a workbook's")  # Nor can it be limited.
        with self._zipped.open(self.parts[name]) as source:
            while block := source.read(_BLOCK):
                yield block

    def elements(self, name: str, *whole: str) -> Iterator[tuple[str, Element]]:
        """Each element as it ends, with its name. Only those in `whole` keep their insides."""
        holders: list[Element] = []
        kept, inside = None, 0
        for event, element in self._events(_plain(name)):
            if event == "start":
                holders.append(element)
                if kept is None and local(element.tag) in whole:
                    kept, inside = element, 0
                inside += kept is not None
                if inside > _MAX_IN_ONE or len(holders) > _MAX_DEPTH:
                    require_within(self.path, inside, _MAX_IN_ONE, "XML elements in one row")
                    require_within(self.path, len(holders), _MAX_DEPTH, "levels of XML")
                continue
            holders.pop()
            if kept is None or kept is element:
                kept = None
                yield local(element.tag), element
                if holders:
                    del holders[-1][:]

    def _events(self, name: str) -> Iterator[tuple[str, Element]]:
        if name not in self.parts or name in self._read:
            raise ValueError(f"its part {name} is missing, or is used twice")
        self._read.add(name)
        self._count(name)
        parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
        piece, has_begun = 0, False
        for block in self._blocks(name):
            if not has_begun and b"<!ENTITY" in block.replace(b"\0", b""):
                raise ValueError("it defines XML entities")
            parser.feed(block)
            events = list(parser.read_events())
            piece, has_begun = 0 if events else piece + len(block), has_begun or bool(events)
            require_within(self.path, piece, _LONGEST_PIECE, "bytes in one cell or tag")
            yield from events  # type: ignore[misc]
        parser.close()
        yield from parser.read_events()  # type: ignore[misc]


def _plain(name: str) -> str:
    return unquote(name).replace("\\", "/").lstrip("/").lower()
