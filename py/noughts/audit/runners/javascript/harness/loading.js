// Compile their files, run their top levels, and find the line of an error.

const ADAPTER = "the adapter";
const OPENING_EVENTS = 50;
const evaluate = eval; // Called by another name, it can't see the harness's variables.
const exported = new WeakSet();

let units = {};
let unitNames = [];
let solving = false;
let missing = ""; // The first package that was wanted, and is only a stand-in.
let stumble = null; // The first error as a game's page code loaded.
let theirGlobals = {};
let lookAtBoard = () => {};

const hooks = {
  __tick: tick,
  __look: () => lookAtBoard(),
  __scope: (number, list) => void (branch || (scopes[number + 1] = { list })),
  __apart: forgiving,
  __wait: wait,
  __async: runAsync,
  __enter: enterSearch,
  __leave: leaveSearch,
  __recalled: () => recalled,
  __scaled: scaled,
  __midway: midway,
  __either: either,
  __export: defineGetters,
  __state: reactState,
  __link(into, from, names) {
    const isModule = exported.has(from) || (!standIns.has(from) && Object.hasOwn(from, "default"));
    for (const [alias, name] of Object.entries(names)) {
      const whole = name === "*" || (name === "default" && !isModule);
      if (alias === "*") Object.keys(from).forEach((key) => hooks.__link(into, from, { [key]: key }));
      else defineGetters(into, { [alias]: () => (whole ? from : from[name]) });
    }
  },
};

const basics = { ...hooks, ...timing };

/** With those that it inherits. */
function namesIn(object) {
  const names = [];
  for (const name in object) names.push(name);
  return names;
}

function defineGetters(object, getters) {
  exported.add(object);
  for (const [name, get] of Object.entries(getters)) {
    Object.defineProperty(object, name, { get, enumerable: true, configurable: true });
  }
}

/** Our words all go on the first line, so that theirs keep their numbers. */
function compiled(name, opening, text, closing) {
  if (!unitNames.includes(name)) unitNames.push(name);
  try {
    return evaluate(`${opening}${text}\n${closing}\n//# sourceURL=unit-${unitNames.indexOf(name)}`);
  } catch (error) {
    throw Object.assign(error, { place: [name, syntaxErrorLine(opening, text, error)] });
  }
}

/** Engines don't all say, so this finds the fewest lines that give the same complaint. */
function syntaxErrorLine(opening, text, error) {
  const lines = text.trimEnd().split("\n");
  let [low, high] = [0, lines.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const complaint = (ending) => {
      try {
        evaluate(`${opening}${lines.slice(0, middle).join("\n")}\n${ending}`);
      } catch ({ message }) {
        return message;
      }
    };
    if (["", "@"].every((ending) => complaint(ending) === error.message)) high = middle;
    else low = middle;
  }
  return high;
}

function compiledUnit(name, globals) {
  const unit = units[name];
  if (unit.compiled) return unit.compiled;
  const within = Object.keys(unit.imports).length ? "with (__imports) " : "";
  const names = [...namesIn(globals), "module", "exports", "require", "__imports"];
  const opening = `(function ({${names}}) { ${within}return function () { ${unit.opening}`;
  return (unit.compiled = compiled(name, opening, unit.text, "}})"));
}

/** Runs each of the `roots`, and the others as they are asked for. Gives what the first exports. */
function runTopLevel({ lasting = basics, globals, fromPackage, roots = Object.keys(units).slice(0, 1) }) {
  const window = new Proxy({}, {
    get(_, name) {
      if (name in your) return your[name];
      return theirGlobals[name] ?? globalThis[name];
    },
    set(_, name, value) {
      if (name === "location") return Reflect.set(theirGlobals.location ?? {}, "href", value);
      return Reflect.set(name === "onload" ? theirGlobals : your, name, value);
    },
  });
  const selves = { self: window, globalThis: window, global: window, ...(!solving && { window }) };
  const ours = { Math: theirMath, crypto: theirCrypto, console: theirConsole() };
  theirGlobals = Object.assign(Object.create(lasting), ours, selves, globals);
  const [modules, main] = [{}, roots[0]];
  function load(name) {
    if (modules[name]) return modules[name].exports;
    const module = (modules[name] = { exports: {} });
    const { files } = units[name];
    const require = (wanted) =>
      Object.hasOwn(files, wanted) ? load(files[wanted]) : fromPackage(wanted.replace("node:", ""));
    require.main = solving || webPage ? modules[roots.includes(name) ? name : main] : {};
    const given = { __proto__: theirGlobals, module, exports: module.exports, require, __imports: {} };
    const run = compiledUnit(name, theirGlobals)(given);
    forgiving(() => run.call(solving ? module.exports : window));
    return module.exports;
  }
  for (const name of roots) load(name);
  const module = modules[main];
  if (!solving) scopes[0] = { list: () => ({ module: [() => module, () => {}] }) };
  return module?.exports;
}

/** A game may stop for want of a real page or player, with its logic already defined. */
function forgiving(work) {
  try {
    work();
  } catch (error) {
    if (solving || error?.place || halted?.reason === "time") throw error;
    const wantedPage = readPage && error instanceof TypeError;
    if ((webPage || !wantedPage) && !["input", "exit"].includes(halted?.reason)) stumble ??= explained(error);
    [halted, ticksSpent] = [null, 0];
  }
}

function loadGame({ size, usesP5, roots }) {
  [solving, missing, stumble, unlisted] = [false, "", null, false];
  forgetVariables();
  forgetEvents();
  const { globals, fromPackage } = gameInTerminal();
  runTopLevel({ globals: { ...globals, ...pageGlobals(size, usesP5) }, fromPackage, roots });
  for (const work of [...whenLoaded, theirGlobals.onload, usesP5 && your.setup]) {
    if (typeof work === "function") forgiving(() => work(theirGlobals.$));
  }
  for (let count = 0; count < OPENING_EVENTS; count++) forgiving(nextEvent);
}

function explained(thrown) {
  const error = halted ?? thrown;
  const frames = [...String(error?.stack).matchAll(/unit-(\d+):(\d+)/g)];
  const places = frames.map(([, unit, line]) => [unitNames[unit], Number(line)]);
  const [unit, line] = error?.place ?? places[0] ?? ["", null];
  const said = error instanceof Error ? `${error.name}: ${error.message}` : `It threw ${shown(error)}`;
  return { cause: (halted?.message ?? said).slice(0, 500), halt: halted?.reason ?? "", unit, line };
}
