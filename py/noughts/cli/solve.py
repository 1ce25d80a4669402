"""`noughts solve`: the outcome under perfect play, and a move that keeps it."""

import argparse

from noughts.board import Grid, Position, other
from noughts.cli.boards import GivenBoards, add_boards
from noughts.cli.options import add_json, add_rules, add_time, rules_from
from noughts.cli.output import draw, print_json, terminal_budget
from noughts.solver import Finding, MoveValue, solve
from noughts.solver.exact import check_playable
from noughts.validity import Verdict, judge

EXAMPLES = """\
noughts solve XXO/OX./O..
noughts solve --size 5x6 -k 4
noughts solve --size 7x7 -k 5 --time 60
noughts solve --size 4x4 --misere --json
noughts solve --size 15x15 --moves 'h8 a1 i8 a3 h9 a5'"""

_SECONDS = 5


def configure(parser: argparse.ArgumentParser) -> None:
    add_boards(parser)
    add_time(parser, _SECONDS)
    add_json(parser)
    add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    rules = rules_from(arguments)
    boards = GivenBoards(arguments, default=Grid.empty(rules.rows, rules.columns))
    any_invalid = False
    for number, grid in enumerate(boards):
        rules = rules_from(arguments, grid)
        check_playable(rules)
        verdict, finding = judge(grid, rules), Finding(None, None, ())
        any_invalid |= not verdict.valid
        if verdict.valid:
            with terminal_budget(arguments.time) as budget:
                finding = solve(verdict.position, budget)
        if arguments.json:
            print_json(_record(verdict, finding))
        else:
            print("\n" * (number > 0) + _text(verdict, finding, arguments.time))
    return boards.exit_status(any_invalid)


def _record(verdict: Verdict, finding: Finding) -> dict[str, object]:
    return {
        "board": str(verdict.grid),
        "status": verdict.status,
        "outcome": finding.outcome,
        "move": finding.move,
        "plies": _chosen(finding).plies if finding.moves else None,
    }


def _chosen(finding: Finding) -> MoveValue:
    return next(value for value in finding.moves if value.cell == finding.move)


def _text(verdict: Verdict, finding: Finding, seconds: float) -> str:
    if finding.move is None:
        marked = [cell for problem in verdict.problems for cell in problem.cells]
        words = f"{verdict.sentence} There is nothing to solve."
    else:
        marked, words = [finding.move], _conclusion(verdict.position, finding, seconds)
    return f"{verdict.rules}\n\n{draw(verdict.grid, marked)}\n\n{words}"


def _conclusion(position: Position, finding: Finding, seconds: float) -> str:
    side, chosen = position.to_move, _chosen(finding)
    move = f"{position.rules.cell_name(chosen.cell)} (cell {chosen.cell})"
    length = f" in {chosen.plies} {'ply' if chosen.plies == 1 else 'plies'}" if chosen.plies else ""
    if finding.outcome == "win":
        return f"Proved: {side} to move wins{length}, by playing {move}."
    if finding.outcome == "draw":
        return f"Proved: a draw. {side} to move keeps it by playing {move}."
    if finding.outcome == "loss":
        return f"Proved: {other(side)} wins{length}, whatever {side} plays. {side} can try {move}."
    lost = sum(value.outcome == "loss" for value in finding.moves)
    return (
        f"Not proved in {seconds:g} s; a longer --time may settle it.\n"
        f"The best guess for {side} is {move}."
        + f" Proved to lose: {lost} of the {len(finding.moves)} moves."
        * (lost > 0)
    )
