"""A private PulseAudio server that plays to nowhere, and the times at which beeps come out of it."""

import os
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from benchmarks.scrubbing.media import SOUND_RATE


@contextmanager
def private_server(folder: Path) -> Iterator[bool]:
    """Yields whether there is one. Enter this before Qt looks for sound devices."""
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        yield False
        return
    socket = folder / "sound.socket"
    command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
    command += ["-L", f"module-null-sink sink_name=bench rate={SOUND_RATE}"]
    command += ["-L", f"module-native-protocol-unix auth-anonymous=1 socket={socket}"]
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), str(folder))
    with subprocess.Popen(
        command, env={"PATH": os.environ["PATH"], **homes}, stderr=subprocess.DEVNULL
    ) as server:
        try:
            deadline = time.monotonic() + 5
            while not socket.is_socket() and time.monotonic() < deadline:
                time.sleep(0.02)
            os.environ.update(PULSE_SERVER=f"unix:{socket}", QT_AUDIO_BACKEND="pulseaudio")
            yield socket.is_socket()
        finally:
            server.terminate()


class Listener:
    def __init__(self) -> None:
        command = ["parec", "-d", "bench.monitor", "--format=s16le", "--channels=1", "--latency-msec=5"]
        self._recorder = subprocess.Popen(
            [*command, f"--rate={SOUND_RATE}"], stdout=subprocess.PIPE, bufsize=0
        )
        self._recording = bytearray()
        self._arrivals: list[tuple[float, int]] = []  # when, and how many samples there were by then
        self._thread = threading.Thread(target=self._record, daemon=True)
        self._thread.start()

    def hearing(self) -> bool:
        return len(self._recording) > SOUND_RATE

    def beeps(self) -> list[float]:
        """Stops listening. The times are those of `perf_counter`."""
        self._recorder.terminate()
        self._thread.join()
        self._recorder.communicate()
        samples = np.frombuffer(self._recording, "<i2", len(self._recording) // 2)
        loud = np.flatnonzero(samples > 3000)
        onsets = loud[np.diff(loud, prepend=-SOUND_RATE) > SOUND_RATE // 4]
        # A block can only arrive late, so the promptest of the next half second dates the onset.
        return [
            min(
                at - (count - onset) / SOUND_RATE
                for at, count in self._arrivals
                if 0 < count - onset < SOUND_RATE / 2
            )
            for onset in onsets.tolist()
        ]

    def _record(self) -> None:
        while block := self._recorder.stdout.read(SOUND_RATE // 4):
            self._recording += block
            self._arrivals.append((time.perf_counter(), len(self._recording) // 2))
