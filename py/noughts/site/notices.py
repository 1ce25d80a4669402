"""The third-party notices that a built site carries."""

from collections.abc import Mapping
from pathlib import Path

from noughts.site.runtime import Pin

_SUMMARY = """\
Third-party notices

This site includes the following software, each under its own licence.

Pyodide {pyodide}: Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/
  Its source is at https://github.com/pyodide/pyodide. Pyodide includes CPython and its standard
  library, copyright the Python Software Foundation (PSF License Version 2,
  https://docs.python.org/3/license.html), and Emscripten's runtime (MIT licence,
  https://github.com/emscripten-core/emscripten). The standard library may be trimmed
  and compiled to bytecode here, with some modules renamed so that they load on first use.

PyScript {pyscript}: Apache License 2.0, given below, https://github.com/pyscript/pyscript
  Its bundle includes polyscript, coincident and their helper libraries, by Andrea Giammarchi
  (https://github.com/WebReflection), and CodeMirror and Lezer, by Marijn Haverbeke and others
  (MIT licence, https://codemirror.net).

Idiomorph {idiomorph}: Zero-Clause BSD, given below, https://github.com/bigskysoftware/idiomorph
"""


def notices(pins: Mapping[str, Pin], folders: Mapping[str, Path]) -> bytes:
    parts = [_SUMMARY.format(**{key: pin.version for key, pin in pins.items()})]
    for key, folder in folders.items():
        if (licence := folder / "LICENSE").is_file():
            parts.append(f"==== {pins[key].name} ====\n\n{licence.read_text(encoding='utf-8')}")
    return "\n\n".join(parts).encode()
