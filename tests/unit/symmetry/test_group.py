from itertools import product

import pytest

from noughts.board import Grid
from noughts.errors import SettingError
from noughts.symmetry import GROUPS, canonical, equivalent_moves, images, stabiliser, symmetries
from tests import plain_symmetry as slow

board = Grid.from_notation


@pytest.mark.parametrize("group", GROUPS)
def test_the_motions_are_the_turns_and_flips_each_once(group):
    for rows, columns in product(range(1, 7), repeat=2):
        motions = symmetries(rows, columns, group)
        cells = tuple(range(rows * columns))
        assert motions[0].targets == cells
        assert sorted(m.targets for m in motions) == slow.permutations(rows, columns, group)
        for motion in motions:
            moved = motion.move("".join(map(chr, cells)))
            assert tuple(ord(moved[target]) for target in motion.targets) == cells
            assert tuple(sorted(sum(motion.cycles, ()))) == cells
            for cycle in motion.cycles:
                assert tuple(motion.targets[cell] for cell in cycle) == cycle[1:] + cycle[:1]


def test_names_say_what_the_motions_do():
    assert {m.name: str(m.apply(board("XO./.../..."))) for m in symmetries(3, 3)} == {
        "identity": "XO./.../...",
        "rotate 90°": "..X/..O/...",
        "rotate 180°": ".../.../.OX",
        "rotate 270°": ".../O../X..",
        "mirror left-right": ".OX/.../...",
        "mirror top-bottom": ".../.../XO.",
        "mirror main diagonal": "X../O../...",
        "mirror other diagonal": ".../..O/..X",
    }


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 4), (5, 1), (2, 2), (2, 3)])
@pytest.mark.parametrize("group", GROUPS)
def test_orbit_times_stabiliser_is_the_group(rows, columns, group):
    for cells in map("".join, product("XO.", repeat=rows * columns)):
        grid, orbit = Grid(rows, columns, cells), slow.orbit(cells, rows, columns, group)
        assert {image.cells for image in images(grid, group)} == orbit
        assert canonical(grid, group).cells == max(orbit)
        assert len(orbit) * len(stabiliser(grid, group)) == len(symmetries(rows, columns, group))


def test_equivalent_moves():
    assert equivalent_moves(Grid.empty()) == [(0, 2, 6, 8), (1, 3, 5, 7), (4,)]
    assert equivalent_moves(board("X../.O./..X")) == [(1, 3, 5, 7), (2, 6)]
    assert equivalent_moves(board("XO./.../...")) == [(cell,) for cell in range(2, 9)]


@pytest.mark.parametrize("arguments", [(3, 3, "mirrors"), (0, 3), (3, -1)])
def test_bad_settings_are_refused(arguments):
    with pytest.raises(SettingError):
        symmetries(*arguments)
