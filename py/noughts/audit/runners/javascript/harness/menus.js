// Find out how to start a game against the computer on a page.
//
// The words on its controls give a likeliest way through its menus. Other ways follow in order of
// their *cost*: how often they depart from that, by another option or a control with no telling words.

const MOST_OPENINGS_TO_SEARCH = 1200;
const SEARCH_MS = 20000; // Only a slow bot takes so long.
const MOST_PRESSES = 8;
const MOST_COST = 4;
const BLIND_COST = 2;
const OPPONENT =
  /\b(ai|a i|comp|computer|com|bot|cpu|pc|ia|machine|robot|single\w*|solo|alone|p ?v ?[ce]|(1|one) ?(p|player))\b/;
const NO_OPPONENT =
  /\b(pvp|p v p|friend|multi\w*|online|(2|two) ?(p|players?)|(human|player|ai|bot|cpu|computer) (vs?|versus) \4)\b/;
const SIDE = /\b(x|o|0|cross(es)?|circles?|noughts?|first|second|me|you|yes|no)\b/;
const START = /\b(start|play|begin|go|new game|ok|submit|continue|confirm|next|save)\b/;
const AGAIN = /\b(again|re(start|set|play))\b/;
const ENDING = /winner|result|game.?over|end.?game/i;
const REFUSAL = /\b(no|decline|cancel)\b/;
const AWAY = /\b(back|sound|music|theme|mute|undo|hint|quit|exit|github)\b/;
const CONTROL = `button, option, input, [role=button], [class*=btn], [class*=button], [href^=javascript], a[href*=".htm"]`;

/** The words by which a person, or the page's author, knows a control. */
function labelOf(node) {
  const label = node.closest("label") ?? liveDocument.querySelector(`label[for="${node.id}"]`);
  const after = isTicked(node) && !label ? node.nextSibling?.textContent : "";
  const images = [node, ...node.querySelectorAll("img")].map((image) => image.alt);
  const words = [node.innerText, node.value, node.id, node.className, label?.innerText, after];
  return [...words, ...images, ...Object.values(node.dataset)]
    .join(" ")
    .replace(/([a-z])([A-Z\d])/g, "$1 $2")
    .replace(/[\W_]+/g, " ")
    .toLowerCase();
}

/** As far as can be told with no style sheets. */
function isHidden(node) {
  const hides = ({ hidden, style, className }) =>
    style.display ? style.display === "none" : hidden || /(?<!overflow-)hid(den|e)\b|\bd-none\b/i.test(className);
  return lineage(node).some(hides);
}

/** By a script. A level that is chosen on such a menu may come too late to count. */
const isPutAway = (node) => lineage(node).some(({ style }) => style.display === "none");

/** In what is shown only when a game is over. */
const isInEnding = (node) => lineage(node).some(({ id, className }) => ENDING.test(`${id} ${className}`));

/** What can be pressed outside the board. One that only listens for its parts gives way to them. */
function controls(places) {
  const cells = places.slice(0, 1).flatMap((place) => liveDocument.querySelectorAll(place.cells));
  const all = descendants(liveDocument).filter(
    (node) =>
      (node.matches(CONTROL) || isHeeded(node)) &&
      !cells.some((cell) => node.contains(cell) || cell.contains(node)),
  );
  const isWhole = (node) => node.matches("button, a, label") || isHeeded(node);
  const parts = (node) => all.filter((each) => each !== node && node.contains(each));
  const isDressing = (node) => !isWhole(node) && !node.matches("input, option");
  return all
    .filter((node) => !(isDressing(node) && node.parentElement?.closest("button")))
    .filter((node) => node.localName === "button" || !parts(node).length)
    .flatMap((node) => [node, ...(isHeeded(node) && !node.matches(CONTROL) ? choicesIn(node) : [])])
    .filter((node) => !node.disabled && !isTyped(node) && !/^(number|hidden)$/.test(node.type))
    .map((node) => ({ node, label: labelOf(node), selector: selectorOf(node) }))
    .filter(({ node, label }) => !(REFUSAL.test(label) && isInEnding(node)))
    .filter(({ label }) => !AWAY.test(label) || START.test(label));
}

const choicesIn = (node) => (node.children.length > 1 ? node.children : []);

/** The name of the choice that a control belongs to, if its words or its form tell. */
function choiceOf({ node, label }, isTopLevel) {
  const menu = node.closest("select");
  if (isTopLevel) return menu ? `level ${selectorOf(menu)}` : "level";
  if (LEVEL.test(label)) return node.type === "range" ? "slider" : "";
  if (NO_OPPONENT.test(label) && !isCheckbox(node)) return "";
  if (menu || node.type === "radio") return `menu ${menu ? selectorOf(menu) : node.name}`;
  if (/^\s*(start|play)( game)?\s*$/i.test(node.innerText)) return "start";
  if (OPPONENT.test(label) && !/\b(first|starts)\b/.test(label)) return "opponent";
  if (AGAIN.test(label) && !/\bstart\b/.test(label)) return "again";
  if (SIDE.test(label) || OPPONENT.test(label)) return "side";
  return START.test(label) ? "start" : "";
}

const isCheckbox = (node) => node.type === "checkbox";

const groupOf = ({ node }) => (node.type === "radio" ? node.name : node.parentElement);

/** The next choice to make, and its options with the likeliest first. What shows comes first. */
function nextChoice(found, { presses, made, hasOpponent }) {
  const levels = topLevels(found);
  const isLevelMenu = ({ node }) =>
    levels.some((top) => top.node.closest("select")?.contains(node) || (node.name && top.node.name === node.name));
  const choices = new Map(["opponent", "level", "slider"].map((name) => [name, []]));
  for (const control of new Set([...levels, ...found])) {
    const isTopLevel = levels.includes(control);
    const name = isLevelMenu(control) && !isTopLevel ? "" : choiceOf(control, isTopLevel);
    if (!name || made.includes(name) || presses.includes(control.selector)) continue;
    choices.set(name, [...(choices.get(name) ?? []), control]);
  }
  function lateness([name, options]) {
    const all = (test) => options.every(({ node }) => test(node));
    const leaves = all((node) => /\.htm/.test(node.href + node.getAttribute("onclick")));
    return name === "again" ? 9 : 3 * all(isHidden) + (leaves ? 1 : ["side", "start"].indexOf(name));
  }
  const open = [...choices].filter(([, options]) => options.length);
  const [name, options = []] = open.sort((a, b) => lateness(a) - lateness(b))[0] ?? [];
  const liking = name === "side" ? 0 : hasOpponent && name !== "opponent" ? -1 : 1; // One computer is enough.
  const promise = ({ node, label }) => liking * OPPONENT.test(label) - 2 * isHidden(node);
  return [name, /^level/.test(name) ? options : options.sort((a, b) => promise(b) - promise(a))];
}

/** The ways that lead on from one that is unfinished. */
function waysOn(way, [name, options], found) {
  const { presses, made, cost, hasLevel } = way;
  const pressing = ({ node, selector }, more) => ({
    ...way,
    unseen: [...(way.unseen ?? []), ...(isPutAway(node) || isInEnding(node) ? [selector] : [])],
    ...{ presses: [...presses, selector], cost: cost + more, isGuess: more === BLIND_COST },
  });
  const blind = found.filter((each) => !options.includes(each) && !NO_OPPONENT.test(each.label));
  const ways = blind.map((control) => pressing(control, BLIND_COST));
  if (!name) return ways;
  // A setting may count only from the next game, but most games need no restart.
  const isWanted = name !== "again" || (presses.length > 0 && !way.isStarted);
  const chosen = options.map((option, n) => ({
    ...pressing(option, Number(n > 0 || !isWanted)),
    ...((option.node.checked || option.node.selected) && { presses }),
    hasOpponent: way.hasOpponent || (!/^level/.test(name) && OPPONENT.test(option.label)),
    // One start button may only lead to the menu that has another.
    ...(name === "start" ? { isStarted: true } : { made: [...made, name] }),
    hasLevel: hasLevel || (/^(level|slider)/.test(name) && !isPutAway(option.node)),
  }));
  const isSpare = !isWanted || (name === "start" && way.isStarted);
  return [...chosen, { ...way, made: [...made, name], cost: cost + !isSpare, isGuess: false }, ...ways];
}

/** By a key, or by a button that steps through the levels. */
function waysToLevel(way, found) {
  const presses = way.hasLevel || way.isGuess ? undefined : (nonEmpty(levelKeys()) ?? nonEmpty(turnsOfDial(found)));
  if (!presses) return [];
  return [{ ...way, presses: [...way.presses, ...presses], made: [...way.made, "level"], hasLevel: true }];
}

/** A guess that leaves all this as it has been before is taken to lead nowhere new. */
function pageState() {
  const nodes = descendants(liveDocument).map(({ listeners, checked, style, onclick }) => [
    ...[listeners.length, checked, style.display, Boolean(onclick)],
  ]);
  return JSON.stringify([liveDocument.location.href, liveDocument.innerHTML, nodes, storages, everyVariable()]);
}

/** Each game that can be started, and between them the cost that the search has reached. */
function* gamesOnPage() {
  const queues = Array.from({ length: MOST_COST + 1 }, () => []);
  const [met, played, states] = [new Set(), new Set(), new Set()];
  const lastOpening = openings + MOST_OPENINGS_TO_SEARCH;
  let spent = 0;
  queues[0].push({ presses: [], made: [], cost: 0, hasLevel: false });
  for (const name of Object.keys(webPage.pages).filter((name) => name !== webPage.name)) {
    queues[0].push({ presses: [name], made: [], cost: 0, hasLevel: false });
  }
  for (const [cost, queue] of queues.entries()) {
    yield { cost };
    while (queue.length && openings < lastOpening && spent < SEARCH_MS) {
      const [way, started] = [queue.shift(), now()];
      if (!startGame(way.presses)) continue;
      const state = pageState();
      if (way.isGuess && states.has(state)) continue;
      states.add(state);
      const places = likelyPlaces();
      const found = way.presses.length < MOST_PRESSES ? controls(places) : [];
      const choice = nextChoice(found, way);
      const isOnOwnPage = shownPage === ownPage();
      way.hasLevel ||= answeredLevel;
      for (const next of [...waysOn(way, choice, found), ...waysToLevel(way, found)]) {
        const key = `${next.presses} ${next.made}`;
        if (met.has(key) || next.cost > MOST_COST) continue;
        met.add(key);
        queues[next.cost][next.cost === cost ? "unshift" : "push"](next);
      }
      const isNew = !choice[0] && isOnOwnPage && !played.has(`${way.presses}`);
      if (isNew) played.add(`${way.presses}`);
      const games = isNew ? gamesAfter(way, places) : [];
      if (isNew && !games.length) games.push(...gamesAfter(way, measuredPlaces(way.presses, places)));
      spent += now() - started;
      for (const game of games) yield { cost, game };
    }
  }
}

function gamesAfter({ presses, hasLevel, unseen = [] }, places) {
  const games = [];
  for (const place of places) {
    const [sides, answered] = [new Map(), new Set()];
    // A second cell, in case the bot opens in the first; and more if the sides are left to chance.
    for (let tries = 0, most = 2; tries < most && sides.size < 2; tries++) {
      const click = tries % 2 ? webPage.size - 2 : 1;
      const [found, draws] = taping([], () => firstReply(presses, place, click));
      if (found) answered.add(click);
      // Keys that are meant for something else may mark one cell rightly, but hardly two.
      if (!found || (place.keys && answered.size < 2)) continue;
      sides.set(found.goesFirst, found.mark);
      most = draws.length ? 8 : 0;
    }
    for (const [goesFirst, mark] of sides) {
      games.push({ start: { press: presses, ...place, mark }, goesFirst, unseen, hasLevel: hasLevel || answeredLevel });
    }
    // One move doesn't show that an area, or a way to number the cells, is the right one.
    if (games.length && !place.area && !place.keys) break;
  }
  return games;
}

const MARK_LIKE = /^[^.<=]+$|\b(x|o|cross|circle|nought|times|zero)\b/i;

/** Clicks a cell to learn the bot's mark from its reply, and whether it had opened the game. */
function firstReply(presses, place, click) {
  startGame(presses);
  const board = boardAt(place);
  const before = board.looks();
  if (!before.length) return undefined;
  const reply = replyTo(board, click, (now) => {
    const gained = now.map((looks, n) => looks.filter((look) => !before[n].includes(look)));
    const isAlone = (look) => gained.filter((each) => each.includes(look)).length === 1;
    const alone = gained.map((looks) => looks.filter(isAlone));
    const others = alone.filter((looks, n) => looks.length && n !== click);
    return alone[click].length && others.length === 1 ? others[0] : undefined;
  });
  const openedWith = (mark) => before.filter((looks) => looks.includes(mark)).length;
  const marks = reply?.filter((look) => openedWith(look) < 2) ?? [];
  const mark = marks.find((look) => MARK_LIKE.test(look)) ?? marks[0];
  return mark && { mark, goesFirst: openedWith(mark) === 1 };
}
