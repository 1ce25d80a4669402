"""Games in which no function can be called with a board, so that they are played by typing."""

import pytest

from noughts.audit.request import Request, answer
from noughts.budget import Budget
from tests.unit.audit.javascript.test_pages import CHOICE, RULES, sides

pytestmark = pytest.mark.usefixtures("shared_node")

LOG = f"""{CHOICE} pick = pick.bind(null);
const log = [], all = [0, 1, 2, 3, 4, 5];
const shown = (n, blank) => (log.includes(n) ? "XO"[log.indexOf(n) % 2] : blank);
const rows = (show, bar) => [0, 3].map((n) => all.slice(n, n + 3).map(show).join(bar));
const respond = (careful) => {{
  const free = all.filter((n) => !log.includes(n));
  log.push(careful ? pick(log.filter((_, n) => n % 2 === 0), free) : free.at(-1));
}};
"""
GAMES = {
    "numbers, a menu and tall rows": r"""
      const { question } = require("readline-sync");
      question("What is your name? ");
      const level = question("1. Easy\n2. Hard\nLevel? "), gap = "   |   |   \n";
      for (;;) {
        const tall = rows((n) => ` ${shown(n, " ")} `, "|").map((row) => `${gap}${row}\n${gap}`);
        console.log(tall.join("---+---+---\n"));
        log.push(question("Square? ") - 1);
        respond(level === "2");
      }""",
    "a row and then a column, awaited": r"""
      const rl = require("node:readline/promises").createInterface({ input: process.stdin });
      if (require.main === module) (async () => {
        for (;;) {
          log.push(3 * (await rl.question("Row: ")) + +(await rl.question("Column: ")));
          await new Promise((done) => setTimeout(done, 900));
          respond(true);
          console.log(rows((n) => shown(n, "-"), " ").join("\n"));
        }
      })();""",
    "letters, lines and colours": r"""
      const chalk = require("chalk"), rl = require("readline").createInterface({});
      rl.on("line", (line) => {
        if (!/^[ab][1-3]$/.test(line)) return console.log("Try again");
        log.push("ab".indexOf(line[0]) * 3 + (line[1] - 1));
        respond(true);
        const [a, b] = rows((n) => chalk.red.bold(shown(n, " ")), " | ");
        console.log(`  1   2   3\na ${a}\n  ---------\nb ${b}`);
      });""",
}


@pytest.mark.parametrize("kind", GAMES)
def test_a_game_is_played_by_typing(kind):
    reply = answer(Request(LOG + GAMES[kind], "game.js", rules=RULES, side="O"), Budget())
    assert sides(reply)["O"].unbeatable
    assert "played by typing" in reply.notes[0]


def test_a_careless_bot_is_beaten():
    source = LOG + GAMES["letters, lines and colours"].replace("true", "false")
    reply = answer(Request(source, "game.js", rules=RULES, side="O"), Budget())
    assert sides(reply)["O"].defeat.moves == (0, 5, 1, 4, 2)
