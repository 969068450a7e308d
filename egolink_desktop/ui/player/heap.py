"""This module limits the memory of glibc, which gives threads heaps of their own and keeps what they free."""

import ctypes
import platform
import sys

_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
_M_ARENA_MAX = -8


def share_heaps() -> None:
    if _GLIBC:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


def return_freed_memory() -> None:
    if _GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
