// Their variables, in whichever file or closure they were declared, and what those hold.

const DEEPEST = 4;
const MOST_MEMBERS = 100;

let scopes = []; // The main file's `module`, its top level, then the others by their numbers.
let globalsBefore = null;

function forgetVariables() {
  globalsBefore ??= new Set(Object.keys(globalThis));
  for (const name of undeclared()) delete globalThis[name];
  scopes = [];
}

const undeclared = () => Object.keys(globalThis).filter((name) => !globalsBefore.has(name));

/** The getter and setter in each scope that has this name, and has run as far as declaring it. */
function variables(name) {
  const found = scopes.flatMap((scope) => {
    const ways = (scope.ways ??= scope.list());
    return Object.hasOwn(ways, name) ? [ways[name]] : [];
  });
  return found.filter(([get]) => succeeds(get));
}

function succeeds(work) {
  try {
    return work(), true;
  } catch {
    return false;
  }
}

/** A constant array can't be replaced, so it is filled. */
function fill(array, values) {
  array.length = values.length;
  values.forEach((value, index) => {
    if (Array.isArray(value) && Array.isArray(array[index])) fill(array[index], value);
    else array[index] = value;
  });
}

const your = new Proxy({}, {
  has: (_, name) => typeof name === "string" && variables(name).length > 0,
  get: (_, name) => (name in your ? variables(name)[0][0]() : globalThis[name]),
  set(_, name, value) {
    if (!(name in your)) globalThis[name] = value;
    for (const [get, set] of variables(name)) {
      if (succeeds(() => set(value)) || Object(get()) !== get()) continue;
      if (Array.isArray(get())) fill(get(), value);
      else Object.assign(get(), value);
    }
    return true;
  },
});

function everyVariable() {
  const names = [...scopes.flatMap((scope) => Object.keys(scope.list())), ...undeclared()];
  const live = names.filter((name) => name in your || name in globalThis);
  return Object.fromEntries(live.map((name) => [name, described(your[name])]));
}

/** Code that keeps no board where it can be seen may have a function that makes an empty one. */
function withMadeBoard(found) {
  const makes = /^(get|create|make|build|generate|init[a-z]*)?_?(new|empty|blank|initial)?_?(game)?_?board$/i;
  for (const name of Object.keys(found).filter((name) => makes.test(name) && found[name]["()"])) {
    succeeds(() => (found.madeBoard = described(your[name]())));
    if (typeof found.madeBoard === "object") break;
    delete found.madeBoard;
  }
  return found;
}

/** A simple value as its source text. A function is an object with its number under "()". */
function described(value, depth = 0, met = new Map()) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 200));
  if (Object(value) !== value) return String(value);
  if (standIns.has(value) || depth > DEEPEST || value === globalThis || value instanceof PageNode) return "…";
  const inner = (each) => described(each, depth + 1, met);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return Array.from(Array.prototype.slice.call(value, 0, MOST_MEMBERS), inner);
  }
  if (met.get(value) < depth) return "…"; // A shorter path leads to it.
  met.set(value, depth);
  const found = {};
  if (typeof value === "function") {
    const text = Function.prototype.toString.call(value);
    found["()"] = text.startsWith("class") ? "class" : (/\/\*@(\d+)\*\//.exec(text)?.[1] ?? "");
  }
  for (let owner = value; owner && !isBuiltIn(owner); owner = Object.getPrototypeOf(owner)) {
    for (const key of Object.getOwnPropertyNames(owner).slice(0, MOST_MEMBERS)) {
      const { value: member, get } = Object.getOwnPropertyDescriptor(owner, key);
      const ofEvery = typeof value === "function" && /^(length|name|arguments|caller)$/.test(key);
      if (ofEvery || key === "constructor" || (get && !exported.has(owner))) continue;
      if (!Object.hasOwn(found, key)) succeeds(() => (found[key] = inner(get ? get() : member)));
    }
  }
  return found;
}

function isBuiltIn(prototype) {
  return [Object, Function, Map, Set, Date, RegExp].some((kind) => kind.prototype === prototype);
}

function shown(value) {
  let text = "[object]";
  succeeds(() => (text = JSON.stringify(value) ?? "[function]"));
  return text;
}
