"""This module reads image files as the frames of a clip."""

from collections.abc import Iterator
from pathlib import Path
from typing import cast

import av
import numpy as np

from egolink_desktop.media.container import require_content
from egolink_desktop.media.index import FrameIndex
from egolink_desktop.media.orientation import Pixels
from egolink_desktop.media.picture import Picture
from egolink_desktop.model.errors import UserError


class StillsSource:
    sound_origin: float | None = None

    def __init__(self, files: tuple[Path, ...], rate: float) -> None:
        if not files or not rate > 0:
            raise UserError("A list of frames needs at least one picture and a rate above zero.")
        for file in files:
            require_content(file)
        self._files = files
        self.index = FrameIndex(np.arange(len(files), dtype=np.float64) / rate, len(files) / rate)

    def entry_for(self, frame: int) -> int:
        return frame

    def frames_towards(self, frame: int, keep_from: int = 0) -> Iterator[tuple[int, Picture]]:
        import cv2

        for number in range(frame, len(self._files)):
            file = self._files[number]
            require_content(file)
            try:
                pixels = cv2.imdecode(np.fromfile(file, np.uint8), cv2.IMREAD_COLOR)
            except cv2.error:  # a header that claims an impossible size
                pixels = None
            if pixels is None:
                raise UserError("The file is not a picture, or it is damaged.").at(file)
            yield number, Picture(av.VideoFrame.from_ndarray(cast(Pixels, pixels), format="bgr24"))

    def close(self) -> None:
        """Do nothing, since no file is held open."""
