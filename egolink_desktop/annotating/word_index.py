"""This module finds which of many texts hold a word, or a part of one."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray


def words_of(text: str) -> list[str]:
    """Split a text into words, ignoring case and the width of characters."""
    return (text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()).split()


class WordIndex:
    """This index looks at each different word once, however many texts have it."""

    def __init__(self, texts: Iterable[Collection[str]]) -> None:
        numbers, flat, starts = {"": 0}, list[int](), list[int]()
        for words in texts:
            starts.append(len(flat))
            flat += [0, *(numbers.setdefault(each, len(numbers)) for each in words)]
        self._words = list(numbers)
        self._flat = np.array(flat, np.int32)
        self._starts = np.array(starts, np.intp)
        self.having = lru_cache(16)(self._having)

    def _having(self, part: str) -> NDArray[np.bool_]:
        is_in = np.array([part in each for each in self._words])
        found: NDArray[np.bool_] = np.logical_or.reduceat(is_in.take(self._flat), self._starts)
        return found
