"""JavaScript in the shapes that people write it, audited with no options."""

from fractions import Fraction

import pytest

from noughts.audit.guard import ADAPTER, Failure
from noughts.audit.request import Request, answer
from noughts.audit.runners.javascript import engine
from noughts.audit.runners.javascript.modules import companions, is_javascript
from noughts.board import Position, Rules
from noughts.budget import Budget
from noughts.cli.auditing.files import request_for
from tests.unit.audit.javascript.programs import (
    CHOSEN_ON_THE_PAGE,
    ON_THE_BOARD,
    SKETCH,
    SOUND,
    TUTORIAL,
    WINS,
)

pytestmark = pytest.mark.usefixtures("shared_node")


def audited(source, beside=None, **options):
    options = {"side": "O"} | options
    return answer(Request(source, "bot.js", beside=beside or {}, **options), Budget())


def as_o(reply):
    assert not isinstance(reply.result, Failure), reply.result
    return reply.result.sides["O"]


@pytest.mark.parametrize("shape", SOUND)
def test_a_sound_bot_is_unbeatable(shape):
    assert as_o(audited(*SOUND[shape])).unbeatable


@pytest.mark.parametrize(
    ("source", "beside"),
    [
        (TUTORIAL.replace(",[2,4,6]", ""), {}),
        (ON_THE_BOARD.replace("X: 1, O: -1", "X: -1, O: 1"), {"sketch.js": SKETCH}),
        (CHOSEN_ON_THE_PAGE.replace(",[2,4,6]", ""), {}),
    ],
    ids=["a diagonal left out", "scores for the wrong side", "marks chosen on the page"],
)
def test_a_planted_bug_is_found(source, beside):
    assert as_o(audited(source, beside)).defeat


def test_the_adapter_can_be_edited_and_handed_back():
    source = "let board = [];\nfunction aiMove() { board[board.indexOf('')] = 'O'; }"
    fitted = audited(source)
    again = audited(source, adapter=fitted.adapter)
    assert as_o(again).defeat == as_o(fitted).defeat
    assert "through your adapter" in again.notes[0]
    broken = audited(source, adapter="function move(board) {\n  return nothing;\n}").result
    assert (broken.file, broken.line) == (ADAPTER, 2)
    assert "must define" in audited("function move(board) {}", adapter="1;").result.cause


@pytest.mark.parametrize(
    ("draw", "chances"),
    [
        ("Math.floor(Math.random() * free.length)", [Fraction(1, 3)] * 3),
        ("parseInt(Math.random() * free.length)", [Fraction(1, 3)] * 3),
        ("Math.round((free.length - 1) * Math.random())", [0.25, 0.5, 0.25]),
        ("Math.random() < 0.25 ? 0 : free.length - 1", [0.25, 0, 0.75]),
        ("Math.floor(Math.random() * Math.random() * free.length)", None),
        ("Math.floor(Math.random() * (free.length - 0.5))", None),
        ("Math.random() * 1e9 < 1 ? free.length - 1 : 0", None),
        ("first % free.length", None),
    ],
)
def test_draws_are_exact_only_where_they_can_be_listed(draw, chances):
    source = f"""const first = {"Math.floor(Math.random() * 9)" if "first" in draw else 0};
    function move(board) {{
      const free = [...board.keys()].filter((i) => board[i] === ".");
      return free[{draw}];
    }}"""
    rules = Rules(2, 2, 2)
    found = as_o(audited(source, rules=rules))
    assert bool(found.doubt) == (chances is None)
    if chances:
        weights = found.moves[Position.start(rules).play(0)]
        assert [Fraction(weights.get(c, 0), sum(weights.values())) for c in (1, 2, 3)] == chances


def test_a_validator_is_graded_and_a_missing_rule_found():
    source = f"""{WINS}
    var validTicTacToe = function(board) {{
      const cells = [...board[0], ...board[1], ...board[2]];
      const lead = cells.filter(c => c === 'X').length - cells.filter(c => c === 'O').length;
      if (hasWon(cells, 'X') && lead !== 1) return false;
      return lead === 1 || lead === 0;
    }};"""
    result = audited(source, judge="gfg").result
    assert [mistake.code for mistake in result.mistakes] == ["both_won", "played_after_win"]


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (TUTORIAL.replace("return best;", "return bset;"), 25, "ReferenceError: bset is not"),
        ("function move(board) {\n  let a = ;\n  return 1;\n}", 2, "SyntaxError"),
        ("function move(board) {\n  if (board) {\n  return 1;\n}", 4, "SyntaxError"),
        ("function move(b) {\n  for (;;) try { while (b) {} } catch {}\n}", 2, "never to end"),
        ("const a = 1;\nlet b = null.x;\nconst move = (board) => 4;", 2, "TypeError"),
    ],
)
def test_an_error_has_its_line(source, line, cause):
    reply = audited(source)
    assert cause in reply.result.cause
    assert reply.result.line == line
    assert "function move" in reply.adapter


@pytest.mark.parametrize(
    "test", ['document.getElementById("level").value === "hard"', "lastClicked !== 4"]
)
def test_a_bot_is_not_blamed_for_what_the_adapter_left_out(test):
    source = f"""let lastClicked = 4;
    function clicked(cell) {{ lastClicked = cell; }}
    function aiMove(board) {{ return {test} ? board.lastIndexOf("") : board.indexOf(""); }}"""
    assert audited(source).result.cause.startswith("No verdict: aiMove went wrong")


def test_a_bot_is_not_blamed_for_an_argument_that_was_left_out():
    source = """class Bot {
      constructor(luck) { this.luck = luck; }
      makeMove(board) { return this.luck === 0 ? board.lastIndexOf("") : board.indexOf(""); }
    }"""
    assert "it reads luck" in audited(source).result.cause


def test_scripts_share_variables_but_two_answers_do_not():
    assert companions(ON_THE_BOARD, {"sketch.js": SKETCH, "rival.js": TUTORIAL}) == ["sketch.js"]


def test_a_page_names_the_scripts_in_other_folders(tmp_path):
    (tmp_path / "ai").mkdir()
    (tmp_path / "ai/bot.js").write_text(ON_THE_BOARD)
    (tmp_path / "sketch.js").write_text(SKETCH)
    assert not request_for(tmp_path / "ai/bot.js").beside
    (tmp_path / "index.html").write_text(
        "<script src='sketch.js'></script><script src='ai/bot.js'>"
    )
    assert request_for(tmp_path / "ai/bot.js").beside.keys() == {"../sketch.js", "../index.html"}


def test_an_imported_variable_stays_live():
    library = "export let free = []; export function look(b) { free = [b.lastIndexOf('.')]; }"
    source = "import { free, look } from './a.js'; const move = (board) => (look(board), free[0]);"
    rules = Rules(2, 2, 2)
    found = as_o(audited(source, {"a.js": library}, rules=rules))
    assert list(found.moves[Position.start(rules).play(0)]) == [3]


def test_pasted_code_shows_its_language():
    assert is_javascript(TUTORIAL, "")
    assert not is_javascript("def move(board):\n    let = 1\n    return let", "")


def test_a_clear_message_without_node(monkeypatch):
    monkeypatch.setattr(engine, "_evaluators", [])
    monkeypatch.setenv("PATH", "")
    assert "needs Node.js" in audited(TUTORIAL).result.cause


def test_a_test_for_the_end_of_a_game_is_not_taken_for_a_validator():
    source = "document.title = ''; const checkEndgame = (board) => !board.includes('');"
    assert isinstance(audited(source).result, Failure)


def test_a_pause_of_random_length_is_no_draw():
    source = """let board = [];
    function aiMove() {
      const delay = Math.random() * 90;
      setTimeout(() => (board[board.indexOf("")] = "O"), delay + Math.random() * 500);
    }"""
    assert not as_o(audited(source, rules=Rules(2, 2, 2))).doubt


def test_one_rule_of_a_bot_that_keeps_lists_is_not_graded_as_the_bot():
    source = """let humanCells = [], botCells = [], unplayed = [...Array(9).keys()];
    function bestMove(humanCells, botCells) {
      return [4, 0, 2, 6, 8, 1, 3, 5, 7].find((n) => ![...humanCells, ...botCells].includes(n));
    }
    document.onclick = () => {
      botCells.push(winOrBlock() ?? bestMove(humanCells, botCells));
      unplayed.splice(unplayed.indexOf(botCells.at(-1)), 1);
    };"""
    assert "only one step in choosing a move" in audited(source).result.cause


def test_scripts_are_loaded_in_the_order_of_their_page():
    beside = {
        "index.html": "<body><script src='marks.js'></script><script src='bot.js'></script>",
        "marks.js": "var marks = { blank: '.' }; var api = { move, blank };",
    }
    source = "var blank = marks.blank; function move(board) { return board.indexOf(blank); }"
    assert as_o(audited(source, beside, rules=Rules(2, 2, 2))).defeat.moves == (0, 1, 2)
