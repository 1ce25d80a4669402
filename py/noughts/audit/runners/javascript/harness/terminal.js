// Play a game in a terminal: type the answers, and read the boards that it prints.
//
// A program that waits for a line can't be paused, so each new line runs it again from its start.
// Its *place* has `keys`: what to type for each cell.

const TYPING_MS = 60000; // Longer than any pause that the bot makes.
const LONGEST_SCREEN = 4000;
const MOST_QUESTIONS = 30;
const MOST_ANSWERS = 5;
const USUAL_ANSWERS = ["X", "O", "1", "y", "2", "n", "yes", "no", ""];
const PAUSE = /(press|hit) \W?(enter|return|any key)[^\n]*\s*$/i;
const OFFERED = /(?<=["'([/])[a-z]+(?=["')\]/])|\b(player|human|computer|first|second)\b/g;
const COLOUR = /\x1b\[[\d;]*[a-z]/gi;
const BAR = /[|│┃║¦]/;
const RULE = /^[\s\-_=+|─-╿]*[-_=─━═]{3}[\s\-_=+|─-╿]*$/;

let screen = ""; // What has been printed since the last line was typed.
let typed = [];
let isWaiting = false;
let printedBoard = [];

function runInTerminal(lines) {
  beginRun();
  const left = [...(typed = lines)];
  [screen, isWaiting] = ["", false];
  if (tape) Object.assign(tape, { given: Object.assign([...tape.given], tape.drawn), drawn: [] });
  function answer(question = "") {
    if (isWaiting) askPerson();
    screen += `${question}`;
    if (PAUSE.test(screen) && tick()) return ((screen += "\n."), "");
    if (!left.length) ((isWaiting = true), askPerson());
    screen = "";
    tellAction(left[0]);
    return left.shift();
  }
  runTopLevel({ ...liveTerminal(answer), lasting: lastingGlobals(), roots: ownPage().roots });
  pass(Infinity, () => isWaiting);
  screen = screen.replace(COLOUR, "");
}

function liveTerminal(answer) {
  let [asked, isOpen, invitation] = [null, true, "> "];
  const write = printer("output");
  const stdin = emitter({ setRawMode() {}, destroy() {} });
  const reader = emitter({
    setPrompt: (text) => void (invitation = text),
    prompt: () => void write(invitation),
    close: () => void (isOpen = false),
    question(text, ...rest) {
      write(text);
      return new QueuedPromise((resolve) => (asked = rest.at(-1) ?? resolve));
    },
    *[Symbol.iterator]() {
      while (isOpen) yield answer();
    },
  });
  repeating(() => {
    if (!isOpen) return;
    const [line, receive] = [answer(), asked];
    asked = null;
    if (receive) receive(line);
    else (reader.emit("line", line), stdin.emit("data", `${line}\n`));
  }, TYPING_MS);
  const readline = standIn("", { createInterface: () => ((isOpen = true), reader) });
  const packages = {
    readline: Object.assign(readline, { promises: readline }),
    "readline/promises": readline,
    "prompt-sync": () => answer,
    "readline-sync": {
      ...{ question: answer, prompt: () => answer(), keyIn: answer, keyInPause() {} },
      ...eachNamed(["questionInt", "questionFloat"], () => (text) => Number(answer(text))),
      ...eachNamed(["keyInYN", "keyInYNStrict"], () => (text) => /^y/i.test(answer(text))),
      keyInSelect: (items, text) => answer(`${items.map((each, n) => `${n + 1} ${each}\n`).join("")}${text}`) - 1,
    },
    ...eachNamed(["chalk", "colors", "colors/safe", "kleur", "picocolors", "cli-color"], () => uncoloured),
  };
  const usual = gameInTerminal();
  const process = Object.assign(usual.globals.process, { stdin, stdout: standIn("", { write }) });
  const alert = (text) => void write(`${text}\n`);
  return {
    globals: { process, prompt: answer, alert },
    fromPackage(name) {
      if (name === "colors") Object.defineProperties(String.prototype, eachNamed(STYLES, () => AS_IT_IS));
      return { ...packages, process }[name] ?? usual.fromPackage(name);
    },
  };
}

const STYLES = "red green yellow blue magenta cyan white gray grey bold underline inverse rainbow".split(" ");
const AS_IT_IS = { get: String.prototype.toString, configurable: true };
const uncoloured = new Proxy((...texts) => texts.join(" "), {
  get: (_, style) => (/^(bg)?(hex|rgb)$/i.test(String(style)) ? () => uncoloured : uncoloured),
});

function startInTerminal(answers) {
  runInTerminal(answers);
  printedBoard = printedBoards().at(-1) ?? Array(webPage.size).fill("");
  return isWaiting;
}

function boardInTerminal({ keys }) {
  return {
    name: "",
    looks: () => printedBoard.map((mark) => [mark].filter(Boolean)),
    click(cell) {
      runInTerminal([...typed, ...keys[cell].split("\n")]);
      for (printedBoard of printedBoards()) lookAtBoard();
    },
  };
}

/** Those on the screen. A row may take several lines, between rules. */
function printedBoards() {
  const { size, columns } = webPage;
  const boards = [];
  let bands = [[]];
  for (const line of [...screen.replaceAll("],[", "]\n[").split("\n"), "end"]) {
    const cells = RULE.test(line) && !/^\W*_ ?\|/.test(line) ? null : cellsIn(line);
    if (cells?.length === size) boards.push(cells);
    else if (cells?.length === columns) bands.at(-1).push(cells);
    else if (!cells) bands.push([]);
    else if (line.trim()) {
      const filled = bands.filter((band) => band.length);
      const merged = filled.map((band) => band[0].map((_, n) => band.map((row) => row[n]).join("")));
      const rows = filled.length * columns === size ? merged : filled.flat();
      if (rows.length * columns >= size) boards.push(rows.flat().slice(-size));
      bands = [[]];
    }
  }
  return boards;
}

/** The marks on a line, with "" for a blank or a cell's number; or none if it has words. */
function cellsIn(line) {
  const { size, columns } = webPage;
  const plain = line.replace(/null|undefined/g, "-").replace(/\]\s*\[/g, "|");
  const parts = BAR.test(plain) ? plain.split(BAR) : plain.trim().split(plain.includes(",") ? "," : /\s+/);
  const cells = parts.map((part) => part.replace(/^\s*[\da-c]:?\s+(?=\S)/i, "").replace(/[\s\d[\]"'_.·*-]/g, ""));
  if (cells.length === columns + 2 && !cells.at(-1)) cells.pop();
  if (cells.length === columns + 1 && /^[a-c]?$/i.test(cells[0])) cells.shift();
  const isRow = [columns, size].includes(cells.length) && cells.every((cell) => [...cell].length < 2);
  return isRow ? cells.map((cell) => cell.replace(/^[a-c]$/i, "")) : [];
}

/** The ways in which people number the cells. */
function keyPlaces() {
  const { size, columns } = webPage;
  const names = [(r, c) => (size / columns - 1 - r) * columns + c + 1];
  for (const first of [0, 1]) {
    names.unshift((r, c) => r * columns + c + first);
    for (const gap of [" ", ",", "\n", ""]) {
      names.push((r, c) => `${r + first}${gap}${c + first}`, (r, c) => `${c + first}${gap}${r + first}`);
    }
  }
  for (const letters of ["abcdefgh", "ABCDEFGH"]) {
    names.push((r, c) => letters[r] + (c + 1), (r, c) => letters[c] + (r + 1));
  }
  const cells = [...Array(size).keys()];
  return names.map((name) => ({ keys: cells.map((n) => `${name(Math.floor(n / columns), n % columns)}`) }));
}

/** What a person may type now, the likeliest first, and whether it names a top level. */
function likelyAnswers() {
  const text = screen.slice(-400).toLowerCase();
  if (/\bname\b[^\n]*\s*$/.test(text)) return [[`Ann${typed.length}`, false]];
  const levels = levelAnswers(text);
  const opponents = keysFor(text, (label) => OPPONENT.test(label) && !NO_OPPONENT.test(label));
  const usual = [...USUAL_ANSWERS].sort((a, b) => typed.includes(a) - typed.includes(b));
  const offered = text.split("\n").slice(-4).join(" ").match(OFFERED) ?? [];
  const answers = new Set([...levels, ...opponents, ...usual, ...offered]);
  return [...answers].map((answer) => [answer, levels.includes(answer)]);
}

/** As `gamesOnPage`. An answer that only brings the question again leads nowhere. */
function* gamesInTerminal() {
  const queue = [{ presses: [], hasLevel: false }];
  const met = new Set();
  for (const way of queue) {
    yield { cost: 0 };
    if (met.size > MOST_QUESTIONS) return;
    const waits = startInTerminal(way.presses);
    const question = screen.trim().split("\n").at(-1);
    const state = `${screen} ${way.presses.length} ${way.hasLevel}`;
    if (!waits || question === way.question || met.has(state)) continue;
    if (printedBoard.filter(Boolean).length > 1) continue;
    met.add(state);
    const [answers, games] = [likelyAnswers(), gamesAfter(way, keyPlaces())];
    for (const game of games) yield { cost: 0, game };
    if (games.length || way.presses.length === MOST_ANSWERS) continue;
    for (const [answer, isLevel] of answers) {
      queue.push({ presses: [...way.presses, answer], hasLevel: way.hasLevel || isLevel, question });
    }
  }
}
