"""Pasting into the notation field, and answering the reader's questions."""

from playwright.sync_api import expect

from tests.e2e.board import expect_board, press
from tests.e2e.checks import assert_accessible


def test_a_pasted_board_replaces_the_text_and_an_unclear_one_is_asked_about(visit):
    page = visit("#board=X../.../...", permissions=["clipboard-read", "clipboard-write"])

    def paste(text):
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        page.locator("#notation").press("End")
        page.keyboard.press("ControlOrMeta+V")

    paste(" X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   | O ")
    expect_board(page, "XO./.X./..O")

    paste("| * | x | 0 |\n| x | * | * |\n| 0 | * | x |")
    candidates = page.locator(".candidates button")
    expect(candidates).to_have_count(2)
    expect(candidates.first).to_be_in_viewport(ratio=0.9)
    assert_accessible(page)
    candidates.first.click()
    expect_board(page, ".XO/X../O.X")

    paste("O../.../...")
    press(page, "Let O go first")
    expect_board(page, "O../.../...", "x_to_move")

    paste("(;SZ[3];B[bb];W[aa];B[cc])")
    expect(page.locator("#move-list")).to_have_value("b2 a1 c3")

    paste("X")  # A mark or two is an edit.
    expect(page.locator("#notation")).to_have_value("O../.X./..XX")
