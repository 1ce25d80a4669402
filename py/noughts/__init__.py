"""Exact, explained analysis of tic-tac-toe and of k in a row.

`__all__` is the whole public API. Its names are imported on first use, so that the page and the
command line pay only for the parts that they need.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from noughts.api import (
        advise,
        canonical,
        check,
        choose_move,
        equivalent_moves,
        expected_return,
        images,
        move_values,
        repairs,
        review,
        solve,
        stabiliser,
        suggest,
        think,
    )
    from noughts.audit import CodeError, audit_bot, audit_validator
    from noughts.board import Grid, Position, Rules
    from noughts.budget import Budget
    from noughts.census import take_census
    from noughts.errors import (
        IllegalMove,
        InvalidPosition,
        LimitError,
        NotationError,
        NoughtsError,
        OutOfTime,
        SettingError,
    )
    from noughts.mdp.evaluation import evaluate_policy
    from noughts.mdp.extras import gymnasium_environment, quantecon_arrays
    from noughts.mdp.learning import QLearner
    from noughts.mdp.model import MDP
    from noughts.mdp.solution import mdp_sweeps, solve_mdp
    from noughts.mdp.stored import dump_solution, load_solution
    from noughts.notation import read_board, read_boards, read_moves, write_board
    from noughts.symmetry.burnside import count_arrangements
    from noughts.symmetry.listing import representatives
    from noughts.symmetry.polya import cycle_index, polya_table

__version__ = "1.0.0"

__all__ = [
    "MDP",
    "Budget",
    "CodeError",
    "Grid",
    "IllegalMove",
    "InvalidPosition",
    "LimitError",
    "NotationError",
    "NoughtsError",
    "OutOfTime",
    "Position",
    "QLearner",
    "Rules",
    "SettingError",
    "advise",
    "audit_bot",
    "audit_validator",
    "canonical",
    "check",
    "choose_move",
    "count_arrangements",
    "cycle_index",
    "dump_solution",
    "equivalent_moves",
    "evaluate_policy",
    "expected_return",
    "gymnasium_environment",
    "images",
    "load_solution",
    "mdp_sweeps",
    "move_values",
    "polya_table",
    "quantecon_arrays",
    "read_board",
    "read_boards",
    "read_moves",
    "repairs",
    "representatives",
    "review",
    "solve",
    "solve_mdp",
    "stabiliser",
    "suggest",
    "take_census",
    "think",
    "write_board",
]

_HOMES = {
    "audit": ("CodeError", "audit_bot", "audit_validator"),
    "board": ("Grid", "Position", "Rules"),
    "budget": ("Budget",),
    "census": ("take_census",),
    "errors": (
        "IllegalMove",
        "InvalidPosition",
        "LimitError",
        "NotationError",
        "NoughtsError",
        "OutOfTime",
        "SettingError",
    ),
    "mdp.evaluation": ("evaluate_policy",),
    "mdp.extras": ("gymnasium_environment", "quantecon_arrays"),
    "mdp.learning": ("QLearner",),
    "mdp.model": ("MDP",),
    "mdp.solution": ("mdp_sweeps", "solve_mdp"),
    "mdp.stored": ("dump_solution", "load_solution"),
    "notation": ("read_board", "read_boards", "read_moves", "write_board"),
    "symmetry.burnside": ("count_arrangements",),
    "symmetry.listing": ("representatives",),
    "symmetry.polya": ("cycle_index", "polya_table"),
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'noughts' has no attribute {name!r}")
    home = next((home for home, names in _HOMES.items() if name in names), "api")
    return getattr(import_module(f"noughts.{home}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
