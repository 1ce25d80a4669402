import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import zipfile
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from noughts.site.assemble import assemble
from noughts.site.folder import RECORD, write_site
from noughts.site.runtime import BuildError, Pin, fetch_package, integrity_of
from noughts.site.sources import engine_files, page_folder, read_tree
from tests.browsers import serving

fetch = build_opener(ProxyHandler({})).open


def test_the_bare_checkout_lists_its_sources():
    listed = (page_folder() / "static/sources.txt").read_text().split()
    advice = "Run: PYTHONPATH=py python3 -m noughts.site.sources > static/sources.txt"
    assert listed == sorted(engine_files()), advice


def test_a_rebuild_removes_only_what_a_build_wrote(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    write_site({"index.html": b"1", "a/b/old.js": b"", "c/old.js": b"", "edited": b""}, tmp_path)
    (tmp_path / "c/notes").write_text("mine")
    (tmp_path / "edited").write_text("mine")
    write_site({"index.html": b"2"}, tmp_path)
    mine = dict.fromkeys(["CNAME", "c/notes", "edited"], b"mine")
    assert read_tree(tmp_path) == mine | {"index.html": b"2"}
    assert not (tmp_path / "a").exists()


def test_a_build_overwrites_nobody_elses_file(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BuildError, match=r"index\.html is in the way"):
        write_site({"a.js": b"", "index.html": b"1"}, tmp_path)
    assert read_tree(tmp_path) == {"index.html": b"mine"}


def test_the_record_of_a_build_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "outside").write_bytes(b"same")
    write_site({"inside": b"same"}, tmp_path / "site")
    record = tmp_path / "site" / RECORD
    record.write_text(record.read_text().replace("inside", "../outside"))
    write_site({}, tmp_path / "site")
    assert (tmp_path / "outside").exists()


def test_packages_come_from_the_named_registry_and_must_match_their_pin(tmp_path, monkeypatch):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("package/dist/a.js"))
    tarball = buffer.getvalue()
    monkeypatch.setenv("NOUGHTS_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving({"@a/b/-/b-1.0.tgz": tarball}) as registry:
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", registry.url)
        with pytest.raises(BuildError, match="pinned sha512"):
            fetch_package(Pin("@a/b", "1.0", integrity_of(b"other")))
        with pytest.raises(BuildError, match="Couldn't download"):
            fetch_package(Pin("@a/b", "2.0", ""))
        assert read_tree(tmp_path) == {}
        folder = fetch_package(Pin("@a/b", "1.0", integrity_of(tarball)))
    assert read_tree(folder) == {"dist/a.js": b""}


def test_without_node_the_build_says_what_it_skipped(monkeypatch):
    monkeypatch.setenv("PATH", "")
    site = assemble()
    assert "Skipped precompiling Python: Node.js is not on the PATH" in site.skipped
    page = site.files["index.html"].decode()
    assert set(re.findall(r'(?:src|href)="([^#].*?)"', page)) <= site.files.keys()
    assert b"Apache License" in site.files["THIRD-PARTY-NOTICES.txt"]
    assert site == assemble()


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent as a POSIX signal")
def test_a_wheel_builds_and_serves_outside_the_checkout(tmp_path):
    hatch = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(hatch, cwd=page_folder(), check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    noughts = [sys.executable, "-m", "noughts"]
    place = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "installed")}}

    built = subprocess.run([*noughts, "build", "site", "--json"], **place, capture_output=True)
    assert json.loads(built.stdout)["precompiled"] == bool(shutil.which("node"))

    command = [*noughts, "serve", "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(
        command,
        **place,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            assert url.startswith("http://127.0.0.1:")
            assert fetch(url).read() == (tmp_path / "site/index.html").read_bytes()
            with pytest.raises(HTTPError, match="404"):
                fetch(url + "pyproject.toml")
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
