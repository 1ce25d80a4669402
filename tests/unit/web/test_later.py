from zipfile import ZipFile

import pytest

from noughts.web.later import LaterModules, NotDownloaded


def test_a_damaged_copy_is_replaced_at_once_but_a_damaged_download_is_reported(tmp_path):
    archive = tmp_path / "later.zip"

    def whole():
        with ZipFile(archive, "w") as file:
            file.writestr("noughts/extra.py", "")
        return ""

    def damaged():
        archive.write_bytes(bytes(100))
        return ""

    with pytest.raises(NotDownloaded, match="it is damaged"):
        LaterModules(archive, damaged).find_spec("noughts.extra")
    damaged()
    assert LaterModules(archive, whole).find_spec("noughts.extra").name == "noughts.extra"
