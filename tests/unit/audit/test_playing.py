"""Games whose bot can't be called, so that they must be played. The board is 2x3, for speed.

Each is unbeatable as it stands, and loses once its bot stops blocking.
"""

from textwrap import dedent

import pytest

from noughts.audit.guard import ADAPTER, Failure
from noughts.audit.opponent import opponent_from
from noughts.audit.request import Request, answer
from noughts.board import Rules
from noughts.budget import Budget

RULES = Rules(2, 3, 3)
BLOCKS, NEVER_BLOCKS = 'for mark in "OX"', 'for mark in "O"'

# Sets `reply` from `cells`. It is pasted into each game, so that no function holds it.
THINKING = """
free = [i for i in range(6) if cells[i] == " "]
wanted = [i for mark in "OX" for i in free if cells[i // 3 * 3:][:3].count(mark) == 2]
reply = (wanted + free)[0]
""".strip().replace("\n", "; ")

CONSOLE = """
    import os
    name = input("What is your name? ")
    level = input("Level: (E)asy, (M)edium or (H)ard, which is nearly minimax? ").upper()
    assert level in ("E", "M", "H")
    first = input("Do you want to go first? (y/n) ") == "y"
    cells = [" "] * 6
    for turn in range(6):
        os.system("cls")
        if turn % 2 != first:
            cells[int(input("Row: ")) * 3 + int(input("Column: "))] = "X"
        else:
            THINK
            cells[reply if level == "H" else free[-1]] = "O"
"""

GAMES = {
    "console": CONSOLE,
    "a drawing for a board": """
        drawing = "1 | 2 | 3\\n4 | 5 | 6"
        while True:
            drawing = drawing.replace(input("Cell? "), "X")
            cells = [" " if cell.isdigit() else cell for cell in drawing if cell.isalnum()]
            THINK
            drawing = drawing.replace(str(reply + 1), "O")
        """,
    "a variable for each cell": """
        a, b, c, d, e, f = 1, 2, 3, 4, 5, 6
        while True:
            globals()["abcdef"[int(input("Cell? ")) - 1]] = "X"
            def think(cells):
                THINK
                globals()["abcdef"[reply]] = "O"
            think([mark if mark in ("X", "O") else " " for mark in (a, b, c, d, e, f)])
        """,
    "tkinter": """
        import tkinter as tk
        import a_package_that_is_not_installed
        root = tk.Tk()
        def clicked(number):
            buttons[number].config(text="X")
            cells = [button["text"] for button in buttons]
            THINK
            root.after(300, lambda: buttons[reply].config(text="O"))
        buttons = [tk.Button(root, text=" ", command=lambda n=n: clicked(n)) for n in range(6)]
        root.mainloop()
        """,
    "pygame": """
        import pygame
        screen = pygame.display.set_mode((300, 200))
        rows, waiting = [[" "] * 3, [" "] * 3], True
        while True:
            x, y = pygame.mouse.get_pos()
            for event in pygame.event.get():
                if event.type == pygame.MOUSEBUTTONDOWN and waiting:
                    rows[y // 100][x // 100], waiting = "X", False
            if not waiting:
                cells = rows[0] + rows[1]
                THINK
                rows[reply // 3][reply % 3], waiting = "O", True
            pygame.display.flip()
        """,
}


def program(game):
    return dedent(game).replace("THINK", THINKING)


def audit(source, **options):
    return answer(Request(source, "game.py", RULES, **options), Budget())


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_played_and_a_planted_bug_is_found(name):
    source = program(GAMES[name])
    assert audit(source, side="O").result.unbeatable
    broken = audit(source.replace(BLOCKS, NEVER_BLOCKS), side="O").result
    assert len(broken.losing_game) == 5


def test_the_menu_is_answered_for_each_side_and_the_adapter_can_be_handed_back():
    source = program(CONSOLE)
    reply = audit(source)
    assert list(reply.result.sides) == ["X", "O"]
    assert 'As O, each game began with "Ann", "H" and "y".' in reply.notes
    assert audit(source, adapter=reply.adapter).result.unbeatable
    assert not audit(source, adapter=reply.adapter.replace('"H"', '"E"')).result.unbeatable


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"game.py"', '"other.py"', "must be game.py"), ('"0\\n0", ', "", "each of the 6 cells")],
)
def test_a_slip_in_the_adapter_is_named(old, new, cause):
    source = program(CONSOLE)
    adapter = audit(source, side="O").adapter.replace(old, new)
    failure = audit(source, adapter=adapter).result
    assert (failure.file, failure.line) == (ADAPTER, 1)
    assert cause in failure.cause


def test_a_side_that_the_game_does_not_offer_gets_no_verdict():
    reply = audit(program(GAMES["tkinter"]))
    assert list(reply.result.sides) == ["O"]
    assert any(note.startswith("It is untested as X") for note in reply.notes)


def test_a_played_game_can_be_an_opponent():
    reply = audit(program(CONSOLE), side="O", kind="bot", patient=True)
    assert list(opponent_from(reply, "O", RULES, "game.py").player.answers["X../..."]) == [1]


def test_a_game_for_two_people_gets_no_verdict():
    source = 'cells = [" "] * 6\nfor mark in "XOXOXO":\n    cells[int(input("Cell? "))] = mark\n'
    assert isinstance(audit(source).result, Failure)


def test_a_beaten_bot_gets_no_verdict_if_no_level_was_chosen():
    source = program(GAMES["tkinter"]).replace(BLOCKS, NEVER_BLOCKS)
    assert "it has levels" in audit(f"difficulty = 1\n{source}").result.cause


def test_an_error_late_in_a_game_is_given_with_its_line():
    source = program(CONSOLE) + "        assert cells[4:] != ['X', 'X']\n"
    failure = audit(source, side="O").result
    assert (failure.cause, failure.line) == ("AssertionError", source.count("\n"))


def test_a_game_may_fill_the_last_cell_for_the_person():
    source = program(CONSOLE) + "        if turn == 4: cells[cells.index(' ')] = 'X'; break\n"
    assert list(audit(source, side="X").result.sides) == ["X"]


def test_every_draw_is_tried():
    source = program(CONSOLE).replace("(wanted + free)[0]", "random.choice(wanted[:1] or free)")
    assert audit(f"import random\n{source}", side="O").result.unbeatable
    careless = source.replace("wanted[:1] or free", "wanted * 3 + free")
    assert audit(f"import random\n{careless}", side="O").result.losing_game


def test_a_function_that_loses_only_out_of_its_game_is_not_blamed():
    source = """
        def computer_move(board):
            return board.index(" ")
        cells = [" "] * 6
        for _ in range(3):
            cells[int(input("Cell? "))] = "X"
            THINK
            cells[reply if wanted else computer_move(cells)] = "O"
        """
    reply = audit(program(source), side="O")
    assert reply.result.unbeatable
    assert reply.notes[-1].startswith("Called directly, computer_move lost")


def test_playing_leaves_files_alone(tmp_path):
    scores = tmp_path / "scores.txt"
    scores.write_text("3 wins")
    saving = f"open({str(scores)!r}, 'w').write('0'); os.remove({str(scores)!r})"
    assert audit(program(CONSOLE).replace('os.system("cls")', saving), side="O").result.unbeatable
    assert scores.read_text() == "3 wins"
