"""What the files that are opened become: a draft of one file or several, or an attached table."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Final, NamedTuple

from noughts.audit.request import decode
from noughts.audit.runners.javascript.modules import SUFFIXES, imported, is_javascript, loaded_with
from noughts.audit.runners.javascript.webpage import PAGE_SUFFIXES, scripts_of
from noughts.audit.submissions import check_suffix
from noughts.audit.tables import is_pickle, is_table, own
from noughts.errors import LimitError, NotationError
from noughts.web.views.code.draft import Draft, File

EDITABLE_CHARACTERS: Final = 200_000
_CODE: Final = (".py", *SUFFIXES, *PAGE_SUFFIXES)
MOST_FILES: Final = 20


class Attachment(NamedTuple):
    """A table that can't be edited or stored: a pickle's bytes, or a long text."""

    name: str
    content: str | bytes


def wanted(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """All the code among them, or else one table: for an export, the one with its rules."""
    code = {name: data for name, data in files.items() if name.lower().endswith(_CODE)}
    if len(code) > MOST_FILES:
        raise LimitError(f"The page takes up to {MOST_FILES} files, and these are {len(code)}.")
    table = next((name for name in own.TABLES if name in files), next(iter(files)))
    return code or {table: files[table]}


def is_class(draft: Draft, files: Mapping[str, bytes]) -> bool:
    """A zip; or several files of code that don't belong together, as none needs another."""
    code = [name for name in files if name.lower().endswith(_CODE)]
    held = [*draft.texts().values(), *(files[name].decode(errors="replace") for name in code)]
    apart = len(code) > 1 and not any(_imports(text, name) for name in code for text in held)
    if apart and len(code) <= MOST_FILES and all(name.lower().endswith(SUFFIXES) for name in code):
        scripts = {name: files[name].decode(errors="replace") for name in code}
        apart = all(len(_with_script(name, scripts)) < len(code) - 1 for name in code)
    return apart or any(name.lower().endswith(".zip") for name in files)


def opened(draft: Draft, files: Mapping[str, bytes]) -> Draft | Attachment:
    """Modules that the draft imports join it, as does its page. Anything else takes its place."""
    texts = {}
    for name, data in files.items():
        if is_pickle(data):
            return Attachment(name, data)
        texts[name] = text = _decoded(name, data)
        if len(text) > EDITABLE_CHARACTERS:
            if is_table(text, name):
                return Attachment(name, text)
            raise LimitError(f"{name} is past the editor's {EDITABLE_CHARACTERS:,} characters.")
    held = [draft.text, *(file.text for file in draft.files)]
    shared = loaded_with(draft.text, texts) if is_javascript(draft.text, draft.filename) else []
    shared += [
        name
        for name in texts
        if name.lower().endswith(PAGE_SUFFIXES)
        if _imports(texts[name], draft.filename)
    ]
    needed = all(name in shared or any(_imports(text, name) for text in held) for name in texts)
    if needed and draft.is_own and draft.filename not in texts:
        return replace(draft, files=_files(dict(draft.files) | texts))
    main = draft.filename if draft.files and draft.filename in texts else _main(texts)
    beside = (dict(draft.files) if main == draft.filename else {}) | texts
    return draft.replaced_by(beside.pop(main), main, _files(beside))


def _decoded(name: str, data: bytes) -> str:
    try:
        check_suffix(name)
        return decode(data)
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None


def _files(texts: Mapping[str, str]) -> tuple[File, ...]:
    return tuple(File(*pair) for pair in sorted(texts.items()))


def _main(texts: Mapping[str, str]) -> str:
    """The file that no other imports, and that imports most of the others."""

    def rank(name: str) -> tuple[bool, int, int]:
        needed = any(_imports(text, name) for text in texts.values())
        uses = sum(_imports(texts[name], other) for other in texts) + len(_with_script(name, texts))
        return not needed, uses, len(texts[name])

    return max(texts, key=rank)


def _with_script(name: str, texts: Mapping[str, str]) -> list[str]:
    """The other scripts whose variables a JavaScript file uses."""
    others = {other: text for other, text in texts.items() if other != name}
    return loaded_with(texts[name], others) if name.lower().endswith(SUFFIXES) else []


def _imports(text: str, filename: str) -> bool:
    if filename.lower().endswith(SUFFIXES):
        on_page = (PurePath(script.file).name for script in scripts_of(text))
        return filename in on_page or bool(imported(text, "", filename.__eq__))
    module = re.escape(PurePath(filename).stem)
    statement = rf"^[ \t]*(from|import) +([\w ]+, *)*{module}\b"
    return filename.endswith(".py") and bool(re.search(statement, text, re.MULTILINE))
