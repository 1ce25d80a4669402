"""Where the page's own files are: in a checkout, or inside the installed package."""

import re
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
_NOT_FOR_THE_PAGE = ("cli", "site", "__main__.py", "py.typed")
# The Board view needs none of these. Each view's __init__ stays, as that is how views are found.
_FOR_LATER = re.compile(
    r"noughts/(audit/|census/|judges/|search/|mdp/learners/|web/views/(?!board/)\w+/(?!__init__))"
)


def page_folder() -> Path:
    """The folder that holds index.html and static/."""
    installed = PACKAGE / "site" / "page"
    return installed if installed.is_dir() else PACKAGE.parent.parent


def read_tree(folder: Path) -> dict[str, bytes]:
    """A folder's files by relative path, without caches and hidden files."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not any(p.startswith((".", "__pycache__")) for p in name.split("/"))
    }


def engine_files() -> dict[str, bytes]:
    """The part of this package that runs in the browser."""
    return {
        f"noughts/{name}": content
        for name, content in read_tree(PACKAGE).items()
        if name.partition("/")[0] not in _NOT_FOR_THE_PAGE
    }


def is_for_later(name: str) -> bool:
    """Whether a built page downloads this file of the engine after its first verdict."""
    return bool(_FOR_LATER.match(name))


if __name__ == "__main__":
    print("\n".join(sorted(engine_files())))
