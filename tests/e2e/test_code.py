"""Test my code, in the browser. Every run starts a worker, so each checks several things."""

import json
import pickle
import re

from playwright.sync_api import expect

from tests.e2e.checks import assert_accessible

FIRST_EMPTY = "def move(board):\n    return board.index('.')\n"
INLINE_GAME = """cells = [" "] * 6
while " " in cells:
    cells[int(input("Your move: ")) - 1] = "X"
    cells[cells.index(" ")] = "O"
"""


def editor(page):
    return page.locator("#code-editor .cm-content")


def run(page, source=None):
    """Press Run, and wait for this run's result."""
    result = page.locator("#code-result")
    if source is not None:
        editor(page).fill(source)
    number = int(result.get_attribute("data-run")) + 1
    page.locator("#code-run").click()
    page.wait_for_selector(f'#code-result[data-run="{number}"]:not([data-status="running"])')
    return result


def set_option(page, name, value):
    if page.locator("#code-options").get_attribute("open") is None:
        page.locator("#code-options summary").click()
    page.locator(f"#code-{name}").fill(value)
    page.locator(f"#code-{name}").blur()


def test_a_bot_a_validator_and_a_table(visit):
    page = visit()
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    assert not page.evaluate(
        "performance.getEntriesByType('resource').some(({name}) => name.includes('codemirror'))"
    )
    page.get_by_role("link", name="Test my code").click()
    page.locator("#code-example").select_option("first-empty")
    expect(editor(page)).to_contain_text('board.index(".")')
    assert any("codemirror" in url for url in requested)

    result = run(page)
    expect(result).to_contain_text("As X it can be beaten in 6 moves.")
    expect(result).to_contain_text("exactly 25/32, 1/24 and 17/96")
    page.get_by_role("button", name="As O").click()
    expect(result).to_contain_text("exactly 416/945, 4/105 and 493/945")
    page.get_by_role("button", name="Previous move").click()
    expect(page.locator("#code-game-O svg.mini")).to_have_attribute(
        "aria-label", "Board XOO/X../..."
    )
    page.locator("#code-unreachable summary").click()
    page.locator("#code-options summary").click()
    assert_accessible(page)
    page.get_by_role("button", name="Open on the board").click()
    expect(page.locator("#verdict")).to_have_attribute("data-status", "x_won")

    page.get_by_role("link", name="Test my code").click()
    page.locator("#code-example").select_option("counting-validator")
    page.locator("#code-full_only").check()
    expect(run(page)).to_contain_text("Wrong on 48 of 512 grids")
    expect(result).to_contain_text("Accepts boards where play went on after a line")

    table = json.dumps({"X../...": 4, "O../...": 1, ".X./...": None}).encode()
    upload = {"name": "policy.json", "mimeType": "application/json", "buffer": table}
    page.locator("input[type=file]").first.set_input_files(upload)
    expect(editor(page)).to_contain_text("null")
    expect(run(page)).to_contain_text("Left out 2: 1 from games that O began and 1 null.")
    expect(result.locator("[data-fault=no_entry]").first).to_be_visible()


def test_several_files_their_adapter_and_a_pickle(visit):
    def open_files(**files):
        page.locator("input[type=file]").first.set_input_files(
            [{"name": n.replace("_", "."), "mimeType": "", "buffer": b} for n, b in files.items()]
        )

    page = visit("#view=code")
    set_option(page, "rows", "2")
    open_files(
        cells_py=b"import numpy\n\ndef first(board):\n    return numpy.array(board).argmin()\n",
        bot_py=b"import cells\n\ndef choose(board):\n    return cells.first(board)\n",
    )
    expect(editor(page)).to_contain_text("import cells")
    expect(run(page)).to_contain_text("The page doesn't have NumPy")

    page.get_by_role("button", name="cells.py").click()
    expect(editor(page)).to_contain_text("import numpy")
    editor(page).fill("def first(board):\n    return board.index('.')\n")
    adapter = page.locator("#code-adapter-editor .cm-content")
    adapter.fill("def move(board, player):\n    return choose(board)\n")
    result = run(page)
    expect(result).to_contain_text("through your adapter")
    expect(adapter).to_contain_text("return choose(board)")
    assert_accessible(page)

    open_files(q_pkl=pickle.dumps({".../...": {0: 0.2, 1: 0.4}}))
    expect(page.locator("#code-attachment")).to_contain_text("q.pkl")
    expect(run(page)).to_contain_text("As X it is sparse")


def test_a_game_with_no_function_is_played_whole(visit):
    page = visit("#view=code")
    set_option(page, "rows", "2")
    result = run(page, INLINE_GAME)
    expect(result).to_contain_text("As O it can be beaten in 5 moves.")
    expect(result).to_contain_text("It is untested as X")
    expect(page.locator("#code-adapter-editor .cm-content")).to_contain_text("WholeGame")


def test_faults_in_the_code_harm_nothing(visit):
    page = visit("#view=code")
    set_option(page, "rows", "2")
    marked = page.locator(".code-fault-line")

    result = run(page, "x = 1\ndef move(board)\n    return 0\n")
    expect(result).to_contain_text("Line 2: SyntaxError")
    expect(marked).to_have_text("def move(board)")

    run(
        page,
        "def move(board):\n"
        "    print('<img src=x onerror=alert(1)>')\n"
        "    if board[1] == 'O': raise ValueError('<b>no</b>')\n"
        "    return board.index('.')\n",
    )
    expect(result).to_contain_text("Line 3: ValueError: <b>no</b>")
    expect(result).to_contain_text("It was given this board: XO./...")
    page.locator("#code-output summary").click()
    expect(page.locator("#code-output pre")).to_contain_text("<img src=x")
    expect(result.locator("img, b")).to_have_count(0)
    assert_accessible(page)

    for body, words in [
        ("return int(input('Where? '))", "Line 2: The code asked for input()"),
        ("import sys; sys.exit()", "Line 2: The code called exit()"),
        ("while True: print('flood' * 2000)", "Line 2: One call printed over"),
    ]:
        expect(run(page, f"def move(board):\n    {body}\n")).to_contain_text(words)
        expect(marked).to_contain_text(body)

    run(page, "def move(board):\n    cell = board.index('.')\n    board.clear()\n    return cell\n")
    expect(result).to_contain_text("It changes the board that it is given")
    expect(result).to_contain_text("As X it is unbeatable")
    expect(marked).to_have_count(0)


def test_endless_loops_stop_and_the_next_run_is_clean(visit):
    page = visit("#view=code")
    set_option(page, "rows", "2")
    set_option(page, "call_limit", "1")
    result = run(page, "def move(board):\n    while True: pass\n")
    # The limit on a trial's lines may stop it before the limit on its time does.
    expect(result).to_contain_text(re.compile(r"Line 2\b.*It may be an endless loop"))

    # No `while` loop here, so only ending the worker can stop it.
    run(page, "import builtins, itertools\nbuiltins.left = 1\nfor _ in itertools.count(): pass\n")
    expect(result).to_contain_text("One call ran for over 1 s")

    set_option(page, "call_limit", "600")
    editor(page).fill("while True: pass\n")
    editor(page).press("Control+Enter")
    expect(result).to_contain_text("Loading the code")
    page.get_by_role("button", name="Cancel").click()
    expect(result).to_contain_text("The run was cancelled")

    run(page, "import builtins, statistics\nassert not hasattr(builtins, 'left')\n" + FIRST_EMPTY)
    expect(result).to_contain_text("As X it is unbeatable")

    page.reload()
    expect(editor(page)).to_contain_text("import builtins, statistics")
    expect(page.locator("#code-call_limit")).to_have_value("600")
    expect(result).to_have_attribute("data-status", "idle")
    assert "builtins" not in page.url

    editor(page).press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Online judge")).to_be_focused()


def test_two_tabs_keep_their_own_drafts_and_see_each_other_s(visit):
    first = visit("#view=code")
    second = first.context.new_page()
    second.goto(first.url)
    expect(editor(second)).to_be_visible()
    editor(first).fill(FIRST_EMPTY)
    expect(second.locator("#code-history")).to_contain_text("Earlier drafts (1)")
    editor(second).press("#")
    expect(first.locator("#code-history")).to_contain_text("Earlier drafts (1)")
    first.reload()
    expect(editor(first)).to_have_text(FIRST_EMPTY.replace("\n", ""))
    first.close()

    second.locator("#code-history summary").click()
    expect(second.locator("#code-history pre")).to_have_text(FIRST_EMPTY)
    assert_accessible(second)
    second.get_by_role("button", name="Restore draft 1").click()
    expect(editor(second)).to_have_text(FIRST_EMPTY.replace("\n", ""))
    expect(second.locator("#code-history pre")).to_contain_text("#")
