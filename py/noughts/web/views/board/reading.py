"""Text typed or pasted into the Board view: a board in any form, or a list of moves."""

from itertools import islice

from noughts.board import Grid, Rules
from noughts.errors import NotationError, NoughtsError
from noughts.notation import Entry
from noughts.notation.entry import Options
from noughts.notation.moves import read_game
from noughts.notation.reader import entries_in, only_board
from noughts.web.messages import for_the_page
from noughts.web.state import MAX_SIDE, Event, PageState, Setup
from noughts.web.views.board.panel import PerBoard, per_board, prefer, preferences, with_per_board
from noughts.words import counted

_MOST_OFFERED = 12


def update(state: PageState, event: Event) -> PageState | None:
    action, text = event.action, event.value
    if action == "candidate":
        offered = per_board(state).candidates
        chosen = [entry for number, entry in enumerate(offered) if str(number) == text]
        return _opened(state, chosen[0]).focus("board") if chosen else state
    if action == "count-from":  # The moves last typed are read again.
        state, held = prefer(state, count_from=text), per_board(state)
        action, text = "moves", held.refused[1] if held.refused[0] == "moves" else held.typed_moves
        if not text:
            return state
    try:
        if action == "moves":
            return with_moves(state, text, preferences(state).count_from)
        return _with_text(state, text) if action == "text" else None
    except NoughtsError as error:
        return with_per_board(state, refused=(action, text, for_the_page(error)), candidates=())


def with_moves(state: PageState, text: str, count_from: str) -> PageState:
    game = read_game(text, state.setup.game_rules, int(count_from) if count_from else None)
    state = state.with_setup(Setup(game.position.grid, state.rules))
    note = ("moves", for_the_page(game.note))
    return state.with_panel(PerBoard(state.setup, note=note, moves=game.cells, typed_moves=text))


def _with_text(state: PageState, text: str) -> PageState:
    count_from = preferences(state).count_from
    options = Options(count_from=int(count_from) if count_from else None)
    try:
        return _opened(state, _entry(text, state.grid, options))
    except NotationError as error:
        # Whole entries keep each board's own rules and moves.
        several = [e for e in islice(entries_in(text, options), _MOST_OFFERED) if e.grid]
        found = several if several[1:] else [Entry(1, each.grid) for each in error.candidates]
        offered = [e for e in found if e.grid and max(e.grid.rows, e.grid.columns) <= MAX_SIDE]
        if not (error.candidates and offered):
            raise
    why = (
        "The text holds several boards."
        if several[1:]
        else "The text can be read in more than one way."
    )
    refused = ("text", text, f"{why} Pick the one to open.")
    return with_per_board(state, refused=refused, candidates=tuple(offered)).focus("candidates")


def _entry(text: str, current: Grid, options: Options) -> Entry:
    """The editor's size plays the part of --size, for text that doesn't show its own."""
    sized = options._replace(size=(current.rows, current.columns))
    try:
        grid, entry = only_board(text, options)
    except NotationError as unclear:
        if unclear.candidates:
            raise
        try:
            return only_board(text, sized)[1]
        except NoughtsError:
            raise unclear from None
    if grid.rows > 1 or current.rows == 1 or "/" in text:
        return entry
    if grid.columns != len(current.cells):  # More often a slip of the finger than a wish.
        raise NotationError(
            f"Found {counted(grid.columns, 'cell')}, but this board has {len(current.cells)}. "
            "For another shape, end each row with /."
        )
    return Entry(1, Grid(current.rows, current.columns, grid.cells))


def _opened(state: PageState, entry: Entry) -> PageState:
    """Rules in the text win. The editor's k is kept only for a board of its shape."""
    grid, old = entry.grid or state.grid, state.rules
    same_shape = (grid.rows, grid.columns) == (old.rows, old.columns)
    kept = Rules(grid.rows, grid.columns, old.k if same_shape else None, old.first, old.misere)
    rules = entry.rules() if entry.stated or entry.moves else kept
    state = state.with_setup(Setup(grid, rules))
    if entry.moves:
        state = prefer(state, folds=preferences(state).folds | {"proof"})
    note = ("text", for_the_page(entry.note))
    return state.with_panel(PerBoard(state.setup, note=note, moves=entry.moves))
