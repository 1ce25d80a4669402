"""Shorthand for the Board view."""

from playwright.sync_api import expect

_MARKS = """[...document.querySelectorAll("#board [data-cell]")]
  .map((cell) => cell.dataset.mark || ".").join("")"""


def cell(page, number):
    return page.locator(f'#board [data-cell="{number}"]')


def click(page, *numbers):
    for number in numbers:
        cell(page, number).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, name):
    page.locator(f"#fold-{name} summary").click()
    expect(page.locator(f"#fold-{name} > .stack > *").first).to_be_attached()


def type_board(page, text):
    page.locator("#notation").fill(text)
    page.locator("#notation").press("Enter")


def marks(page):
    return page.evaluate(_MARKS)


def cells_with(page, attribute):
    script = "cells => cells.map(cell => Number(cell.dataset.cell))"
    return page.eval_on_selector_all(f"#board [data-{attribute}]", script)


def expect_board(page, notation, status=None):
    expect(page.locator("#notation")).to_have_value(notation)
    # A large board's rows can be a few frames behind.
    page.wait_for_function(
        f"marks => marks === {_MARKS}", arg=notation.replace("/", ""), polling=20
    )
    if status:
        expect(page.locator("#verdict")).to_have_attribute("data-status", status)


def expect_engine(page, state):
    expect(page.locator("html")).to_have_attribute("data-engine", state)


def empty(rows, columns):
    return "/".join(["." * columns] * rows)
