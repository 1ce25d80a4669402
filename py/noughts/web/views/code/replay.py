"""A game that can be stepped through, or opened on the main board."""

from noughts.audit.game import Game
from noughts.web.html import Html, el
from noughts.web.pictures import mini_board
from noughts.web.views.code.panel import Panel
from noughts.web.widgets import button, icon_button


def replay(key: str, game: Game, panel: Panel) -> Html:
    """It starts at the game's end."""
    on, last = f"code.place-{key}", len(game.moves)
    step = min(panel.places.get(key, last), last)
    position = game.positions()[step]
    board = mini_board(position.grid, position.rules, highlighted=game.moves[:step][-1:])
    turns = [
        button(turn, on, number, aria_pressed=number == step)
        for number, turn in enumerate(game.turns(), 1)
    ]
    at_start = "" if step else "This is the start of the game."
    at_end = "" if step < last else "This is the end of the game."
    controls = el(
        "div.stack",
        el("div.row.code-turns", turns, role="group", aria_label="Moves"),
        el(
            "div.row",
            icon_button("previous", "Previous move", on, step - 1, why_not=at_start),
            icon_button("next", "Next move", on, step + 1, why_not=at_end),
            button("Open on the board", "code.replay", key, class_="quiet"),
        ),
    )
    nothing = el("p.quiet", "No move has been made yet.")
    return el("div.code-replay", board, controls if last else nothing, id=f"code-game-{key}")
