"""Repairs, held to a search through every valid board."""

from random import Random

import pytest

from noughts.board import Grid, Rules
from noughts.budget import Budget
from noughts.errors import SettingError
from noughts.validity import judge, repairs
from noughts.validity.repair.bounded import nearest_found
from tests import plain_validity


def random_grids(rules, number, seed=0):
    random = Random(seed)
    for _ in range(number):
        marks = random.choices("XO.", [random.random() for _ in range(3)], k=rules.size)
        yield Grid(rules.rows, rules.columns, "".join(marks))


def assert_sound(grids, distance, grid, rules):
    assert len(set(grids)) == len(grids) > 0
    for repaired in grids:
        assert judge(repaired, rules).valid, (grid, repaired)
        assert plain_validity.distance(grid.cells, repaired.cells) == distance, (grid, repaired)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(1, 1),
        Rules(2, 2, 1),
        Rules(1, 5, 2, "either"),
        Rules(2, 3, 2, "O"),
        Rules(2, 2, 3),
        Rules(),
        Rules(3, 3, 2, "either"),
    ],
    ids=str,
)
def test_the_repairs_are_exactly_the_nearest_valid_boards(rules):
    valid = plain_validity.valid_boards(rules)
    every = (Grid(rules.rows, rules.columns, board) for board in plain_validity.boards(rules))
    for grid in every if rules.size <= 6 else random_grids(rules, 80):
        found = repairs(grid, rules, limit=10_000)
        boards = {repaired.cells for repaired in found.grids}
        assert (found.distance, boards) == plain_validity.nearest(valid, grid.cells), grid
        assert found.minimal


@pytest.mark.parametrize(
    "rules",
    [Rules(4, 4), Rules(4, 4, 3, "O"), Rules(3, 4, 2, "either"), Rules(1, 12, 3), Rules(2, 3, 1)],
    ids=str,
)
def test_the_search_for_big_boards_agrees_with_the_exact_method(rules):
    for grid in random_grids(rules, 60):
        exact = repairs(grid, rules, limit=3)
        assert_sound(exact.grids, exact.distance, grid, rules)
        if exact.distance:
            grids, distance, minimal = nearest_found(judge(grid, rules), Budget(), 3)
            assert (distance, minimal) == (exact.distance, True), grid
            assert_sound(grids, distance, grid, rules)


@pytest.mark.parametrize("rules", [Rules(5, 5, 1), Rules(19, 19), Rules(60, 60, 3)], ids=str)
def test_with_no_time_a_repair_is_still_valid(rules):
    for grid in random_grids(rules, 6):
        found = repairs(grid, rules, Budget(0))
        assert_sound(found.grids, found.distance, grid, rules)


def test_minimal_is_claimed_only_when_proved():
    rules = Rules(19, 19)
    grid = Grid(19, 19, ("X" * 11).ljust(361, "."))
    hurried, finished = repairs(grid, rules, Budget(0)), repairs(grid, rules, Budget())
    assert (hurried.distance, hurried.minimal) == (10, False)
    assert (finished.distance, finished.minimal, len(finished.grids)) == (5, True, 12)


def test_a_short_list_offers_marks_lifted_swapped_and_added():
    found = repairs(Grid.from_notation("XX./.../..."), limit=3)
    assert {(grid.count("X"), grid.count("O")) for grid in found.grids} == {(1, 0), (1, 1), (2, 1)}
    with pytest.raises(SettingError):
        repairs(Grid.empty(), limit=0)
