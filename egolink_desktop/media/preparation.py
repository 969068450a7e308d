"""What makes a clip quick to open and to scrub, done before anyone asks for it."""

from contextlib import closing

from egolink_desktop.media.preview import Preview
from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media
from egolink_desktop.model.progress import Progress, unwatched


def prepare_clip(media: Media, progress: Progress = unwatched) -> None:
    with closing(open_source(media, progress, background=True)) as source:
        preview, frames = Preview(media), len(source.index)
        while (gap := preview.nearest_gap(0, frames)) is not None:
            for number in preview.build(source, gap):
                progress(number, frames)
