// Stand-ins for a web page, so that a game loads without one. They accept anything and do nothing.

const TEXT = /^(textContent|innerText|innerHTML|value)$/;
const STATE = /^(checked|className|selectedIndex|disabled|src|backgroundColor|backgroundImage)$/;
const QUESTION = /^(contains|hasClass|is|getAttribute|hasAttribute|hasChildNodes|matches)$/;
const JQUERY_GETTERS = { text: 0, html: 0, val: 0, attr: 1, prop: 1, data: 1, css: 1 };
const SEARCH = /^(querySelectorAll|getElementsBy\w+)$/;
const CELLS = /cell|box|square|\btd\b|tile|field|grid|block|spot|space|board/i;
const LIBRARIES = `navigator location history screen Audio Image Event CustomEvent AudioContext
  MutationObserver XMLHttpRequest WebSocket Worker fetch postMessage close requestAnimationFrame
  cancelAnimationFrame getComputedStyle matchMedia alert confirm ReactDOM Vue angular swal
  Swal confetti gsap bootstrap io anime TweenMax TweenLite TimelineMax Howl Typed AOS toastr party
  JSConfetti particlesJS feather lucide tailwind gtag ga ResizeObserver IntersectionObserver
  webkitAudioContext speechSynthesis SpeechSynthesisUtterance scrollTo Path2D Notification
  KeyboardEvent PointerEvent Chart tsParticles WOW ScrollReveal VanillaTilt Howler Tone M`.split(/\s+/);

const ELEMENT_KINDS = ["", ..."Button Div Input Select Form Image Canvas TableCell".split(" ")];
class AnyElement {
  static [Symbol.hasInstance] = (value) => standIns.has(value) || value instanceof PageNode;
}

const STAND_IN_TICKS = 50; // They are slow, so a loop over them is stopped sooner.

const standIns = new WeakMap(); // With their names.
let whenLoaded = [];
let readPage = ""; // What this call asked of the page, which a stand-in can't truly answer.
let hasMoved = () => false; // After the move, nothing that it reads can change that.
let pageCells = [];
let pageHasBoard = false;

const eachNamed = (names, make) => Object.fromEntries(names.map((name) => [name, make(name)]));

function noteReading(what) {
  if (!readPage && !hasMoved()) readPage = what;
}

function standIn(name, kept = {}) {
  const made = new Proxy(function () {}, {
    get(_, key) {
      if (key === Symbol.toPrimitive) return () => "";
      if (key === Symbol.iterator) return () => [].values();
      if (typeof key === "symbol") return undefined;
      if (TEXT.test(key) && !(pageHasBoard && pageCells.includes(made))) noteReading(key);
      if (TEXT.test(key)) return kept.shown ?? "";
      if (STATE.test(key)) noteReading(key);
      if (key === "length") return 0;
      if (/^(first|last)(Element)?Child$/.test(key)) return childOrNone(kept, key);
      ticksLeft -= STAND_IN_TICKS;
      if (!Object.hasOwn(kept, key)) kept[key] = STATE.test(key) ? "" : standIn(key);
      return kept[key];
    },
    set: (_, key, value) => ((kept[TEXT.test(String(key)) ? "shown" : key] = value), true),
    apply: (_, owner, values) => called(name, values),
    construct: () => standIn(""),
  });
  standIns.set(made, name);
  return made;
}

/** A child, and then none, so that a loop which empties an element ends. */
function childOrNone(kept, key) {
  noteReading(key);
  kept.childrenGiven = ((kept.childrenGiven ?? 0) + 1) % 3;
  return kept.childrenGiven ? standIn(key) : null;
}

function called(name, values) {
  const [first, last] = [values[0], values.at(-1)];
  const text = typeof first === "string" ? first : "";
  const opening = /^(\$|ready)$/.test(name) || /^(DOMContentLoaded|load)$/.test(text);
  if (opening && typeof last === "function" && !standIns.has(last)) whenLoaded.push(last);
  if (SEARCH.test(name) && CELLS.test(text)) return Object.assign([...pageCells], { item });
  if (QUESTION.test(name) || JQUERY_GETTERS[name] === values.length) {
    noteReading(`${name}()`);
    return "";
  }
  return name === "confirm" ? false : standIn("");
}

function item(index) {
  return this[index];
}

/** An adapter sets `page.board` for a game that keeps its marks in the page's cells. */
const page = {
  get board() {
    return pageCells.map((cell) => cell.shown);
  },
  set board(marks) {
    pageHasBoard = true;
    marks.forEach((mark, index) => (pageCells[index].shown = mark ?? ""));
  },
};

/** Its helpers for arrays are real, as a move may depend on them. */
const stillJQuery = () => standIn("$", { ...jQuery, fn: standIn("") });

function pageGlobals(size, usesP5) {
  [whenLoaded, pageHasBoard] = [[], false];
  pageCells = Array.from({ length: size }, (_, index) => pageCell(`${index}`));
  const stored = () => ({ getItem: () => null, setItem() {}, removeItem() {}, clear() {} });
  return {
    ...eachNamed([...LIBRARIES, "addEventListener", "removeEventListener"], standIn),
    ...(usesP5 && stillP5()),
    ...Object.fromEntries(ELEMENT_KINDS.map((kind) => [`HTML${kind}Element`, AnyElement])),
    document: standIn("", { readyState: "complete" }),
    ...{ innerWidth: 1000, innerHeight: 800, devicePixelRatio: 1 },
    ...{ scrollX: 0, scrollY: 0, pageXOffset: 0, pageYOffset: 0 },
    React: react(),
    _: lodash,
    ...eachNamed(["$", "jQuery"], stillJQuery),
    localStorage: stored(),
    sessionStorage: stored(),
    prompt: askPerson,
  };
}

/** Its id and its data attributes, if they are named like a cell's number, are that number. */
function pageCell(number) {
  const getAttribute = (name) =>
    /^(data-)?(cell-)?(id|index|cell)$/.test(name) ? number : called("getAttribute", []);
  const dataset = standIn("", { id: number, index: number, cell: number, cellIndex: number });
  return standIn("", { shown: "", id: number, dataset, getAttribute });
}

function askPerson() {
  halt("input", "The code asked for input, but nobody can type during an audit.");
}
