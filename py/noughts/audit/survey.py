"""Put the questions to a bot: repeatedly where it can be led, and once everywhere else."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final

from noughts.audit.conventions import Answer
from noughts.audit.faults import Fault, find_fault
from noughts.audit.guard import Raised
from noughts.audit.tree import Answers, Tree
from noughts.board import Mark, Position
from noughts.budget import Budget

Ask = Callable[[Position], Answer | None]

SWEEP_SECONDS: Final = 30.0


@dataclass(frozen=True)
class _Effort:
    """When to stop asking again. The times spare a slow search, such as a plain minimax."""

    asks: int
    seconds_a_board: float
    seconds: float


_CHECKING: Final = _Effort(asks=12, seconds_a_board=0.1, seconds=3)
_SAMPLING: Final = _Effort(asks=32, seconds_a_board=1, seconds=20)


@dataclass(frozen=True)
class Survey:
    """`doubt` says why the answers are only a sample, and is empty if they are the whole truth."""

    answers: Answers
    doubt: str


def survey(ask: Ask, tree: Tree, side: Mark, budget: Budget) -> Survey:
    """The bot's answers on every board that it can reach."""
    answers: dict[int, Counter[Answer | None]] = defaultdict(Counter)
    spent: dict[int, float] = defaultdict(float)
    untouched, varied_on = random.getstate(), None
    effort, repeating, doubt, rounds = _CHECKING, 0.0, "", 0
    while 2 * rounds < effort.asks and repeating < effort.seconds:
        for number, _ in tree.walk(side, answers):
            if tree.movers[number] != side:
                continue
            position, given = tree.positions[number], answers[number]
            # Twice running, or a bot that alternates could fall in step with the rounds.
            for _ in range(2):
                if given and spent[number] > effort.seconds_a_board:
                    break
                budget.check(2 * rounds / effort.asks if rounds else None, f"Playing it as {side}")
                started = time.monotonic()
                given[ask(position)] += 1
                seconds = time.monotonic() - started
                spent[number] += seconds
                repeating += seconds if rounds else 0
            if len(given) > 1:
                varied_on = varied_on or position
        rounds += 1
        if varied_on:
            doubt, effort = f"it gave different answers on one board ({varied_on})", _SAMPLING
        elif random.getstate() != untouched:
            doubt, effort = "it draws random numbers", _SAMPLING
    return Survey(dict(answers), doubt)


def sweep(ask: Ask, positions: list[Position], budget: Budget) -> Iterator[Fault | None]:
    """The fault, if any, in each position, for as long as `SWEEP_SECONDS` of calls allow.

    The latest positions come first, as a search is quickest there.
    """
    spent = 0.0
    for done, position in enumerate(reversed(positions)):
        budget.check(done / len(positions), f"Trying other boards as {position.to_move}")
        started = time.monotonic()
        try:
            answer = ask(position)
        except Raised as raised:  # A bot needn't cope with a board that it never meets.
            line = f" at line {raised.failure.line}" if raised.failure.line else ""
            yield Fault("exception", position, f"It raises {raised.failure.cause}{line}")
        else:
            spent += time.monotonic() - started
            yield find_fault(position, answer)
        if spent > SWEEP_SECONDS:
            return
