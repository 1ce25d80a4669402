"""Audit a game by playing it on its own page, and check a function's verdict against that."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from noughts.audit.bot import BotAudit, SideAudit
from noughts.audit.fitting.javascript.runner import JavaScriptRunner
from noughts.audit.fitting.javascript.starts import Starts, adapter_for
from noughts.audit.fitting.names import says
from noughts.audit.fitting.readings import NoFit, Reading
from noughts.audit.fitting.verdict import Examination, Graded, Withheld, is_faulted
from noughts.audit.guard import CodeError, Failure
from noughts.audit.runners.javascript.program import Program
from noughts.audit.runners.javascript.tokens import is_name
from noughts.audit.words import listed
from noughts.board import Mark, Position

_LOW_LEVEL: Final = r"easy|facil|leicht|facile"
_LEVELS: Final = rf"{_LOW_LEVEL}|diff?icul(ty|tad|dade)"
_CHATTER: Final = re.compile(
    r"\b(was|too|so|that'?s|it'?s|be|and|not)( \w+)? easy\b|\beasy[ -](to|win|peasy|and)\b", re.I
)
_ANY_SETTING: Final = rf"{_LEVELS}|hard|expert|levels?|depth|nivel|niveau|medium|beginner|option"


def second_opinion(
    called: Graded, starts: Starts, runner: JavaScriptRunner, asked: Examination
) -> Graded:
    """The page's verdict, if it differs: the function was called wrongly, or isn't the player."""
    if not starts or not isinstance(audit := called.audit, BotAudit):
        return called
    defeats = {side: each.defeat.moves for side, each in audit.sides.items() if each.defeat}

    def agrees(side: Mark) -> bool:
        if side in defeats:
            return _repeats(defeats[side], side, starts, runner, asked)
        return starts[side].showing != "faulty" or bool(audit.sides[side].faults)

    disputed: list[Mark] = []
    try:
        if not (disputed := [side for side in starts if not agrees(side)]):
            return called
        clicked = graded_by_clicking(starts, runner, asked)
    except CodeError:
        if any(starts[side].showing == "sound" for side in disputed):
            doubt = "its own game doesn't lose in that way"
            raise Withheld(called.name, doubt, called.adapter, called.others) from None
        return called
    played = clicked.audit
    assert isinstance(played, BotAudit)
    has_levels = _mentions(runner.whole_game, _ANY_SETTING)
    for side in set(disputed) & set(played.sides):
        ours, theirs = audit.sides[side], played.sides[side]
        is_strongest = starts[side].has_level or not has_levels
        is_chance = _holds_out(theirs) == _holds_out(ours) and (ours.doubt or not ours.defeat)
        if _holds_out(theirs) > _holds_out(ours) or (is_strongest and not is_chance):
            could = "could" if ours.defeat else "couldn't"
            note = f"Called directly, {called.name} {could} be beaten. Its game doesn't play so."
            return clicked._replace(audit=replace(played, notes=(*played.notes, note)))
    return called


def _holds_out(audit: SideAudit) -> float:
    return len(audit.defeat.moves) if audit.defeat else math.inf


def _mentions(program: Program, pattern: str) -> bool:
    """In words that a person may be shown. Only "easy" is as telling in a variable's name."""
    words = {_CHATTER.sub("", word) for top in program.tops for word in top.tokens.words}
    shown = [_CHATTER.sub("", html) for html in program.pages.values()]
    shown += [word for word in words if not is_name(word)]
    return any(says(w, _LOW_LEVEL) for w in words) or any(says(text, pattern) for text in shown)


def _repeats(
    game: Sequence[int], side: Mark, starts: Starts, runner: JavaScriptRunner, asked: Examination
) -> bool:
    ask = runner.asker(Reading("bot", adapter_for(starts)), afresh=True)
    position = Position.start(asked.rules)
    for cell in game:
        answers = ask(position) if position.to_move == side else cell
        if cell not in (answers if isinstance(answers, dict) else [answers]):
            return False
        position = position.play(cell)
    return True


def graded_by_clicking(starts: Starts, runner: JavaScriptRunner, asked: Examination) -> Graded:
    program = runner.whole_game
    has_levels = _mentions(program, _LEVELS)
    sure = {s: each for s, each in starts.items() if each.showing == "sound" or each.has_level}
    starts = sure if sure and has_levels else starts
    adapter = adapter_for(starts)
    how, verb = ("clicking on its cells", "pressing") if program.html else ("typing", "typing")
    try:
        graded = grade_clicking(adapter, asked)
    except NoFit as error:
        stopped = f"No verdict, as a game of {program.page} that was played by {how} stopped"
        failure = Failure(f"{stopped}: {error.failure.cause}", board=error.failure.board)
        raise NoFit(failure, adapter) from error
    doubt = runner.read_page.get(adapter, "")
    if has_levels and not all(start.has_level for start in starts.values()):
        doubt = "it has levels, and none was chosen. Name the button to press in the adapter"
    if doubt and is_faulted(graded.audit):
        raise Withheld(f"the bot of {program.page}", doubt, adapter, ())
    notes = [f"The bot is the computer player of {program.page}, played by {how}."]
    notes += ["Only the positions that it can reach were tried."]
    notes += [
        f"As {side}, each game began by {verb} {listed(start.how['press'])}."
        for side, start in starts.items()
        if start.how["press"]
    ]
    return graded._replace(audit=replace(graded.audit, notes=(*notes, *graded.audit.notes)))


def grade_clicking(adapter: str, asked: Examination) -> Graded:
    """On the sides that the adapter has a game for, and only on boards that a game leads to."""
    sides = tuple(side for side in asked.sides if re.search(rf"\b{side}: *\{{", adapter))
    audit = replace(asked, sides=sides or asked.sides).grade(Reading("bot", adapter))
    assert isinstance(audit, BotAudit)
    played = {
        side: replace(each, unreachable_faults=(), unreachable=0, unchecked=0)
        for side, each in audit.sides.items()
    }
    notes = tuple(
        f"It is untested as {side}: no way was found to start such a game."
        for side in asked.sides
        if side not in played
    )
    return Graded(replace(audit, sides=played, notes=notes), adapter)
