"""Choose how to start a game on a page: of the ways that work, the first that plays soundly.

So the top level is found even where its button has no telling name. That can't flatter a bot, as
every way is one that a person could take, and the one chosen is then graded in full.
"""

import json
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Final, Literal, NamedTuple

from noughts.audit.conventions import Answer
from noughts.audit.faults import find_fault
from noughts.audit.fitting.javascript.runner import CLICKING, JavaScriptRunner
from noughts.audit.fitting.readings import Reading
from noughts.audit.fitting.verdict import Examination
from noughts.audit.guard import CodeError
from noughts.audit.runners.javascript.engine import Message
from noughts.board import Mark, Position, other

Showing = Literal["stops", "faulty", "sound"]

_RANKS: Final[tuple[Showing, ...]] = ("stops", "faulty", "sound")
_WORTH_A_SEARCH: Final[dict[Showing, int]] = {"stops": 3, "faulty": 2, "sound": 1}
"""With such a game in hand, how far a way may depart from the likeliest."""
_MOST_TRIED: Final = 20
_GAMES: Final = 10


class Start(NamedTuple):
    """`how` is what an adapter says: what to `press`, the `cells` to click, the bot's `mark`.

    `unseen` has those presses that a person may not be able to make.
    """

    how: Message
    has_level: bool
    unseen: frozenset[str]
    showing: Showing = "stops"


Starts = dict[Mark, Start]


def strongest_starts(runner: JavaScriptRunner, asked: Examination) -> Starts:
    """For each side that the bot can be given."""
    best: Starts = {}
    first = Position.start(asked.rules).to_move
    with suppress(CodeError):
        tried = 0
        for cost, found in runner.games_on_page():
            asked.budget.check(None, "Working out how to play its page")
            worth = max((_WORTH_A_SEARCH[each.showing] for each in best.values()), default=cost)
            if tried > _MOST_TRIED or cost > worth:
                break
            if not found:
                continue
            tried += 1
            side = first if found["goesFirst"] else other(first)
            if side in asked.sides and (side not in best or best[side].showing != "sound"):
                start = Start(found["start"], found["hasLevel"], frozenset(found["unseen"]))
                start = start._replace(showing=_showing(start, side, runner, asked))
                best[side] = max(best.get(side, start), start, key=_merit)
            if sum(each.showing == "sound" for each in best.values()) == len(asked.sides):
                break
    playable = {side: start for side, start in best.items() if _is_real(start, best)}
    return dict(sorted((playable or best).items(), reverse=True))


def adapter_for(starts: Starts) -> str:
    lines = ["function move(board, player) {", f"  return {CLICKING}(board, player, {{"]
    for side, start in starts.items():
        parts = (f"{k}: {json.dumps(v, ensure_ascii=False)}" for k, v in start.how.items())
        lines.append(f"    {side}: {{ {', '.join(parts)} }},")
    return "\n".join([*lines, "  });", "}", ""])


def _is_real(start: Start, starts: Starts) -> bool:
    """A hidden button may put a sound bot on a side that its game never gives it."""
    if start.showing != "faulty":
        return start.showing == "sound"
    sound = (each for each in starts.values() if each.showing == "sound")
    return all(start.unseen <= {*each.how["press"]} for each in sound)


def _merit(start: Start) -> tuple[int, bool]:
    return _RANKS.index(start.showing), start.has_level


def _showing(start: Start, side: Mark, runner: JavaScriptRunner, asked: Examination) -> Showing:
    ask = runner.asker(Reading("bot", adapter_for({side: start})), afresh=False)
    luck, empty = random.Random(0), Position.start(asked.rules)
    try:
        sound = [_plays_soundly(ask, side, empty, luck) for _ in range(2)]
        rest = (_plays_soundly(ask, side, empty, luck) for _ in range(_GAMES - 2))
        return "sound" if all(sound) and all(rest) else "faulty"
    except CodeError:
        return "stops"


def _plays_soundly(
    ask: Callable[[Position], Answer], side: Mark, position: Position, luck: random.Random
) -> bool:
    """In one game against a random opponent."""
    while position.moves():
        cell = ask(position) if position.to_move == side else luck.choice(position.moves())
        fault = position.to_move == side and find_fault(position, cell)
        if not isinstance(cell, int) or (fault and fault.kind != "slow_win"):
            return False
        position = position.play(cell)
    return True
