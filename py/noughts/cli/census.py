"""`noughts census`: the positions and games of real play."""

import argparse
import textwrap

from noughts.census import (
    BOARD_COUNTS,
    GAME_COUNTS,
    MERGED_LIMIT,
    RESULTS,
    SYMMETRIC_GAMES,
    Census,
    take_census,
)
from noughts.cli.options import add_json, add_rules, rules_from
from noughts.cli.output import print_json, table, terminal_budget
from noughts.errors import LimitError

EXAMPLES = """\
noughts census
noughts census --size 3x4 -k 3 --misere
noughts census --size 4x4 --json"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_rules(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    rules = rules_from(arguments)
    try:
        with terminal_budget() as budget:
            census = take_census(rules, budget)
    except LimitError as error:
        # Out of reach is an answer, not bad usage.
        if arguments.json:
            nulls = dict.fromkeys([*BOARD_COUNTS, *GAME_COUNTS, "by_ply", "by_result"])
            print_json({**nulls, "note": str(error)})
        else:
            print(f"Out of reach. {error} `noughts count` counts arrangements on bigger boards.")
        return 0
    if arguments.json:
        print_json(_record(census))
    else:
        print(_report(census))
    return 0


def _record(census: Census) -> dict[str, object]:
    tallies = census.tallies.items()
    return {
        **{name: tally and tally.total for name, tally in tallies},
        "by_ply": {name: tally and [tally.at(p) for p in census.plies] for name, tally in tallies},
        "by_result": {
            name: tally and {result: tally.ending(result) for result in RESULTS}
            for name, tally in tallies
            if name not in ("positions", "classes")
        },
        "note": None if census.merged_games else MERGED_LIMIT,
    }


def _report(census: Census) -> str:
    boards, games = census.rows(BOARD_COUNTS), census.rows(GAME_COUNTS)
    parts = [
        f"Census of {census.rules}",
        "Positions: boards that play reaches. Classes: the same, up to symmetry.",
        table(boards[0], boards[1:]),
        "Games: orders of moves, counted at the ply where they end.",
        table(games[0], games[1:]),
        textwrap.fill(SYMMETRIC_GAMES + ("" if census.merged_games else f" {MERGED_LIMIT}"), 80),
    ]
    return "\n\n".join(parts)
