"""Write the site into a folder, touching only the files that a build wrote."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from noughts.site.runtime import BuildError

RECORD = ".noughts-build.json"
_VERSION = 1


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """Replace an earlier build. Refuse, before writing anything, to overwrite any other file."""
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file. Name a folder to build into.")
    folder = folder.resolve()
    ours = _earlier_build(folder)
    for name, content in files.items():
        path = folder / name
        if path.exists() and path not in ours and not _holds(path, _hash(content)):
            raise BuildError(
                f"{path} is in the way, and no build wrote it as it stands. "
                "Move it, or build into another folder."
            )
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for stale in ours - {folder / name for name in files}:
        stale.unlink()
        for parent in stale.parents:
            if any(parent.iterdir()):
                break
            parent.rmdir()
    record = {"version": _VERSION, "files": {name: _hash(files[name]) for name in sorted(files)}}
    (folder / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")


def _earlier_build(folder: Path) -> set[Path]:
    """The files inside the folder that a build wrote, and that nobody has changed since."""
    if not (folder / RECORD).exists():
        return set()
    try:
        recorded = dict(json.loads((folder / RECORD).read_bytes())["files"])
        paths = {(folder / name).resolve(): digest for name, digest in recorded.items()}
    except (ValueError, KeyError, TypeError) as error:
        raise BuildError(f"{folder / RECORD} is damaged. Build into an empty folder.") from error
    return {p for p, digest in paths.items() if p.is_relative_to(folder) and _holds(p, digest)}


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _holds(path: Path, digest: str) -> bool:
    return path.is_file() and _hash(path.read_bytes()) == digest
