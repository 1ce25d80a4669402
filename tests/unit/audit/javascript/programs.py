"""Bots in the shapes that people write them."""

WINS = """\
const LINES = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]];
function hasWon(cells, mark) { return LINES.some((l) => l.every((i) => cells[i] === mark)); }
"""
TUTORIAL = f"""\
var origBoard; const huPlayer = 'O', aiPlayer = 'X';
{WINS}
const boxes = document.querySelectorAll('.cell');
startGame();
function startGame() {{
  document.querySelector('.end').style.display = 'none';
  origBoard = Array.from(Array(9).keys());
  for (var i = 0; i < boxes.length; i++) boxes[i].addEventListener('click', () => bestSpot());
}}
function bestSpot() {{ return minimax(origBoard, aiPlayer).index; }}
function minimax(newBoard, player) {{
  var spots = origBoard.filter(s => typeof s == 'number'), best;
  if (hasWon(newBoard, huPlayer)) return {{score: -10}};
  if (hasWon(newBoard, aiPlayer)) return {{score: 10}};
  if (!spots.length) return {{score: 0}};
  for (var index of spots) {{
    newBoard[index] = player;
    var score = minimax(newBoard, player == aiPlayer ? huPlayer : aiPlayer).score;
    newBoard[index] = index;
    if (!best || (player == aiPlayer ? score > best.score : score < best.score))
      best = {{index, score}};
  }}
  return best;
}}
"""
CHOSEN_ON_THE_PAGE = TUTORIAL.replace(
    "const huPlayer = 'O', aiPlayer = 'X';",
    "function onPick(mark) { huPlayer = mark; aiPlayer = mark == 'O' ? 'X' : 'O'; }",
)
SKETCH = f"""\
let board = [['', '', ''], ['', '', ''], ['', '', '']], ai = 'X', human = 'O', turn = human;
{WINS}
function setup() {{ createCanvas(400, 400); background(255); }}
function mousePressed() {{ turn = ai; bestMove(); }}
"""
ON_THE_BOARD = """\
const scores = { X: 1, O: -1 };
function bestMove() {
  let most = -Infinity, move;
  for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) if (board[i][j] == '') {
    board[i][j] = ai;
    const score = minimax(false);
    board[i][j] = '';
    if (score > most) [most, move] = [score, { i, j }];
  }
  board[move.i][move.j] = ai;
  turn = human;
}
function minimax(isMaximizing) {
  const cells = [...board[0], ...board[1], ...board[2]], found = [];
  for (const mark of [ai, human]) if (hasWon(cells, mark)) return scores[mark];
  for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) if (board[i][j] == '') {
    board[i][j] = isMaximizing ? ai : human;
    found.push(minimax(!isMaximizing));
    board[i][j] = '';
  }
  return found.length ? (isMaximizing ? max(found) : min(found)) : 0;
}
"""
SEARCH = f"""{WINS}
const known = new Map();
function worth(cells, cell, mark) {{
  const next = cells.map((each, i) => (i === cell ? mark : each)), key = next + mark;
  if (hasWon(next, mark)) return 1;
  if (!known.has(key)) {{
    const replies = freeCells(next).map((i) => worth(next, i, mark === "X" ? "O" : "X"));
    known.set(key, replies.length ? -Math.max(...replies) : 0);
  }}
  return known.get(key);
}}
const freeCells = (cells) => [...cells.keys()].filter((i) => cells[i] === null);
function topCells(cells, mark) {{
  const most = Math.max(...freeCells(cells).map((i) => worth(cells, i, mark)));
  return freeCells(cells).filter((i) => worth(cells, i, mark) === most);
}}
"""
EXPORTED = {"lib/search.js": f"{SEARCH}\nexport {{ topCells as default, freeCells }};"}
SOUND = {
    "tutorial": (TUTORIAL, {}),
    "sketch": (ON_THE_BOARD, {"sketch.js": SKETCH}),
    "es module": (
        "import top, * as all from './lib/search'\nimport './style.css'\n"
        "export const getBestMove = (squares, mark) => top(squares, mark)[0]",
        EXPORTED,
    ),
    "commonjs class": (
        f"""{SEARCH}
        class Bot {{
          constructor(mark) {{ this.mark = mark; }}
          chooseMove(game) {{
            const cell = topCells(game.squares(), this.mark)[0];
            return {{ row: Math.floor(cell / 3), col: cell % 3 }};
          }}
        }}
        class Game {{
          constructor() {{ this.board = Array(9).fill(null); }}
          squares() {{ return this.board; }}
        }}
        module.exports = {{ Bot, Game }};""",
        {},
    ),
    "closure, timer and restart": (
        f"""$(document).ready(function () {{
          {SEARCH}
          const board = Array(9).fill(null);
          let gameOver = false, difficulty = "easy", computer;
          $("#level").on("click", () => {{ difficulty = "hard"; computer = "O"; }});
          function resetGame() {{ board.fill(null); }}
          async function computerTurn() {{
            if (gameOver) return;
            await new Promise((done) => setTimeout(done, 500));
            const choices = difficulty === "hard" ? topCells(board, computer) : freeCells(board);
            board[choices[0]] = computer;
            if (hasWon(board, computer)) {{ gameOver = true; alert("Lost"); resetGame(); }}
          }}
        }});""",
        {},
    ),
    "factories": (
        f"""{SEARCH}
        const Board = () => ({{ squares: Array(9).fill(null) }});
        const AI = () => {{
          const hard = (sign, board) => {{
            board.squares[topCells(board.squares, sign)[0]] = sign;
          }};
          return {{ hard }};
        }};
        const board = Board(), ai = AI();
        document.body.onclick = () => ai.hard("O", board);""",
        {},
    ),
    "react hooks": (
        f"""import {{ useState }} from "react";
        import "./App.css";
        {SEARCH}
        export default function App() {{
          const [squares, setSquares] = useState(Array(9).fill(null));
          const [level, setLevel] = useState("easy");
          const harder = () => setLevel("hard");
          const computerMove = () => {{
            const [cell] = level === "hard" ? topCells(squares, "O") : freeCells(squares);
            setSquares((old) => old.map((mark, i) => (i === cell ? "O" : mark)));
          }};
          return <div onClick={{harder}} />;
        }}""",
        {"App.css": ".board { color: red }"},
    ),
    "react class with lists of cells": (
        f"""{SEARCH}
        class App extends React.Component {{
          state = {{ humanMoves: [], botMoves: [] }};
          add(cell) {{ this.setState({{ humanMoves: [cell], botMoves: [this.bestMove()] }}); }}
          bestMove() {{
            const {{ humanMoves, botMoves }} = this.state, cells = Array(9).fill(null);
            for (const cell of humanMoves) cells[cell] = "X";
            for (const cell of botMoves) cells[cell] = "O";
            return topCells(cells, "O")[0];
          }}
        }}""",
        {},
    ),
    "a turn that is true or false": (
        f"""{SEARCH}
        function bestMove(board, playerTurn) {{
          return !playerTurn ? topCells([...board], "O")[0] : -1;
        }}""",
        {},
    ),
    "a promise, and sides in an object": (
        f"""{SEARCH}
        async function BestMove(position, {{ aiMark }}) {{
          return {{ cell: topCells([...position], aiMark)[0] }};
        }}""",
        {},
    ),
    "a game from another file, and a mark set elsewhere": (
        f"""{SEARCH}
        const robot = {{ bestMove(game) {{ return topCells(game.copy(), this.mark)[0]; }} }};
        export const join = (game) => game.begin(robot.mark = "O");""",
        {
            "game.js": """export class Game {
              constructor(board) { this.board = board || Array(9).fill(null); }
              copy() { return [...this.board]; }
              begin() {}
            }"""
        },
    ),
    "players as objects": (
        f"""{SEARCH}
        const board = Array(9).fill(null), player1 = {{ sign: "X" }}, player2 = {{ sign: "O" }};
        let currentPlayer = player1;
        function onClick() {{ currentPlayer = player2; }}
        function aiMove() {{ return topCells(board, currentPlayer.sign)[0]; }}""",
        {},
    ),
    "a game kept by its bot": (
        f"""{SEARCH}
        class Game {{ choices(board) {{ return topCells(board, "O"); }} }}
        class Bot {{
          constructor(game) {{ this.game = game; }}
          bestMove(board) {{ return this.game.choices(board)[0]; }}
        }}""",
        {},
    ),
    "a mark named like a flag": (
        f"""{SEARCH}
        const bestMove = (board, maxPlayer) => topCells(board, maxPlayer)[0];
        document.body.onclick = () => bestMove(squares, aiPlayer);""",
        {},
    ),
    "a board numbered from 1 that only a function makes": (
        f"""{SEARCH}
        const KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        const createBoard = () => Object.fromEntries(KEYS.map((key) => [key, null]));
        const bestMove = (board) => topCells(KEYS.map((key) => board[key]), "O")[0] + 1;""",
        {},
    ),
    "jQuery's helpers": (
        f"""{SEARCH}
        function bestMove(board) {{
          return $.grep(freeCells(board), (cell) => $.inArray(cell, topCells(board, "O")) >= 0)[0];
        }}""",
        {},
    ),
    "marks in the page": (
        f"""{SEARCH}
        const boxes = document.querySelectorAll(".box");
        function botMove() {{
          const cells = [...boxes].map((box) => (box.innerText === "" ? null : box.innerText));
          boxes[topCells(cells, "O")[0]].innerText = "O";
        }}""",
        {},
    ),
    "terminal game and markup": (
        f"""{SEARCH}
        const bestMove = (board) => topCells(board, "O")[0];
        const Square = ({{ mark }}) => <b title="it's">{{mark}} isn't <i/></b>;
        while (true) console.log(bestMove(prompt(`Board ${{`{{`}}?`).split(/['"]/)));""",
        {},
    ),
}
