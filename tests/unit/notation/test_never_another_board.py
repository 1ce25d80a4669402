"""A text is read as the board that was meant, or gets a question. It is never another board."""

from random import Random

import pytest

from noughts import Grid, NotationError, Rules, read_board, read_boards
from tests import plain_validity
from tests.unit.notation.styles import drawn


def played(rows, columns, random):
    cells = ["."] * (rows * columns)
    count = random.randint(0, min(len(cells), 30))
    for move, cell in enumerate(random.sample(range(len(cells)), count)):
        cells[cell] = "XO"[move % 2]
    return Grid(rows, columns, "".join(cells))


def offered(entry):
    return [entry.grid] if entry.grid else [each.grid for each in entry.error.candidates]


def test_a_square_board_in_a_generated_style_is_itself_or_a_question():
    random, questions = Random(16), 0
    for _ in range(700):
        side = random.choice([3] * 10 + [4, 4, 5, 8, 9, 15])
        text = drawn(grid := played(side, side, random), random)
        (entry,) = read_boards(text)
        questions += entry.grid is None
        assert grid in offered(entry), text
    assert questions < 50


def test_an_oblong_board_is_itself_or_a_question_unless_it_is_written_just_like_a_batch():
    random = Random(16)
    for _ in range(400):
        size = tuple(random.sample(range(2, 12), 2))
        text = drawn(grid := played(*size, random), random)
        entry, *more = read_boards(text)
        if more or grid not in offered(entry):
            bare = not set(text) & set("|│║") and " : " not in text and " ! " not in text
            batch = bare and (size[1] == 9 or (size[1] == 10 and "," in text))
            assert batch or size == (3, 2), text  # A closing bar makes that one a 3x3 board.
            assert f"size={size}" in entry.note, text
            assert grid in offered(*read_boards(text, size)), text


def test_blank_rows_are_not_taken_for_padding():
    assert Grid.empty(5, 5) in offered(*read_boards("     | | | | \n" * 5))


def test_every_position_with_spaces_for_blanks():
    grids = [Grid(3, 3, "".join(board)) for board in plain_validity.valid_boards(Rules())]
    texts = [str(grid).replace(".", " ") for grid in grids]
    assert len(grids) == 5478
    assert [read_board(text) for text in texts] == grids
    assert [entry.grid for entry in read_boards("\n".join(texts))] == grids


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("*x0\nx**\n0*x", [".XO/X../O.X", "OX./XOO/.OX"]),
        ("X 0 0\n0 0 0\n0 0 0", ["XOO/OOO/OOO", "X../.../..."]),
        (". * .\n. O .\n* . .", [".X./.O./X..", ".../.O./..."]),
        ("[1, 0, None, None, 1, None, None, None, 0]", ["XO./.X./..O", "OX./.O./..X"]),
        ("XO_\n___\n_X_\n___\n__O", ["XO./.../.X./.../..O", "XO./.X./..O"]),
    ],
)
def test_a_question_carries_its_boards_and_each_remedy_picks_one(text, boards):
    with pytest.raises(NotationError, match="can be read in 2 ways") as raised:
        read_board(text)
    assert [str(candidate.grid) for candidate in raised.value.candidates] == boards
    for grid, _, (kind, values) in raised.value.candidates:
        option = {"marks": values[0]} if kind == "marks" else {"size": values}
        assert read_board(text, **option) == grid
