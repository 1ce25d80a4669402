import sys

import pytest

from noughts.cli.main import main


@pytest.fixture
def run(capsys):
    def run(*words):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("words", "boards"),
    [
        (["XO./.X./..O", "--to", "notation", "X../.../..."], ["XO./.X./..O", "X../.../..."]),
        (["-O-/-X-/--X", "--to=notation", "---------"], [".O./.X./..X", ".../.../..."]),
        (["--x", "-o-", "---", "--to", "notation"], ["..X/.O./..."]),
        (["--to", "notation", "--", "--X/---/---"], ["..X/.../..."]),
    ],
)
def test_boards_may_begin_with_a_dash_and_stand_anywhere(run, words, boards):
    assert run("check", *words) == (0, "\n".join(boards) + "\n", "")


def test_dashed_values_reach_their_options(run):
    assert "loss -1/2" in run("mdp", "--size", "2x2", "--loss", "-1/2")[1]
    assert '"board": ".X/.."' in run("mdp", "--board", "-X/--", "--json")[1]
    assert '"count": 23' in run("count", "--x", "5", "--o", "4", "--json")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chek"], "'chek' is not a command"),
        (["XO./.X./..O"], "is not a command"),
        (["check", "--size", "-x"], "'-x' is not a size"),
        (["census", "--jsn"], "unrecognized arguments: --jsn"),
    ],
)
def test_bad_usage_leads_with_its_cause(run, words, cause):
    status, out, err = run(*words)
    assert (status, out) == (2, "")
    assert cause in err.splitlines()[0]


def test_help_is_a_word_too(run):
    assert run("help") == run("--help") == run()
    assert run("help", "count") == run("count", "--help")


def test_closed_output_is_reported(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert run("census") == (2, "", "noughts: Standard output is closed.\n")


def test_messages_stay_off_the_output_when_errors_are_closed(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", None)
        assert run("check", "XQ./.X./..O", "--json") == (2, "", "")


def test_emoji_survive_an_ascii_locale(run):
    board = "❌⭕⬜⬜❌⬜⬜⬜⭕".encode().decode("ascii", "surrogateescape")
    assert run("check", board, "--to", "notation") == (0, "XO./.X./..O\n", "")
