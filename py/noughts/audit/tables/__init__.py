"""Read and grade a learnt table.

A file becomes keys and values (`files`, `rows`, `pickles`; `own` for the formats that Noughts
writes). `reading` then settles what they mean, one question a module: the boards (`keys`), their
symbols (`marks`), the kind of value (`entries`), whose turn it is (`sides`), and how a move is
picked (`picking`). Each answer goes into the report, and one that is in doubt is asked for.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from noughts.audit.tables import own
from noughts.audit.tables.files import ASSIGNED, pairs_of, pairs_of_file
from noughts.audit.tables.grading import audit_table
from noughts.audit.tables.pickles import is_pickle, read_pickle
from noughts.audit.tables.reading import table_of
from noughts.audit.tables.table import Pick, PolicyTable, TableOptions, Ties, Unclear
from noughts.board import Rules
from noughts.budget import Budget

__all__ = [
    "Pick",
    "TableOptions",
    "Ties",
    "Unclear",
    "audit_table",
    "is_pickle",
    "is_table",
    "read_mapping",
    "read_table",
]

_SUFFIXES: Final = (".json", ".jsonl", ".csv", ".tsv", ".txt", ".yaml", ".yml", ".pkl", ".pickle")
_OPENING: Final = re.compile(r"\s*([{[]|defaultdict\(<|board,state,cell,)")
_STATEMENT: Final = re.compile(r"^ *(def|class|import|from) |= *lambda\b", re.MULTILINE)
_ROW: Final = re.compile(r"^[^\w\n]*[-\dXOxo][^a-df-np-wyz\n]{8,}$", re.MULTILINE)


def is_table(text: str, filename: str) -> bool:
    name = filename.lower()
    if _OPENING.match(text):
        return True
    if ASSIGNED.match(text) and text.rstrip().endswith("}") and not _STATEMENT.search(text):
        return True
    if name.endswith(".py") or _STATEMENT.search(text):
        return False
    return name.endswith(_SUFFIXES) or bool(_ROW.search(text[:5000]))


def read_table(
    content: str | bytes,
    rules: Rules,
    sized: bool,
    options: TableOptions,
    budget: Budget,
    exported: Rules | None = None,
) -> PolicyTable:
    """From a file's text, or a pickle's bytes. `exported` are the rules of the model beside it.

    Our own exports bring their rules. Those of the model yield to any that were asked for.
    """
    asked, export = rules, own.read_export(content, budget) if isinstance(content, str) else None
    source = "the table"
    if isinstance(export, PolicyTable):
        return _with_rules_noted(export, asked, source)
    if export and export.rules:
        rules, sized = export.rules, True
    elif exported and rules == Rules() and not sized:
        rules, sized, source = exported, True, f"the {own.MODEL} beside it"
    if export:
        pairs = export.moves
    elif isinstance(content, str):
        pairs = pairs_of_file(content, rules.size, budget)
    else:
        pairs = pairs_of(read_pickle(content), rules.size, budget)
    return _with_rules_noted(table_of(pairs, rules, sized, options, budget), asked, source)


def read_mapping(
    entries: Mapping[object, object], rules: Rules | None, options: TableOptions, budget: Budget
) -> PolicyTable:
    if isinstance(name := entries.get("format"), str) and name in own.FORMATS:
        return read_table(
            json.dumps(entries, default=str), Rules.given(rules), True, options, budget
        )
    pairs = pairs_of(entries, Rules.given(rules).size, budget)
    return table_of(pairs, Rules.given(rules), rules is not None, options, budget)


def _with_rules_noted(table: PolicyTable, asked: Rules, source: str) -> PolicyTable:
    if table.rules == asked:
        return table
    return replace(table, notes=(*table.notes, f"The rules come from {source}: {table.rules}."))
