from playwright.sync_api import expect

from noughts.symmetry.burnside import count_arrangements
from noughts.words import digits
from tests.e2e.checks import assert_accessible

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def ask(page, **numbers):
    for name, number in numbers.items():
        field = page.locator(f"#symmetry-{name}")
        field.fill(str(number))
        # The last answer may redraw the field between Playwright's selecting and its typing.
        if field.input_value() != str(number):
            field.fill(str(number))
        field.press("Enter")


def press(page, name):
    page.get_by_role("button", name=name).press("Enter")


def test_the_classic_question_by_keyboard(visit):
    page = visit("#view=symmetry", permissions=CLIPBOARD)
    expect(page.locator("[data-group]")).to_have_text(["126", "34", "23"])
    expect(page.locator(".fixed .number")).to_have_text(["126", "2", "6", "2", *["12"] * 4])
    expect(page.locator("#burnside-rotate-90 svg text")).to_have_text(list("111122223"))

    press(page, "Show the boards unchanged by mirror left-right")
    expect(page.locator("#boards-fixed a")).to_have_count(12)
    expect(page.locator("#burnside-mirror-left-right button")).to_be_focused()

    assert_accessible(page)

    press(page, "The classes")
    page.press("#symmetry-corners", "Space")
    for held, count in enumerate([2, 6, 11, 3, 1]):
        expect(page.locator(f"#boards-{held} a")).to_have_count(count)

    press(page, "Cycle index")
    expect(page.locator("#symmetry-expansion math .asked")).to_have_text("23")
    press(page, "Copy LaTeX of the expansion")
    expect(page.locator("#notice")).to_contain_text("Copied")
    assert r"\boxed{23} x^{5} o^{4}" in page.evaluate("navigator.clipboard.readText()")

    page.press("#symmetry-table summary", "Enter")
    expect(page.locator(".polya .asked")).to_have_text("23")
    assert_accessible(page)

    page.get_by_role("button", name="Rotations", exact=True).press("Enter")
    expect(page.locator(".polya .asked")).to_have_text("34")
    press(page, "The classes")
    page.locator("#boards-4 a").press("Enter")
    expect(page.locator("#notation")).to_have_value("OXO/XXX/OXO")


def test_other_sizes_and_the_editors_board(visit):
    page = visit("#board=X..X/..../O..O&k=3&view=symmetry")
    ask(page, columns=4)
    press(page, "Census of play")
    expect(page.locator("#symmetry-census")).to_contain_text("111,973")
    assert_accessible(page)

    page.emulate_media(reduced_motion="no-preference")
    page.get_by_role("button", name="Your board", exact=True).click()
    expect(page.locator("#symmetry-own .playable")).to_have_count(2)
    page.evaluate("addEventListener('animationstart', e => window.moved = e.target.dataset.motion)")
    page.locator("#symmetry-own").get_by_role("button", name="Mirror top-bottom").click()
    page.wait_for_function("window.moved === 'mirror top-bottom'")
    expect(page.locator("#symmetry-own [role=status]")).to_have_text("Mirror top-bottom: changed")

    ask(page, rows=1, columns=1)
    expect(page.locator("#symmetry-answer [role=alert]")).to_contain_text("from 0 to 1")
    press(page, "Fit the marks to the board")
    expect(page.locator("[data-group]")).to_have_text(["1", "1", "1"])

    ask(page, rows=100, columns=100, x=3000, o=3000)
    count = digits(count_arrangements(100, 100, x=3000, o=3000), ",")
    expect(page.locator("[data-group=all] .number")).to_have_text(count)
    press(page, "The classes")
    first = page.locator("#boards-classes li").first
    expect(first).to_contain_text("3,000 X, 3,000 O, 4,000 blanks")
    press(page, "Next page")
    expect(first).to_contain_text("2,999 O")
    expect(page.get_by_role("button", name="Next page")).to_be_focused()
    assert_accessible(page)
