"""A process that does one kind of work, says what it has finished, and is killed."""

import faulthandler
import multiprocessing
import os
import sys
import time
from contextlib import suppress

from tests.faults import batch_work, window_work
from tests.isolation import isolate

IN_WINDOW = {
    "annotate": (window_work.annotate, window_work.annotated),
    "answer": (window_work.answer, window_work.answered),
    "call tools": (window_work.call_tools, window_work.called),
}
BATCHES = {"import": batch_work.import_questions, "merge": batch_work.merge, "migrate": batch_work.migrate}
# A fork need not import everything again, but Windows has none and on macOS it is unsafe.
_PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_LIFE_SECONDS = 120


def _work(kind, path, home, pipe, awaits_kill):
    faulthandler.enable()
    faulthandler.dump_traceback_later(_LIFE_SECONDS, exit=True)
    isolate(home)
    if kind in IN_WINDOW:
        IN_WINDOW[kind][0](path, pipe.send)
    else:
        started = time.monotonic()
        pipe.send("begun")
        BATCHES[kind](path)
        pipe.send("done")
        pipe.send(time.monotonic() - started)
    time.sleep(_LIFE_SECONDS if awaits_kill else 0)
    os._exit(0)


def run_child(kind, path, home, delay):
    """What it confirmed, until it was killed `delay` seconds after the first. Without a delay it finishes."""
    reading, writing = _PROCESSES.Pipe(duplex=False)
    child = _PROCESSES.Process(target=_work, args=(kind, path, home, writing, delay is not None))
    child.start()
    writing.close()
    confirmed = []
    with reading, suppress(EOFError, BrokenPipeError):
        confirmed.append(reading.recv())
        if delay is not None:
            time.sleep(delay)
            child.kill()
        while True:
            confirmed.append(reading.recv())
    child.join()
    killed = -15 if sys.platform == "win32" else -9  # as multiprocessing reports TerminateProcess and SIGKILL
    assert child.exitcode == (0 if delay is None else killed), f"the child ended with {child.exitcode}"
    return confirmed
