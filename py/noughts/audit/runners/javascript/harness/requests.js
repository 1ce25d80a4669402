// What Python can ask of the harness, and the helpers that an adapter can use.

const MOVE_EVENTS = 50;
const { parse, stringify } = JSON;

let adapted = null;
let search = null; // For the games that a page offers.
let lastMark; // The mark that `markedCell` saw placed.

const cellsOf = (board) => Object.values(board ?? []).flat();

/** The cell that `play` marks, at once or in a timer, even if the game is then restarted. */
function markedCell(board, play) {
  const before = cellsOf(board());
  let changed, beforeRestart;
  function look() {
    const after = cellsOf(board());
    changed = [...before.keys()].filter((cell) => after[cell] !== before[cell]);
    if (changed.length === 1) lastMark = after[changed[0]];
  }
  lookAtBoard = () => (look(), changed.length === 1 && (beforeRestart = changed));
  hasMoved = () => (look(), changed.length === 1);
  try {
    wait(play());
    look();
    for (let n = 0; !changed.length && n < MOVE_EVENTS && nextEvent(); n++) look();
  } finally {
    [lookAtBoard, hasMoved] = [() => {}, () => false];
  }
  if (changed.length === 1) return changed[0];
  if (changed.length && !beforeRestart) throw new Error("It changed more than one cell.");
  return beforeRestart?.[0];
}

function adapt(text) {
  const helpers = { __proto__: theirGlobals, page, markedCell, your, lastMarked: () => lastMark };
  const names = ["move", "isValid", "is_valid"];
  const opening = `(function ({${namesIn(helpers)}}) { with (your) { return (() => { `;
  const found = names.map((name) => `(() => { try { return ${name}; } catch {} })()`);
  const theirs = names.map((name) => your[name]);
  const made = compiled(ADAPTER, opening, text, `; return [${found}]; })(); }})`)(helpers);
  const place = made.findIndex((each, n) => typeof each === "function" && each !== theirs[n]);
  adapted = made[place];
  return ["", "bot", "validator", "validator"][place + 1];
}

function call(request) {
  startClock(request);
  if (!webPage) forgetEvents();
  lastMark = undefined;
  const answer = wait(adapted([...request.board], request.player));
  if (halted) throw halted;
  return described(answer);
}

function runSolution({ input, longest }) {
  [solving, longestOutput] = [true, longest];
  forgetVariables();
  forgetEvents();
  const surroundings = solutionGlobals(input);
  let error = null;
  try {
    runTopLevel(surroundings);
    while (nextEvent());
    for (const event of ["beforeExit", "exit"]) surroundings.process.emit(event, 0);
    if (halted) throw halted;
  } catch (thrown) {
    error = halted?.reason === "exit" ? null : explained(thrown);
  }
  const endings = { time: "timeout", flood: "flood", unknown: "unknown" };
  const status = error ? 1 : Number(surroundings.process.exitCode ?? 0);
  return { ending: endings[error?.halt] ?? (status ? "crash" : "finished"), status, error };
}

const requests = {
  compile(request) {
    [units, webPage] = [request.units, request.page];
    for (const [name, { text }] of Object.entries(units)) compiled(name, "(function () { ", text, "})");
    return {};
  },
  load(request) {
    [seed, longestOutput] = [request.seed, request.longest];
    if (webPage) [routes, replies, searches] = [new Map(), new Map(), false];
    else loadGame(request);
    return { stumble, missing, drew: unlisted };
  },
  adapt: ({ text }) => ({ kind: adapt(text) }),
  describe: () => ({ variables: withMadeBoard(everyVariable()) }),
  ask(request) {
    const listed = request.listing && everyOutcome(() => call(request));
    const outcomes = listed || [[call(request), []]];
    return { outcomes, listed: Boolean(listed) };
  },
  nextGame: () => (search ??= (isTerminal() ? gamesInTerminal : gamesOnPage)()).next().value ?? {},
  run: runSolution,
};

function serve(line) {
  const request = parse(line);
  printed = { output: "", errors: "" };
  readPage = "";
  startClock(request);
  let reply;
  try {
    reply = requests[request.do](request);
  } catch (error) {
    reply = { error: explained(error) };
  }
  const ticks = ticksSpent + TICKS_A_LOOK - ticksLeft;
  return stringify({ ...reply, ...printed, ticks, readPage: request.do === "ask" ? readPage : "" });
}
