"""What a person might do when a game waits: answer its question on the way to a game."""

import ast
import re
from collections.abc import Iterable
from typing import Final, NamedTuple

from noughts.audit.fitting.names import says
from noughts.audit.fitting.ranking import HARDEST
from noughts.audit.playing.sitting import Action, Wait

_LEVELS: Final = r"easy|diff?icul\w*|levels?|depth|facil|nivel|niveau"
_TOP: Final = rf"{HARDEST}|optimal|insane|invincible|smart|genius|dif[ií]cil\w*|imposs?i\w+|pruning"
_LOW: Final = r"easy|medium|normal|random|beginner|intermediate|dumb|f[aá]cil\w*|m[eé]dio|moyen"
_MACHINE: Final = r"ai|a\.i|ia|comput\w+|cpu|bot|pc|pve|machine|single ?\w*|(1|one) player"
_ELSEWHERE: Final = r"quit|exit|help|rules|about|scores?|back|salir|sair|pvp|(2|two) players?"
_ONWARD: Final = r"start|play|begin|ok|[xo]"
_NAME: Final = r"name|nombre|nome|nom|username"
_ITEM: Final = re.compile(r"(?<![\w-])(\d|[A-Za-z](?=[)\]]))\b")
_MOST_OPTIONS: Final = 14
_LONGEST_LABEL: Final = 30


class Option(NamedTuple):
    """The lower its `cost`, the likelier it leads to a game against the strongest computer."""

    action: Action
    cost: float
    level: int = 0
    """1 for the top level of difficulty, and -1 for a lower one."""


def words_of(trees: Iterable[ast.Module]) -> list[str]:
    """The words that the code compares things with, which a prompt may want, and pygame's keys."""
    kinds = ast.Compare | ast.MatchValue | ast.Dict | ast.List | ast.Tuple
    nodes = [node for tree in trees for node in ast.walk(tree)]
    held = (part for node in nodes if isinstance(node, kinds) for part in ast.walk(node))
    texts = (node.value for node in held if isinstance(node, ast.Constant))
    names = (getattr(node, "attr", getattr(node, "id", "")) for node in nodes)
    words = [text for text in texts if isinstance(text, str) and text.isalnum()]
    words += [name for name in names if name.startswith("K_") or name == "KEYDOWN"]
    return list(dict.fromkeys(word.replace("KEYDOWN", "K_RETURN") for word in words))


def question_in(prompt: str) -> str:
    """Its last line with some words, as the very last may be only `>` or `Choice:`."""
    lines = prompt.strip().splitlines()
    worded = [n for n, line in enumerate(lines) if len(re.findall(r"[^\W\d]+", line)) > 1]
    is_bare = len(re.findall(r"\w+", "".join(lines[-1:]))) < 2 and not says(prompt[-12:], _NAME)
    return " ".join(lines[worded[-1] if worded and is_bare else -1 :]).strip()


def options(wait: Wait, words: list[str]) -> list[Option]:
    labels = _controls(wait, words) if wait.prompt is None else _answers(wait.prompt, words)
    # "Unbeatable" is only a title, unless there is something easier.
    texts = [wait.prompt or "", *labels.values()]
    has_levels = any(says(text, f"{_LOW}|{_LEVELS}") for text in texts)
    found = [_option(action, label.lower(), has_levels) for action, label in labels.items()]
    ordered = sorted(found, key=lambda option: option.cost)[:_MOST_OPTIONS]
    return [each._replace(cost=each.cost + rank / 4) for rank, each in enumerate(ordered)]


def _option(action: Action, label: str, has_levels: bool) -> Option:
    machines = len(re.findall(rf"\b({_MACHINE})\b", label))
    if machines > 1 and says(label, "vs?|versus|against|x"):
        return Option(action, 9)
    if says(label, _LOW) or says(label, _ELSEWHERE):
        return Option(action, 6, -says(label, _LOW))
    if has_levels and says(label, _TOP):
        surest = next(n for n, word in enumerate(_TOP.split("|")) if says(label, word))
        return Option(action, surest / 100, 1)
    if machines or says(label, _ONWARD):
        return Option(action, 0.2 if len(label) < _LONGEST_LABEL else 1)
    return Option(action, 0.5 if 0 < len(label) < _LONGEST_LABEL else 2)


def _controls(wait: Wait, words: list[str]) -> dict[Action, str]:
    """A key has the text that mentions it for a label."""
    found, texts = dict(wait.controls), list(wait.controls.values())
    for key in [word for word in words if word.startswith("K_")]:
        found[key] = next((text for text in texts if says(text, key[2:].lower())), "")
    return found


def _answers(prompt: str, words: list[str]) -> dict[Action, str]:
    """With the words of the prompt that go with each."""
    question = question_in(prompt)
    if says(question, _NAME):
        return {"Bob" if says(question, "2|two|second|o") else "Ann": "name"}
    if says(question, "command") and "hard" in words:  # A widely set exercise.
        return {"start user hard": "hard level", "start hard user": "hard level"}
    found: dict[Action, str] = {}
    if says(question, _LEVELS) and not says(prompt, _TOP):
        found[str(max(map(int, re.findall(r"\d+", question)), default=9))] = "hardest"
    items = list(_ITEM.finditer(prompt))
    for item, following in zip(items, [*items[1:], None], strict=False):
        label = prompt[item.end() : following and following.start()].partition("\n")[0]
        found[item[1]] = found.get(item[1]) or label.strip(" .)]:-=/")
    said = re.findall(r"\w+", re.sub(r"[(\[](\w)[)\]]", r"\1", prompt.lower()))
    for word in words:
        meant = [each for each in said if each.startswith(word.lower())]
        # M is likelier "medium" than "minimax".
        telling = [each for kind in (_LOW, _TOP, _MACHINE) for each in meant if says(each, kind)]
        if word.lower() in said or (word.isalpha() and len(word) == 1 and meant):
            found.setdefault(word, (telling or [word * (word.lower() in said)])[0])
    turns = "yes|no" if {"y", "yes"} & set(said) else "first|second"
    for word in said:
        if says(word, f"{HARDEST}|[xoyn]|{turns}|3x3"):
            found.setdefault(word.upper() if word in "xo" else word, word)
    usual = ["1", "2", "y", "n", "X", "O", "3", ""]
    return found | {word: "" for word in usual if word not in found}
