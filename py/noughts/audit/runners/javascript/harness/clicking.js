// Play a game on its own page, as a person does. The program sets its own state, however it keeps it.
//
// A position can't be set, only reached. So each question opens the page afresh, and repeats the
// clicks and the random draws of a *route*: a game that an earlier answer led to.

const REPLY_MS = 20000;
const MOST_OPENINGS = 40; // Of a page that tosses a coin for the sides.
const MOST_ROUTES = 4;
const SEARCH_TICKS = 20000;
const FEW_DRAWS = 2; // More before the first click may be a shuffle, which the board doesn't show.

let routes = new Map(); // By the board after the bot's move.
let replies = new Map(); // By the board before it, where nothing was drawn.
let searches = false;
let live = null; // The game that was played last.

const isTyped = (node) => node.matches("input[type=text], input:not([type])");

/** Opens the page, and says whether each control was there. The first may name a page to start on. */
function startGame(presses) {
  if (isTerminal()) return startInTerminal(presses);
  const startsElsewhere = presses[0] in webPage.pages;
  if (!openPage(startsElsewhere ? presses[0] : undefined)) return false;
  return presses.slice(Number(startsElsewhere)).every((selector) => {
    for (const box of descendants(liveDocument).filter((node) => isTyped(node) && !node.value)) {
      box.value = `Player ${placeAmong(box)}${box.id}`;
      for (const type of ["input", "keyup", "change"]) fire(box, type);
    }
    const key = /^key=(.)$/.exec(selector)?.[1];
    const control = key ?? liveDocument.querySelector(selector);
    tellAction(selector);
    if (control) (key ? pressKey : press)(control);
    pass(PAUSE_MS);
    return control && follow();
  });
}

/** Clicks a cell, and gives the first thing that `find` sees, even if the game is then restarted. */
function replyTo(board, cell, find) {
  let seen;
  const before = `${board.looks()[cell]}`;
  tellAction(`${board.name} ${cell}`);
  const done = (lookAtBoard = () => {
    const now = seen === undefined ? board.looks() : [];
    if (now.length && `${now[cell]}` !== before) seen = find(now);
    return seen !== undefined;
  });
  try {
    board.click(cell);
    pass(REPLY_MS, done);
    done();
  } finally {
    lookAtBoard = () => {};
  }
  checkShortcuts(board.looks());
  return seen;
}

/** A new game, with the cells that the bot has in it; or undefined if it has the wrong side. */
function newGame(goesFirst, { press: presses, mark, ...place }) {
  if (!startGame(presses)) halt("unknown", `The page lacks one of ${presses.join(", ")}.`);
  if (tape.drawn.length > FEW_DRAWS) unlisted = true;
  const board = boardAt(place);
  const marked = (now) => [...now.keys()].filter((cell) => now[cell].includes(mark));
  const own = marked(board.looks());
  if (!board.looks().length || own.length !== Number(goesFirst)) return undefined;
  return { board, marked, own, clicks: 0, opening: openings };
}

/** The bot's last move after these clicks: null if it passes, and undefined if that can't be told. */
function playClicks(clicks, goesFirst, start, closely) {
  // The game on the page is carried on if it is the very one that this route came from.
  const carriesOn = live?.opening === openings && live.drawn === tape.given;
  if (carriesOn) tape.drawn.push(...tape.given);
  else live = newGame(goesFirst, start);
  if (!live) return undefined;
  const { board, marked, own } = live;
  const fresh = (now) => nonEmpty(marked(now).filter((cell) => !own.includes(cell)));
  while (live.clicks < clicks.length) {
    const click = clicks[live.clicks++];
    const free = [...Array(webPage.size).keys()].filter((n) => ![...own, ...clicks].includes(n));
    pass(PAUSE_MS);
    const isHard = closely && live.clicks === clicks.length;
    const reply = isHard ? hiddenReply(board, click, fresh, free) : replyTo(board, click, fresh);
    if (reply?.length > 1) halt("unknown", "Its mark appeared in more than one cell.");
    if (!reply || (reply[0] === click && click === clicks[0])) return ((live = null), undefined);
    own.push(reply[0]);
  }
  Object.assign(live, { drawn: tape.drawn, opening: closely ? null : openings });
  return own.at(-1);
}

const nonEmpty = (cells) => (cells.length ? cells : undefined);

/** A winning move may be cleared away at once, or be drawn in another way. Or there may be none. */
function hiddenReply(board, click, fresh, free) {
  const before = board.looks();
  const gains = (cell) => (board.looks()[cell] ?? []).filter((look) => !before[cell].includes(look));
  let glimpse, reply;
  beforeChange = () => (glimpse = fresh(board.looks()) ?? glimpse);
  try {
    reply = replyTo(board, click, fresh);
  } finally {
    beforeChange = null;
  }
  const [personsMark] = gains(click);
  if (reply || !personsMark) return reply ?? glimpse;
  const isAlone = (cell) => free.every((other) => other === cell || `${gains(other)}` !== `${gains(cell)}`);
  const changed = free.filter((cell) => gains(cell).length && isAlone(cell));
  if (changed.length || !free.length) return changed.length === 1 ? changed : undefined;
  const movesAgain = replyTo(board, free[0], () => gains(free[0]).includes(personsMark) || undefined);
  return movesAgain && [null];
}

function routesTo(board, player) {
  const theirs = [...board.keys()].filter((cell) => ![".", player].includes(board[cell]));
  if (!board.includes(player)) return [{ clicks: theirs, drawn: [] }];
  return theirs.flatMap((cell) => {
    const before = board.map((mark, each) => (each === cell ? "." : mark));
    const known = routes.get(player + before.join("")) ?? [];
    return known.map(({ clicks, drawn }) => ({ clicks: [...clicks, cell], drawn }));
  });
}

/** For an adapter. `sides` says, for X and for O, how to start a game in which the bot plays so. */
page.play = (board, player, sides) => {
  const ways = sides[player] ? routesTo(board, player) : [];
  if (!ways.length) halt("unknown", "No game on its page leads to this board.");
  // Each order of the moves is tried like an outcome of a draw. A bot that draws has too many.
  // A search looks only at the board, and is too slow to repeat.
  const count = Math.min(ways.length, ways[0].drawn.length || searches ? 1 : MOST_ROUTES);
  const { clicks, drawn } = ways[count > 1 ? draw(count) : 0];
  const goesFirst = board.filter((mark) => mark === player).length === clicks.length;
  const replay = (given, closely) => taping(given, () => playClicks(clicks, goesFirst, sides[player], closely));
  let reply, draws;
  for (let opening = 0; reply === undefined && opening < MOST_OPENINGS; opening++) {
    unlisted ||= opening > 0;
    [reply, draws] = replay(drawn);
    if (reply === undefined && board.includes(player)) [reply, draws] = replay(draws, true);
    if (tookShortcut && reply == null && board.includes(player)) shortcuts.isTrusted = false;
    if (tookShortcut && !shortcuts.isTrusted) [reply, draws] = ((live = null), replay(draws, board.includes(player)));
    if (board.includes(player) || !draws.length) break;
  }
  if (reply === undefined) {
    const error = stumble ? ` Its page met an error: ${stumble.cause}` : "";
    halt("unknown", `No move of its own was seen.${error}`);
  }
  if (missing) readPage = `it imports ${missing}, which is not among its files`;
  if (stumble) readPage = `its page met an error here (${stumble.cause})`;
  searches ||= shortcuts.isSlow || (!board.includes(player) && ticksSpent > SEARCH_TICKS);
  const question = player + board.join("");
  if (!draws.length && !replies.has(question)) replies.set(question, reply);
  if (!draws.length && replies.get(question) !== reply) {
    [readPage, unlisted] = ["its move depends on the order of the earlier ones", true];
  }
  if (reply === null) return undefined;
  const after = player + board.map((mark, cell) => (cell === reply ? player : mark)).join("");
  const known = routes.get(after) ?? [];
  if (known.length < MOST_ROUTES && !known.some((route) => `${route.clicks}` === `${clicks}`)) {
    routes.set(after, [...known, { clicks, drawn: draws }]);
  }
  return reply;
};
