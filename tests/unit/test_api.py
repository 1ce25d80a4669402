import subprocess
import sys

import pytest

import noughts
from noughts.cli.main import COMMANDS
from noughts.site.sources import page_folder


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (page_folder() / "docs/library.md").read_text(encoding="utf-8")
    for name in noughts.__all__:
        assert getattr(noughts, name).__name__ == name
        assert f"`{name}" in manual


def test_importing_the_package_imports_none_of_its_parts():
    script = "import sys, noughts; print([m for m in sys.modules if m.startswith('noughts.')])"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=page_folder() / "py")
    assert printed.strip() == b"[]"


def test_functions_take_a_board_in_any_form():
    position = noughts.check("XO./.X./..O").position
    for board in ["xo..x...o", (1, 2, 0, 0, 1, 0, 0, 0, 2), ["XO ", " X ", "  O"], position.grid]:
        assert noughts.suggest(board) == noughts.suggest(position)
        assert noughts.canonical(board) == noughts.canonical(position)
    with pytest.raises(noughts.InvalidPosition, match="O moved after X"):
        noughts.solve("XXX/OO./..O")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(cli, command):
    done = cli(command, "--help")
    assert done.returncode == 0
    assert f"noughts {command}" in done.stdout.partition("examples:")[2]
