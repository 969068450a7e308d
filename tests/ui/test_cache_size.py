import pytest
from PySide6.QtCore import Qt

from egolink_desktop.media import cache
from egolink_desktop.model.clips import Media
from egolink_desktop.ui.cache_size import CacheDialog
from tests.samples import write


@pytest.mark.parametrize(
    ("key", "size", "used"), [(Qt.Key.Key_Return, 1, 1000), (Qt.Key.Key_Escape, 2, 1500)]
)
def test_a_smaller_cache_is_trimmed_once_it_is_saved(qtbot, tmp_path, monkeypatch, key, size, used):
    monkeypatch.setattr(cache, "GIB", 1000)
    for part in range(3):
        cache.Cache(Media((write(tmp_path / "a.mp4", "a clip"),)), "parts").write(bytes(500), part)
    dialog = CacheDialog(None)
    dialog.open()
    dialog.limit.setValue(1)
    qtbot.keyClick(dialog, key)
    assert (cache.size_setting(), cache.used_bytes()) == (size, used)
