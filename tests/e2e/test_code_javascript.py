"""JavaScript in Test my code, which runs in the throwaway worker itself."""

from playwright.sync_api import expect

from tests.e2e.test_code import editor, run, set_option
from tests.unit.audit.javascript.programs import TUTORIAL
from tests.unit.audit.javascript.test_pages import CARELESS, OBJECTS

COUNTING = """\
const [, ...rows] = require("fs").readFileSync(0, "utf8").trim().split("\\n");
for (const row of rows) console.log(row.split("X").length === 6 ? "Valid" : "Invalid");
"""


def test_a_bot_an_error_a_solution_and_a_whole_page(visit):
    page = visit("#view=code")
    result = run(page, TUTORIAL)
    expect(result).to_contain_text("The bot is the function bestSpot")
    expect(result).to_contain_text("unbeatable", ignore_case=True)
    expect(editor(page).locator(".code-keyword").first).to_have_text("var")
    expect(page.locator("#code-adapter-editor")).to_contain_text("function move(board, player)")

    run(page, "function move(board) {\n  return bord.indexOf('.');\n}\n")
    expect(result).to_contain_text("bord is not defined")
    expect(page.locator("#code-editor .code-fault-line")).to_contain_text("bord")

    page.locator("#code-judge").select_option("gfg")
    expect(run(page, COUNTING)).to_contain_text("Wrong answer on 48 of 512 boards.")

    page.locator("#code-judge").select_option("")
    set_option(page, "rows", "2")
    files = {
        "index.html": "<!doctype html>\n<body>\n  <script src='js/game.js'></script>\n</body>\n",
        "game.js": f"{CARELESS}pick = pick.bind(null);{OBJECTS}",
        "style.css": "",
    }
    page.locator("input[type=file]").first.set_input_files(
        [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files.items()]
    )
    expect(editor(page)).to_contain_text("doctype")
    expect(run(page)).to_contain_text("played by clicking on its cells")
    expect(result).to_contain_text("beaten in 5 moves")
