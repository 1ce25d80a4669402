"""A game that can be stepped through, or opened on the main board."""

from noughts.audit.game import Game
from noughts.web.html import Html, el
from noughts.web.pictures import board_picture
from noughts.web.views.code.panel import Panel
from noughts.web.widgets import button, stepper


def replay(key: str, game: Game, panel: Panel) -> Html:
    """It starts at the game's end."""
    on, last = f"code.place-{key}", len(game.moves)
    step = min(panel.places.get(key, last), last)
    position = game.positions()[step]
    board = el(
        "button.mini-board",
        board_picture(position.grid, game.moves[:step][-1:]),
        el("span.caption", "Open on the board"),
        type="button",
        data_on="code.replay",
        data_value=key,
    )
    turns = [
        button(turn, on, number, aria_pressed=number == step)
        for number, turn in enumerate(game.turns(), 1)
    ]
    controls = el(
        "div.stack",
        el("div.row.code-turns", turns, role="group", aria_label="Moves"),
        stepper(on, step, last),
    )
    nothing = el("p.quiet", "No move has been made yet.")
    return el("div.code-replay", board, controls if last else nothing, id=f"code-game-{key}")
