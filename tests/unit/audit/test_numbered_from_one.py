"""Textbooks number the cells 1 to 9, in a list of ten or in a dict."""

import pytest

from noughts import audit_bot


def padded(board):
    copy = board[:]
    return min(cell for cell in range(1, 10) if copy[cell] == " ")


def keyed(board):
    return next(cell for cell, mark in board.items() if mark == " ")


@pytest.mark.parametrize(("bot", "form"), [(padded, "index 0 unused"), (keyed, "keys from 1")])
def test_the_layout_is_detected(bot, form):
    audit = audit_bot(bot, "O")
    assert form in audit.notes[0]
    assert str(audit.sides["O"].against["random"].bot.win) == "416/945"
