"""Which files some JavaScript needs, and its `import` and `export` as calls to the harness."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Final

from noughts.audit.fitting.names import role_of
from noughts.audit.runners.javascript.outline import Function, declared_at, outline
from noughts.audit.runners.javascript.rewriting import Edits
from noughts.audit.runners.javascript.tokens import Tokens, is_name
from noughts.audit.runners.javascript.webpage import is_page

SUFFIXES: Final = (".js", ".mjs", ".cjs", ".jsx")

_INDEXES: Final = ("/index.js", "/index.jsx")
_SPECIFIER: Final = re.compile(r"""\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']""")
_JAVASCRIPT: Final = re.compile(
    r"^\s*(export\s+)?((async\s+)?function\b[\s\w$*]*\(|(const|let|var)\s+[\w$\[{][^\n]*[=;]"
    r"|class\s+[\w$ .]+\{|module\.exports\b)",
    re.MULTILINE,
)
_PYTHON: Final = re.compile(r"^\s*def \w+\(.*:", re.MULTILINE)


def is_javascript(text: str, filename: str) -> bool:
    """By the file's name, or for pasted code by its statements. A web page counts."""
    if is_page(text, filename):
        return True
    if filename.lower().endswith((*SUFFIXES, ".py")):
        return not filename.lower().endswith(".py")
    return bool(_JAVASCRIPT.search(text, 0, 20_000)) and not _PYTHON.search(text, 0, 20_000)


def imported(source: str, path: str, exists: Callable[[str], bool]) -> dict[str, str]:
    """The file that each of its specifiers names."""
    found = {}
    for specifier in _SPECIFIER.findall(source):
        stems = meanings(specifier, path) if "/" in specifier else []
        ways = (each + end for each in stems for end in ("", *SUFFIXES, ".json", *_INDEXES))
        code = (way for way in ways if way.endswith((*SUFFIXES, ".json")))
        if file := next(filter(exists, code), None):
            found[specifier] = file
    return found


def meanings(name: str, path: str) -> list[str]:
    """The paths that one file may mean by a name, the plain one first.

    Paths may start at the main file's folder, whose name we lack; or files may have no folders.
    """
    parts = posixpath.normpath(posixpath.join(posixpath.dirname(path), name)).split("/")
    ups = parts.count("..")
    return ["/".join(parts[n:ups] + parts[ups + n :]) for n in range(ups + 1)] + parts[-1:]


def loaded_with(source: str, others: Mapping[str, str]) -> list[str]:
    """The files that it needs and doesn't import."""
    return [*companions(source, others), *suppliers(source, others)]


def companions(source: str, others: Mapping[str, str]) -> list[str]:
    """The scripts that share a page's globals with this one: they declare names that it uses.

    Two that declare the same function are rival programs, such as two students' answers.
    """
    group, found = [outline(source)], list[str]()
    rest = {name: outline(text) for name, text in others.items() if not is_module(text)}
    for member in group if not is_module(source) else []:
        for name, top in list(rest.items()):
            linked = any(len(word) > 1 for word in member.free & top.declared - member.declared)
            if linked and not any(_fixed_names(top) & each.declared for each in group):
                group.append(rest.pop(name))
                found.append(name)
    return found


def suppliers(source: str, others: Mapping[str, str]) -> list[str]:
    """The file with the class whose methods this one calls on a game that it is handed."""
    top = outline(source)
    tokens, wanted = top.tokens, set[str]()
    for function in top.family():
        games = {each.name for each in function.parameters if role_of(each.name) == "board"}
        calls = (i for i in function.body if tokens[i] in games and tokens[i + 3] == "(")
        wanted |= {tokens[i + 2] for i in calls if tokens[i + 1] == "."}
    wanted -= {each.name for each in top.family()}
    texts = others.items() if wanted else ()
    shares = {n: len(wanted & {f.name for f in outline(t).family() if f.parent}) for n, t in texts}
    return [name for name, share in shares.items() if share == max(2, *shares.values())][:1]


def linking(edits: Edits) -> tuple[str, dict[str, str]]:
    """Take out its imports and exports. Gives the calls that do their work, and what it imports."""
    tokens, exports, imports, bound = edits.tokens, [], [], dict[str, str]()
    for index in module_statements(tokens):
        after, exporting = index + 1, tokens[index] == "export"
        if not exporting or tokens[after] in ("{", "*"):
            end, specifier, pairs = _clause(tokens, index)
            edits.replace(range(index, end), ";")
            if specifier:
                into = "exports" if exporting else "__imports"
                imports.append(f"__link({into}, require({specifier}), {json.dumps(pairs)});")
                bound |= {} if exporting else pairs
            else:
                exports += [f"{alias}: () => {name}" for alias, name in pairs.items()]
            continue
        default = tokens[after] == "default"
        start = after + default + (tokens[after + default] == "async")
        names = list(filter(is_name, declared_at(tokens, start)))
        exports += [f"{'default' if default else name}: () => {name}" for name in names]
        edits.replace(range(index, after + default), ";" if names else ";exports.default =")
    # Even with no names, so that a module which imports this one back knows it for a module.
    exporting = any(tokens[index] == "export" for index in module_statements(tokens))
    calls = [f"__export(exports, {{{', '.join(exports)}}});"] * exporting + imports
    return "".join(calls), bound


def module_statements(tokens: Tokens) -> Iterator[int]:
    index = 0
    while word := tokens[index]:
        statement = word in ("import", "export") and not tokens.is_member(index)
        if statement and tokens[index + 1] not in ("(", "."):
            yield index
        index = tokens.after(index)


def _clause(tokens: Tokens, start: int) -> tuple[int, str, dict[str, str]]:
    """Where it ends, what it is from, and the name there of each name that it binds."""
    pairs, index = dict[str, str](), start + 1
    while tokens[index] in ("{", "*", ",") or (is_name(tokens[index]) and tokens[index] != "from"):
        if tokens[index] == "{":
            pairs |= {tokens[item.stop - 1]: tokens[item.start] for item in tokens.items(index)}
            index = tokens.after(index)
            break
        if tokens[index] == "*":
            index += 2 * (tokens[index + 1] == "as")
            pairs[tokens[index]] = "*"
        elif tokens[index] != ",":
            pairs[tokens[index]] = "default"
        index += 1
    index += tokens[index] == "from"
    if tokens[index][:1] in ("'", '"'):
        return index + 1, tokens[index], pairs
    return index, "", pairs


def is_module(source: str) -> bool:
    return bool(re.search(r"""^\s*(import|export)\b|\brequire\(["']\.""", source, re.MULTILINE))


def _fixed_names(top: Function) -> set[str]:
    return top.declared - top.declared_by("var")
