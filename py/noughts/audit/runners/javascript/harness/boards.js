// Where a game's cells are on its page, how to click one, and how to see what it holds.
//
// A *place* has `cells`, a selector. On a canvas it has the board's `area` there, and names the
// variable that holds the `board`, as nothing can be read from a drawing.

const MOST_PLACES = 4;
const MOST_MEASURINGS = 3;
const STEPS_ACROSS = 32;
const PRESSING = ["click", "mousedown", "pointerdown", "mouseup"];

let measurings = 0;

const isHeeded = (node) => PRESSING.some((type) => handlersOf(node, type).length);
const pairsOf = (values) => Object.entries(values).map(([key, value]) => `${key}=${value}`);

/** `looks()` has what each cell shows now, and is empty if there is no board. */
function boardAt(place) {
  if (place.keys) return boardInTerminal(place);
  const cells = cellFinder(place.cells, place.area ? 1 : webPage.size);
  return {
    name: JSON.stringify(place),
    looks: () => (!cells().length ? [] : place.board ? heldIn(place) : cells().map(looksOf)),
    click(cell) {
      if (place.area) return press(cells()[0], middleOf(cell, place.area));
      press(descendants(cells()[cell]).findLast(isHeeded) ?? cells()[cell]);
    },
  };
}

/** Gives the cells as they are now. A game may draw them again, or take away their class. */
function cellFinder(selector, size) {
  let cells = [];
  return () => {
    if (cells.length && cells.every((cell) => liveDocument.contains(cell))) return cells;
    const found = liveDocument.querySelectorAll(selector);
    return (cells = found.length === size ? found : cells);
  };
}

/** Whatever may be a cell's mark, the likeliest first: its text, a class such as `.o`, and so on. */
function looksOf(cell) {
  const looks = [cell.innerText.trim(), `${cell.value ?? ""}`.trim()].filter(Boolean);
  const nodes = descendants(cell, [cell]);
  for (const node of nodes) for (const name of classesOf(node)) looks.push(`.${name}`);
  for (const { attrs } of nodes) {
    for (const key in attrs) if (key !== "class" && key !== "style") looks.push(`${key}=${attrs[key]}`);
  }
  for (const node of nodes) if (node.hasStyle) looks.push(...pairsOf(node.style));
  for (const node of nodes) if (node !== cell) looks.push(`<${node.localName}>`);
  return looks;
}

function heldIn({ board, byColumns }) {
  const { size, columns } = webPage;
  const held = described(board.split(".").reduce((owner, name) => owner?.[name], your));
  const cells = typeof held === "string" ? [] : Object.values(held).flat();
  const slot = (n) => (byColumns ? (n % columns) * (size / columns) + Math.floor(n / columns) : n);
  const looks = (cell) => (typeof cell === "string" ? [cell] : pairsOf(cell));
  const unquoted = (text) => text.replaceAll('"', "");
  return cells.length === size ? cells.map((_, n) => looks(cells[slot(n)]).map(unquoted)) : [];
}

function middleOf(cell, [left, top, width, height]) {
  const { size, columns } = webPage;
  const [row, column] = [Math.floor(cell / columns), cell % columns];
  return [left + ((column + 0.5) * width) / columns, top + ((row + 0.5) * height * columns) / size];
}

/** The places that may be the board of the page as it is now. */
function likelyPlaces() {
  const selectors = cellSelectors();
  const canvases = liveDocument.querySelectorAll("canvas");
  const boards = canvases.length || selectors.length ? boardVariables() : [];
  const readings = boards.flatMap((board) => [{ board }, { board, byColumns: true }]);
  const drawnOn = (canvas) => areasOf(canvas).map((area) => ({ cells: selectorOf(canvas), area }));
  const drawn = canvases.length === webPage.size ? [{ cells: "canvas" }] : canvases.flatMap(drawnOn);
  return [
    ...selectors.map((cells) => ({ cells })),
    ...selectors.slice(0, 1).flatMap((cells) => boards.slice(0, 1).map((board) => ({ cells, board }))),
    ...drawn.slice(0, MOST_PLACES).flatMap((place) => readings.map((way) => ({ ...place, ...way }))),
  ];
}

/** The whole canvas; and if that isn't square, a square at its corner or in its middle. */
function areasOf({ width, height }) {
  const side = Math.min(width, height);
  const squares = [0, 0.5].map((share) => [share * (width - side), share * (height - side), side, side]);
  return [[0, 0, width, height], ...(width === height ? [] : squares)];
}

/** For a board that fills only part of its canvas: sweeps in from each edge until a click marks it. */
function measuredPlaces(presses, places) {
  const { cells, board, area } = places.find((place) => place.area) ?? {};
  if (!area || measurings++ >= MOST_MEASURINGS) return [];
  const [xs, ys] = area.slice(2).map((length) =>
    Array.from({ length: STEPS_ACROSS }, (_, n) => Math.round(((n + 0.5) * length) / STEPS_ACROSS)),
  );
  function firstHit(points) {
    startGame(presses);
    const [canvas, before] = [liveDocument.querySelector(cells), `${heldIn({ board })}`];
    return canvas && points.find((point) => (press(canvas, point), `${heldIn({ board })}` !== before));
  }
  const down = ys.flatMap((y) => xs.map((x) => [x, y]));
  const across = xs.flatMap((x) => ys.map((y) => [x, y]));
  const top = firstHit(down)?.[1];
  if (!top) return [];
  const [left, right, bottom] = [firstHit(across)?.[0], firstHit(across.reverse())?.[0], firstHit(down.reverse())?.[1]];
  const found = { cells, area: [left, top, right - left, bottom - top], board };
  return right > left && bottom > top ? [found, { ...found, byColumns: true }] : [];
}

function boardVariables() {
  const [found, queue] = [[], Object.entries(everyVariable())];
  for (const [path, value] of queue) {
    if (typeof value === "string") continue;
    const isListed = Array.isArray(value) || Object.keys(value).every((key) => /\d/.test(key));
    if (isListed && Object.values(value).flat().length === webPage.size) found.push(path);
    if (isListed) continue;
    queue.push(...Object.entries(value).map(([key, each]) => [`${path}.${key}`, each]));
  }
  const isNamed = (path) => /board|grid/i.test(path.split(".").at(-1));
  return found.sort((a, b) => isNamed(b) - isNamed(a)).slice(0, 2);
}

/** Selectors that each find as many like elements as a board has cells, those that take clicks first. */
function cellSelectors() {
  const nodes = descendants(liveDocument);
  const classes = nodes.flatMap(classesOf).filter((name) => /^[\w-]+$/.test(name));
  const selectors = repeated(classes).map((name) => `.${name}`);
  selectors.push(...repeated(nodes.map((node) => node.localName)));
  for (const node of nodes) {
    let level = node.children;
    for (let depth = 0; depth < 4 && level.length; depth++) {
      for (const tag of repeated(level.map((each) => each.localName))) {
        selectors.push(`${selectorOf(node)}${" > *".repeat(depth)} > ${tag}`);
      }
      level = level.flatMap((each) => each.children);
    }
  }
  const stems = nodes.flatMap((node) => /^([a-z_-]+)\d/i.exec(node.id)?.[1] ?? []);
  selectors.push(...repeated(stems).map((stem) => `[id^=${stem}]`));
  const byFirstCell = new Map();
  for (const selector of selectors) {
    const cells = nodes.filter(selecting(selector));
    const nests = cells.some((cell, n) => n && cells[n - 1].contains(cell));
    if (cells.length !== webPage.size || nests || byFirstCell.has(cells[0])) continue;
    const words = new Set(cells.map((cell) => cell.innerText).filter((text) => /\p{L}{3}/u.test(text)));
    if (words.size < 2 && !cells[0].closest("head, select")) byFirstCell.set(cells[0], selector);
  }
  const found = [...byFirstCell].sort(([a], [b]) => isHeeded(b) - isHeeded(a));
  return found.slice(0, MOST_PLACES).map(([, selector]) => selector);
}

/** The names that occur once for each cell. */
function repeated(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts.keys()].filter((name) => counts.get(name) === webPage.size);
}

function selectorOf(node) {
  const names = [`#${node.id}`, ...classesOf(node).map((name) => `.${name}`), node.localName];
  const own = names.find(
    (name) => /^[#.]?[\w-]+$/.test(name) && liveDocument.querySelectorAll(name).length === 1,
  );
  if (own) return own;
  const parent = node.parentElement ? `${selectorOf(node.parentElement)} > ` : "";
  return `${parent}${node.localName}:nth-child(${placeAmong(node)})`;
}
