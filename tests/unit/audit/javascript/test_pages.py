"""Games in which no function can be called with a board, so that they are played on their pages."""

from dataclasses import replace

import pytest

from noughts.audit.fitting.javascript import auditing
from noughts.audit.guard import Failure
from noughts.audit.request import Request, answer
from noughts.audit.runners.javascript.decorations import decorations
from noughts.audit.runners.javascript.jsx import without_markup
from noughts.audit.runners.javascript.outline import outline
from noughts.board import Rules
from noughts.budget import Budget
from noughts.cli.auditing.files import request_for

pytestmark = pytest.mark.usefixtures("shared_node")

# On two rows of three, the second player draws only by taking a cell in each row in time.
RULES = Rules(2, 3, 3)
CHOICE = """
let pick = (taken, free) => {
  const row = (cell) => Math.floor(cell / 3);
  const threat = (cell) => taken.filter((each) => row(each) === row(cell)).length;
  return free.sort((a, b) => threat(b) - threat(a))[0];
};
"""
CARELESS = "let pick = (taken, free) => free.at(-1);\n"
HISTORY = """
const log = [];
function clicked(id) {
  const put = (id, mark) => (log.push(id), (document.getElementById(id).innerHTML = mark));
  put(id, "X");
  const free = [..."abcdef"].filter((each) => !log.includes(each));
  const place = (each) => "abcdef".indexOf(each), own = log.filter((_, n) => n % 2 === 0);
  setTimeout(() => put("abcdef"[pick(own.map(place), free.map(place))], "O"), 500);
}
"""
TABLE = "".join(f"{'<tr>' * (c in 'ad')}<td id={c} onclick='clicked(this.id)'>" for c in "abcdef")
CLASSES = """
let level = "easy";
const having = (selector) => $(selector).map((_, cell) => $(cell).data("n")).get();
const answer = () => {
  const free = having(".spot:not(.x):not(.o)");
  $(".spot").eq(level === "easy" ? free.at(-1) : pick(having(".x"), free)).addClass("o");
};
$(() => {
  $("select").on("change", function () { level = $(this).val(); });
  $("#menu button").one("click", function () {
    for (let n = 0; n < 6; n++) $("#grid").append(`<div class="spot" data-n="${n}"></div>`);
    if (this.id === "late") answer();
  });
  $("#grid").on("click", ".spot", function () { $(this).addClass("x"), answer(); });
});
"""
MENU = """<select><option>easy<option value="hard">Hard</select><div id="grid"></div>
<p id="menu"><button id="early">Go first</button><button id="late">Go second</button></p>"""
OBJECTS = """
const Spot = (n) => {
  let owner = "";
  const node = document.body.appendChild(document.createElement("button"));
  const take = (who) => ((owner = who), node.insertAdjacentHTML("beforeend", `<img src=${who}>`));
  node.addEventListener("click", () => (take("cat"), spots[pick(of("cat"), of(""))].take("dog")));
  return { n, take, is: (who) => owner === who };
};
const spots = [0, 1, 2, 3, 4, 5].map(Spot);
const of = (who) => spots.filter((spot) => spot.is(who)).map(({ n }) => n);
"""
AWAITED = """
const spots = [...document.querySelectorAll("td")];
const of = (mark) => spots.filter((spot) => spot.innerText === mark).map((s) => spots.indexOf(s));
(async () => {
  for (;;) {
    (await new Promise((done) => (document.body.onclick = done))).target.innerText = "X";
    spots[pick(of("X"), of(""))].innerText = "O";
  }
})();
"""
CANVAS = """
const grid = [0, 1, 2].map(() => [{ owner: "" }, { owner: "" }]);
const at = (n) => grid[n % 3][Math.floor(n / 3)];
const of = (owner) => [0, 1, 2, 3, 4, 5].filter((n) => at(n).owner === owner);
document.querySelector("canvas").onmousedown = ({ offsetX, offsetY }) => {
  grid[Math.floor(offsetX / 100)][Math.floor(offsetY / 100)].owner = "X";
  at(pick(of("X"), of(""))).owner = "O";
};
"""
GAMES = {
    "awaited clicks": (AWAITED, f"<table>{'<td>' * 6}</table>"),
    "a canvas": (CANVAS, "<canvas width=300 height=200></canvas>"),
    "a history of moves": (HISTORY, f"<table>{TABLE}</table>"),
    "cells that are objects": (OBJECTS, ""),
}


def played(choice, script, body, **options):
    """The choice is bound, which hides its source, so that there is no function to call."""
    choice += "pick = pick.bind(null);" * bool(choice)
    html = f"<body>{body}<script>{choice}</script><script src='game.js'></script></body>"
    request = Request(script, "game.js", rules=RULES, beside={"index.html": html}, **options)
    return answer(request, Budget())


def sides(reply):
    assert not isinstance(reply.result, Failure), reply.result
    assert "page.play" in reply.adapter
    return reply.result.sides


@pytest.mark.parametrize("kind", GAMES)
def test_a_careless_bot_is_beaten(kind):
    assert sides(played(CARELESS, *GAMES[kind], side="O"))["O"].defeat.moves == (0, 5, 1, 4, 2)


def test_the_report_says_what_was_pressed_and_what_is_untested():
    late = played(CHOICE, CLASSES, MENU, side="X")
    assert "As X, each game began by pressing select > option:nth-child(2) and #late." in late.notes
    assert sides(late)["X"].unbeatable
    one = played(CARELESS, OBJECTS, "")
    assert list(sides(one)) == ["O"]
    assert "untested as X" in one.notes[-1]
    assert not sides(one)["O"].unreachable_faults
    assert sides(played(CARELESS, OBJECTS, "", adapter=one.adapter)) == sides(one)


def test_each_draw_of_a_random_bot_is_followed():
    choice = "let pick = (taken, free) => free[Math.floor(Math.random() * free.length)];"
    found = sides(played(choice, OBJECTS, "", side="O"))["O"]
    assert not found.doubt
    assert {position.ply for position in found.moves} == {1, 3, 5}
    for position, weights in found.moves.items():
        assert weights == dict.fromkeys(position.moves(), 1)


@pytest.mark.parametrize(
    ("choice", "game", "reason"),
    [
        (CARELESS, (CLASSES, MENU.replace('<option value="hard">Hard', "")), "none was chosen"),
        (f"{CARELESS} onclick = null; document.onclick = () => lost();", (OBJECTS, ""), "an error"),
        (
            "let pick = (taken, free) => free.at(taken[0] > taken[1] ? 0 : -1);",
            GAMES["a history of moves"],
            "the order",
        ),
    ],
)
def test_a_bot_is_not_blamed_for_how_its_page_was_played(choice, game, reason):
    cause = played(choice, *game, side="O").result.cause
    assert cause.startswith("No verdict")
    assert reason in cause


def test_a_defeat_that_the_page_does_not_repeat_is_not_reported(monkeypatch):
    monkeypatch.setattr(auditing, "_TRIES_BEFORE_PLAYING", 150)
    hint = "function move(board) { return board.lastIndexOf('.'); }"
    reply = played(CHOICE, f"{OBJECTS} {hint}", "", side="O")
    assert sides(reply)["O"].unbeatable
    assert reply.notes[-1].startswith("Called directly, move could be beaten.")


def test_each_menu_of_levels_is_set_to_its_top():
    menus = """<select><option>Minimax<option>Negamax</select><div id="grid"></div>
    <select id="depth"><option>1<option>No limit</select>
    <p id="menu"><button id="late">Start</button></p>"""
    reply = played(CHOICE, CLASSES, menus, side="X")
    assert "#depth > option:nth-child(2)" in reply.adapter


SET_LEVEL = """
let level = 0;
pick = ((top) => (taken, free) => (level === 2 ? top(taken, free) : free[0]))(pick);
"""
LEVEL_CHOICES = {
    "a button that steps": (
        """<button onclick="this.innerText = ['Easy', 'Medium', 'Hard'][level = (level + 1) % 3]"
        >Easy</button>""",
        "",
    ),
    "a menu with a caption": (
        "<h2>Difficulty</h2> <select onchange='level = +this.value'><option>0<option>2</select>",
        "",
    ),
    "a prompt": ("", "level = prompt('Level? 1) Easy 2) Medium 3) Hard', 1) - 1;"),
    "a key": (
        "<p>Press E for easy, or press H for hard</p>",
        "addEventListener('keydown', ({ key }) => (level = 'emh'.indexOf(key)));",
    ),
}


@pytest.mark.parametrize("kind", LEVEL_CHOICES)
def test_the_top_level_is_chosen(kind):
    body, script = LEVEL_CHOICES[kind]
    game = f"{script} {HISTORY}", f"{body}<table>{TABLE}</table>"
    reply = played(CARELESS + SET_LEVEL, *game, side="O")
    assert sides(reply)["O"].defeat.moves == (0, 5, 1, 4, 2)


def test_a_side_that_only_a_hidden_button_gives_is_not_blamed():
    script = f"""{OBJECTS} function opens() {{
      spots[5].take("dog");
      pick = (_, free) => (free.includes(4) ? 4 : free[0]);
    }}"""
    body = "<p style='display: none'><a onclick='opens()'>Go second</a></p>"
    assert list(sides(played(CHOICE, script, body))) == ["O"]


def test_an_error_in_one_script_does_not_stop_the_next():
    assert sides(played(CHOICE, OBJECTS, "<script>visits.count()</script>", side="O"))[
        "O"
    ].unbeatable


def test_taunts_and_decorations_do_not_cost_the_verdict():
    libraries = (
        "<script src='//cdn/sparkles@2'></script><script src='jquery.wobble.min.js'></script>"
    )
    script = f"""const taunt = "That was easy!"; {OBJECTS}
    document.onclick = () => {{
      Sparkles.burst({{ size: 3 }});
      $("button").first().wobble();
      if (!of("").length) celebrate();
    }};"""
    reply = played(CARELESS, script, libraries, side="O")
    assert sides(reply)["O"].defeat.moves == (0, 5, 1, 4, 2)


def test_a_library_whose_results_are_used_gets_no_stand_in():
    html = "<script src='//cdn/chance.js'></script><script src='//cdn/confetti.js'></script>"
    top = outline("confetti()\nchance.seed(1); const cell = chance.pick(free); confeti();")
    assert decorations(html, [top]) == {"libraries": ["confetti"], "plugins": []}


def test_a_small_board_is_found_on_a_large_canvas():
    script = CANVAS.replace("offsetY }) => {", "offsetY }) => { offsetX -= 500, offsetY -= 450;")
    script = script.replace("grid[Math", "if (!isOnBoard(offsetX, offsetY)) return; grid[Math")
    script += "const isOnBoard = (x, y) => x >= 0 && x < 300 && y >= 0 && y < 200;"
    reply = played(CARELESS, script, "<canvas width=1000 height=800></canvas>", side="O")
    assert sides(reply)["O"].defeat.moves == (0, 5, 1, 4, 2)


REACT = """
import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
class Spot extends React.Component {
  render() {
    const { owner, ...rest } = this.props;
    return <b {...rest}>{/* Its mark. */}{owner && <>{owner}&nbsp;</>}</b>;
  }
}
function App() {
  const [log, setLog] = useState([]);
  const free = [0, 1, 2, 3, 4, 5].filter((n) => !log.includes(n));
  useEffect(() => {
    if (log.length % 2) setLog([...log, free.at(-1)]);
  }, [log]);
  return [0, 1, 2, 3, 4, 5].map((n) => (
    <Spot key={n} className='spot' owner={log.includes(n) && "XO"[log.indexOf(n) % 2]}
      onClick={() => setLog((old) => [...old, n])} />
  ));
}
createRoot(document.getElementById("app")).render(<App />);
"""


def test_a_react_app_is_drawn_and_played():
    reply = answer(Request(REACT, "index.jsx", rules=RULES, side="O"), Budget())
    assert sides(reply)["O"].defeat.moves == (0, 5, 1, 4, 2)
    assert without_markup(REACT).count("\n") == REACT.count("\n")


def test_a_router_leads_to_the_game():
    routes = """<BrowserRouter><Routes>
      <Route path="/" element={<Link to="/solo/1">Play the computer</Link>} />
      <Route path="solo/:round" element={<App />} />
    </Routes></BrowserRouter>"""
    source = "import { BrowserRouter, Link, Route, Routes } from 'react-router-dom';"
    source += REACT.replace("render(<App />)", f"render({routes})")
    reply = answer(Request(source, "index.jsx", rules=RULES, side="O"), Budget())
    assert sides(reply)["O"].defeat.moves == (0, 5, 1, 4, 2)


TURNS = """
const spots = [...document.querySelectorAll("td")];
const of = (mark) => spots.filter((spot) => spot.innerText === mark).map((s) => spots.indexOf(s));
const put = (n, mark) => (spots[n].innerText = mark);
spots.forEach((spot, n) => spot.addEventListener("click", () => {
  put(n, "X");
  const cell = pick(of("X"), of(""));
  if (of("O").length === 2) { %s } else put(cell, "O");
}));
"""


@pytest.mark.parametrize(
    "last", ['put(cell, "O"); spots.forEach((_, n) => put(n, ""));', 'put(cell, "Won");']
)
def test_a_last_move_is_seen_though_it_is_wiped_or_drawn_otherwise(last):
    game = TURNS % last, f"<table>{'<td>' * 6}</table>"
    assert sides(played(CHOICE, *game, side="O"))["O"].unbeatable


def test_a_turn_that_is_skipped_is_a_fault():
    game = (TURNS % "").replace("=== 2", "=== 1"), f"<table>{'<td>' * 6}</table>"
    assert sides(played(CHOICE, *game, side="O"))["O"].defeat.forfeit


SLOW = """
let spent = 0;
function work(depth) { return depth ? work(depth - 1) + work(depth - 1) : (%s, 1); }
let pick = (taken, free) => {
  if (taken.length < 2 && work(14) && spent) console.log("ran");
  spent = 0;
  return free.at(-1);
};
"""


@pytest.mark.parametrize(("effect", "skipped"), [("0", True), ("(tally[0] = 'seen')", False)])
def test_a_slow_search_is_skipped_in_replays_unless_it_changes_a_board(effect, skipped):
    choice = "const tally = Array(6).fill('');" + SLOW % f"spent++, {effect}"
    reply = played(choice, *GAMES["a history of moves"], side="O")
    assert sides(reply)["O"].defeat.moves == (0, 5, 1, 4, 2)
    assert (reply.output.count("ran") < 20) == skipped


def test_a_web_project_is_audited_by_its_page_or_its_folder(tmp_path):
    (tmp_path / "index.html").write_text(f"<script>{CARELESS}</script><script src='js/a.js'>")
    (tmp_path / "js").mkdir()
    (tmp_path / "js/a.js").write_text(OBJECTS)
    request = request_for(tmp_path)
    assert request == request_for(tmp_path / "index.html")
    reply = answer(replace(request, rules=RULES, side="O"), Budget())
    assert reply.result.sides["O"].defeat.moves == (0, 5, 1, 4, 2)


def test_a_game_is_reached_from_the_menu_on_another_page(tmp_path):
    (tmp_path / "views").mkdir()
    (tmp_path / "views/menu.html").write_text(
        """<button onclick="localStorage.setItem('level', 'hard')">Hard</button>
        <a href="play.html?against=friend">Friend</a><a href="play.html?against=ai">Computer</a>"""
    )
    (tmp_path / "views/play.html").write_text("<body><script src='/static/Game.js'></script>")
    (tmp_path / "game.js").write_text(
        f"""{CHOICE} pick = pick.bind(null);
        if (localStorage.getItem("level") !== "hard") pick = ((_, free) => free[0]).bind(null);
        if (new URLSearchParams(location.search).get("against") === "ai") {{ {OBJECTS} }}"""
    )
    reply = answer(replace(request_for(tmp_path / "game.js"), rules=RULES, side="O"), Budget())
    assert sides(reply)["O"].unbeatable
    assert '"menu.html"' in reply.adapter


def test_a_game_for_two_people_gets_no_verdict():
    script = "function clicked(id) { document.getElementById(id).innerHTML = 'X'; }"
    assert isinstance(played("", script, f"<table>{TABLE}</table>").result, Failure)


def test_a_page_is_found_through_its_modules(tmp_path):
    (tmp_path / "js/ai").mkdir(parents=True)
    (tmp_path / "index.html").write_text("<body><script type='module' src='./js/main.js'></script>")
    (tmp_path / "js/main.js").write_text("import { pick } from './ai/bot.js';")
    (tmp_path / "js/ai/bot.js").write_text(f"export {CARELESS}")
    assert request_for(tmp_path / "js/ai/bot.js").beside.keys() >= {
        "../../index.html",
        "../main.js",
    }


def test_an_error_under_a_guess_is_not_told_as_their_bug():
    source = "let board = [];\nfunction aiMove() {\n  return board[0].owner.name;\n}"
    reply = answer(Request(source, "bot.js"), Budget())
    assert reply.result.cause.startswith("No way was found to call aiMove. The adapter is only a")
    assert "at line 3: TypeError" in reply.result.cause
    assert reply.result.line is None
    assert "aiMove()" in reply.adapter
