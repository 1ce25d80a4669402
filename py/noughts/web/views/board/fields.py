"""Fields that keep the user's text, with a message, when it couldn't be used."""

from noughts.web.html import Child, el
from noughts.web.pictures import candidate_boards
from noughts.web.state import PageState
from noughts.web.views.board.panel import per_board
from noughts.web.widgets import message

_LONGEST_KEPT = 20_000


def text_of(state: PageState, action: str, current: object) -> str:
    refused, text, _ = per_board(state).refused
    return text if refused == action and len(text) <= _LONGEST_KEPT else str(current)


def complaint(state: PageState, *actions: str) -> Child:
    refused, _, why = per_board(state).refused
    return refused in actions and message(why, "error")


def text_area(
    state: PageState, label: str, action: str, current: str, **attributes: object
) -> Child:
    field = el(
        "textarea.one-line",
        text_of(state, action, current),
        rows=1,
        spellcheck="false",
        autocapitalize="off",
        enterkeyhint="done",
        data_on=f"board.{action}",
        data_enter_sends=True,
        aria_invalid=per_board(state).refused[0] == action,
        **attributes,
    )
    return [
        el("div.field", el("label.label", label, for_=attributes["id"]), field),
        complaint(state, action),
        _candidates(state) if per_board(state).refused[0] == action else _note(state, action),
    ]


def _candidates(state: PageState) -> Child:
    grids = [entry.grid for entry in per_board(state).candidates if entry.grid]
    choices = (
        (grid, f"{grid.rows}x{grid.columns}", "board.candidate", number)
        for number, grid in enumerate(grids)
    )
    return bool(grids) and el("div", candidate_boards(choices), id="candidates")


def _note(state: PageState, action: str) -> Child:
    field, note = per_board(state).note
    return field == action and note and message(note)
