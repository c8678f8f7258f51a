"""Rows of cells, stored compactly: a Python string for every cell would be slow and large."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from .limits import check_shape

Row = tuple[str, ...]
BLOCK = 250


class Rows:
    """Each block of `BLOCK` rows keeps one text for each column, with a cell to a line."""

    def __init__(self, blocks: Iterable[Sequence[Sequence[str]]]) -> None:
        self.widths: list[int] = []
        self._blocks: list[list[str]] = []
        self._unpacked = lru_cache(8)(self._unpack)
        for block in blocks:
            self.widths += map(len, block)
            check_shape(len(self.widths), max(self.widths[-BLOCK:]))
            self._blocks.append(list(map("\n".join, zip_longest(*block, fillvalue=""))))

    def __len__(self) -> int:
        return len(self.widths)

    def __getitem__(self, i: int) -> Row:
        return self._unpacked(i // BLOCK)[i % BLOCK][: self.widths[i]]

    def between(self, start: int, stop: int) -> list[Row]:
        return [self[i] for i in range(start, min(stop, len(self)))]

    def column(self, j: int) -> list[str]:
        texts = (block[j] if j < len(block) else "\n" * (BLOCK - 1) for block in self._blocks)
        return "\n".join(texts).split("\n")[: len(self)]

    def _unpack(self, block: int) -> list[Row]:
        columns = [text.split("\n") for text in self._blocks[block]]
        return list(zip(*columns, strict=True)) or [()] * BLOCK
