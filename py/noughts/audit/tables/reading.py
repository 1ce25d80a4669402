"""From a table's keys and values to entries for our positions and cells."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from noughts.audit.limits import check_rules
from noughts.audit.tables.entries import Action, Content, Shape, find_numbering, read_contents
from noughts.audit.tables.keys import Key, Keys, read_keys, size_of, split_keys
from noughts.audit.tables.marks import TableMarks, find_marks
from noughts.audit.tables.policy import BOARD_VALUE, Cells, no_moves, policy_of
from noughts.audit.tables.rows import Pairs
from noughts.audit.tables.sides import (
    Board,
    Swaps,
    swaps_of_either_start,
    swaps_of_moves,
    swaps_of_turns,
    swaps_of_values,
)
from noughts.audit.tables.table import PolicyTable, TableOptions, Values
from noughts.audit.tables.values import number
from noughts.audit.words import quoted
from noughts.board import Position, Rules, cells_of, other
from noughts.board.graph import game_graph
from noughts.board.lines import has_line
from noughts.budget import Budget
from noughts.errors import InvalidPosition, NotationError


def table_of(
    pairs: Pairs, rules: Rules, sized: bool, options: TableOptions, budget: Budget
) -> PolicyTable:
    """Unless the rules are `sized`, the first key may give the size of the board."""
    if not pairs:
        raise no_moves(rules)
    if not sized:
        rules = _sized(rules, pairs[0][0], budget)
    check_rules(rules)
    Position.start(rules)  # Refuses rules with no first player.
    is_dense = len(pairs) == 3**rules.size and all(isinstance(row, list) for _, row in pairs)
    if is_dense:  # Only the boards that it has met show how it writes them.
        pairs = [(key, row) for key, row in pairs if isinstance(row, list) and any(row)] or pairs
    keys = read_keys([key for key, _ in pairs], rules, budget)
    learnt = _learnt(keys, pairs, rules)
    marks = find_marks(keys._replace(keys=learnt or keys.keys), options.marks)
    known = {cells: _board(cells, marks, rules) for cells in {key.board for key in keys.keys}}
    boards = [known[key.board] for key in keys.keys]
    open_cells = {board: _open_cells(board, rules) for board in known.values()}
    empty = [open_cells[board] for board in boards]
    shape, contents = read_contents(keys, [value for _, value in pairs], empty, rules)
    numbering = find_numbering(
        [] if shape == "board values" else contents,
        [] if shape == "board values" else empty,
        rules,
        options.count_from,
        keys.numbered,
    )
    budget.check(None, "Reading the table")
    left_out: Counter[str] = Counter()
    order = (marks.o, marks.x) if rules.first == "O" else (marks.x, marks.o)
    turns = [None if shape == "board values" else key.turn for key in keys.keys]
    swaps, kept = swaps_of_turns(turns, boards, *order) or (None, _of_one_game(keys.keys, boards))
    if len(kept) < len(boards):
        left_out["for the other side's turn"] = len(boards) - len(kept)
    by_board = _gathered([(boards[n], contents[n]) for n in kept], numbering.cells, shape, rules)
    stated = options.marks is not None
    if shape == "board values":
        met = [known[key.board] for key in learnt] or list(by_board)
        swaps = swaps_of_values(met, rules, stated)
        swaps = (swaps_of_either_start(met, by_board, rules) if learnt else None) or swaps
    elif swaps is None:
        rated = {board: _of_cells(cells, open_cells[board]) for board, cells in by_board.items()}
        swaps = swaps_of_moves(rated, marks, rules, stated)
    found = _positions(by_board, swaps, shape, rules, left_out)
    if is_dense and shape == "action values":
        unfinished = (at for at in game_graph(rules, budget).positions if not at.finished)
        zeros: dict[Position, Cells] = {at: dict.fromkeys(at.moves(), 0.0) for at in unfinished}
        found = zeros | found
    notes = [
        "Each key is a board in base 3, with the first cell as its highest digit." * keys.numbered,
        "Each key is X's cells and O's, with the first cell as the highest bit." * keys.in_bits,
        f"The keys have {marks}." * bool(marks.x not in ("X", None) or marks.o not in ("O", None)),
        swaps.describe(marks, rules, shape == "board values"),
        numbering.words,
    ]
    return policy_of(found, shape, rules, options, left_out, notes, budget)


def _learnt(keys: Keys, pairs: Pairs, rules: Rules) -> list[Key]:
    """In a list of every board's value, those that training moved from a win, a loss or neither.

    They show how boards are numbered, but who begins only if some follow the first side's move.
    """
    values = [number(value) for _, value in pairs] if len(pairs) == 3**rules.size else []
    if not values or not keys.numbered or None in values:
        return []
    usual = dict(Counter(values).most_common(3))
    learnt = [key for key, value in zip(keys.keys, values, strict=True) if value not in usual]
    opened = any(rules.size - 1 in Counter(key.board).values() for key in learnt)
    return learnt if opened else []


def _sized(rules: Rules, key: object, budget: Budget) -> Rules:
    size = size_of(key)
    if size in (None, (rules.rows, rules.columns)):
        return rules
    if size[0] == 1 and size[1] >= rules.size and split_keys([key], rules.size, budget):
        return rules  # Cells in a row, with an action or a turn after them.
    return Rules(*size, None, rules.first, rules.misere)


def _board(cells: Sequence[str], marks: TableMarks, rules: Rules) -> Board:
    x, o = (sum([1 << n for n, cell in enumerate(cells) if cell == mark]) for mark in marks[:2])
    return Board(o, x) if rules.first == "O" else Board(x, o)


def _open_cells(board: Board, rules: Rules) -> list[int]:
    over = abs(board.lead) > 1 or has_line(rules, board.first) or has_line(rules, board.second)
    return [] if over else cells_of(rules.full ^ board.first ^ board.second)


def _of_one_game(keys: Sequence[Key], boards: Sequence[Board]) -> list[int]:
    """The entries to keep. If keys say whose turn it is, a board may be there for both sides."""
    turns = {
        lead: Counter(key.turn for key, b in zip(keys, boards, strict=True) if b.lead == lead)
        for lead in (-1, 0, 1)
    }
    if len(turns[0]) < 2:
        return list(range(len(keys)))
    second = (turns[1] or turns[-1] or turns[0]).most_common(1)[0][0]
    if not turns[1] and not turns[-1]:
        second = next((turn for turn in turns[0] if turn not in ("X", "1")), second)
    lead = 1 if turns[1] else -1
    return [n for n, key in enumerate(keys) if (key.turn == second) == (boards[n].lead == lead)]


def _gathered(
    entries: Sequence[tuple[Board, Content]],
    cells: Mapping[Action, int],
    shape: Shape,
    rules: Rules,
) -> dict[Board, Cells]:
    gathered: dict[Board, Cells] = {}
    for board, content in entries:
        entry = gathered.setdefault(board, {})
        for action, value in content.items():
            cell = cells.get(action, _written(action)) if action else BOARD_VALUE
            if entry.setdefault(cell, value) != value or (shape == "moves" and len(entry) > 1):
                grid = _position(board, rules).grid
                noun = "moves" if shape == "moves" else "values"
                raise NotationError(f"The table gives two {noun} for the board {grid}.")
    return gathered


def _written(action: Action) -> str:
    return action if isinstance(action, str) else quoted(action if action[1:] else action[0])


def _of_cells(cells: Cells, empty: list[int]) -> Values:
    return {cell: cells[cell] for cell in empty if cell in cells}


def _position(board: Board, rules: Rules) -> Position:
    return Position.trusted(rules, *(board.swapped() if rules.first == "O" else board))


def _positions(
    by_board: Mapping[Board, Cells],
    swaps: Swaps,
    shape: Shape,
    rules: Rules,
    left_out: Counter[str],
) -> dict[Position, Cells]:
    found, begun_by = {}, other(Position.start(rules).to_move)
    for board, cells in by_board.items():
        position = _position(swaps.apply(board), rules)
        if not _arises(position, rules):
            elsewhere = _arises(position, replace(rules, first=begun_by))
            left_out[f"from games that {begun_by} began" if elsewhere else "impossible"] += 1
        elif position.finished and shape != "board values":
            left_out["finished"] += 1
        elif not cells:
            left_out["null"] += 1
        else:
            found[position] = cells
    return found


def _arises(position: Position, rules: Rules) -> bool:
    try:
        Position(rules, position.x, position.o)
    except InvalidPosition:
        return False
    return True
