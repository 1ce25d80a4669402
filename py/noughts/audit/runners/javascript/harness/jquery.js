// The part of jQuery that games use, on the elements of the audit's own page.

const EFFECTS = {
  none: "hide fadeOut slideUp",
  block: "show fadeIn slideDown",
  unchanged:
    "animate fadeTo toggle fadeToggle slideToggle delay stop modal tooltip focus blur done promise finish clearQueue dequeue queue effect button popover scrollTop velocity transition dialog toast collapse carousel tabs accordion",
};
const JQUERY_EVENTS =
  "click change submit mousedown mouseup mouseenter mouseleave mouseover mouseout hover keyup keydown keypress resize dblclick scroll load";

class Wrapped extends PageList {}

function jQuery(wanted, within) {
  if (wanted instanceof PageNode) return nodeList([wanted], new Wrapped());
  if (typeof wanted === "function" && !standIns.has(wanted)) return jQuery().ready(wanted);
  if (typeof wanted !== "string") {
    const nodes = wanted === theirGlobals.window ? [liveDocument] : wanted;
    return nodeList([...new Set(Array.from(nodes ?? []))].filter(Boolean), new Wrapped());
  }
  if (!within && !/[<:]/.test(wanted)) return nodeList(liveDocument.querySelectorAll(wanted), new Wrapped());
  if (!wanted.trim().startsWith("<")) return jQuery(within ?? liveDocument).find(wanted);
  const made = jQuery(fragmentOf(wanted).children);
  for (const [key, value] of Object.entries(within ?? {}))
    key in made ? made[key](value) : made.attr(key, value);
  return made;
}

jQuery.each = (values, work) =>
  Object.entries(values ?? []).every(
    ([key, value]) => work.call(value, Array.isArray(values) ? +key : key, value) !== false,
  );
jQuery.inArray = (value, values) => values.indexOf(value);
jQuery.isArray = Array.isArray;
jQuery.isNumeric = (value) => !isNaN(parseFloat(value)) && isFinite(value);
jQuery.makeArray = (values) => Array.from(values);
jQuery.grep = (values, test) => Array.from(values).filter(test);
jQuery.map = (values, work) => Array.from(values).flatMap((each, n) => work(each, n) ?? []);
jQuery.extend = (first, ...rest) =>
  first === true ? Object.assign(rest[0], ...rest.slice(1).map(deepCopy)) : Object.assign(first, ...rest);
jQuery.merge = (first, second) => (first.push(...second), first);
jQuery.proxy = (work, self, ...values) => work.bind(self, ...values);
jQuery.trim = (text) => `${text ?? ""}`.trim();

/** A method that acts on each element. */
const onEach = (act) =>
  function (...values) {
    for (const node of this) act(node, ...values);
    return this;
  };

/** A method that reads the first element, or sets them all. It takes `keys` names before a value. */
const property = (keys, get, set) =>
  function (...values) {
    if (keys && typeof values[0] === "object") {
      for (const pair of Object.entries(values[0])) onEach(set).apply(this, pair);
      return this;
    }
    const [names, value] = [values.slice(0, keys), values[keys]];
    if (value === undefined) return values.length > keys ? this : this[0] && get(this[0], ...names);
    return this.each((n, node) => {
      const isRule = typeof value === "function";
      set(node, ...names, isRule ? value.call(node, n, get(node, ...names)) : value);
    });
  };

const field = (name) =>
  property(
    0,
    (node) => node[name],
    (node, value) => (node[name] = value),
  );
const relatives = (find) =>
  function (selector = "*") {
    // Only jQuery has these, which count among the matches.
    const [, start, word, n, rest] = /^(.*?):(eq|first|last)(?!-)(?:\((\d+)\))?(.*)/.exec(selector) ?? [];
    const found = jQuery([...this].flatMap(find)).filter(word ? start || "*" : selector);
    const one = word && found.eq({ first: 0, last: -1 }[word] ?? n);
    return !word ? found : rest ? one.find(rest) : one;
  };
const inserting = (how) => onEach((node, ...given) => node[how](...given.flatMap(contentOf)));
const contentOf = (given) =>
  given instanceof PageNode ? [given] : Array.isArray(given) ? [...given].flatMap(contentOf) : [fragmentOf(given)];
const wordsOf = (text) => `${text ?? ""}`.match(/\S+/g) ?? [];
const passes = (test) => (node, index) =>
  typeof test === "string"
    ? node.matches(test)
    : typeof test === "function"
      ? test.call(node, index, node)
      : jQuery(test).includes(node);

function listen(node, types, ...rest) {
  if (typeof types === "object") return Object.entries(types).forEach((pair) => listen(node, ...pair));
  const [selector, data, handler] = ["string", "object", "function"].map((kind) =>
    rest.find((each) => typeof each === kind),
  );
  function work(event) {
    const target = selector ? event.target.closest(selector) : node;
    if (!target || !node.contains(target)) return;
    Object.assign(event, { currentTarget: target, data });
    if (handler?.call(target, event) === false) (event.preventDefault(), event.stopPropagation());
  }
  for (const type of wordsOf(types)) {
    node.listeners.push({ type: type.split(".")[0], work, handler, once: rest.includes(true) });
    if (EFFECT_ENDS.includes(type)) startEffect(node);
  }
}

function stopListening(node, types, ...rest) {
  const handler = rest.find((each) => typeof each === "function");
  const named = (type) => !types || wordsOf(types).some((each) => each.split(".")[0] === type);
  node.listeners = node.listeners.filter(
    (each) => !named(each.type) || (handler && each.handler !== handler),
  );
}

function dataOf(node, key) {
  const text = node.dataset[camel(key)];
  return node.kept?.[key] ?? (`${Number(text)}` === text ? Number(text) : text);
}

jQuery.fn = Object.assign(Wrapped.prototype, {
  extend: (methods) => Object.assign(jQuery.fn, methods),
  ready(work) {
    return (liveDocument.addEventListener("DOMContentLoaded", () => work(jQuery)), this);
  },
  each(work) {
    return (jQuery.each([...this], work), this);
  },
  map(work) {
    return nodeList([...this].flatMap((node, n) => work.call(node, n, node) ?? []), new Wrapped());
  },
  get(index) {
    return index === undefined ? [...this] : this.at(index);
  },
  toArray() {
    return [...this];
  },
  eq(index) {
    return jQuery([this.at(index)]);
  },
  first() {
    return this.eq(0);
  },
  last() {
    return this.eq(-1);
  },
  filter(test) {
    return jQuery([...this].filter(passes(test)));
  },
  not(test) {
    return jQuery([...this].filter((node, n) => !passes(test)(node, n)));
  },
  is(test) {
    return this.filter(test).length > 0;
  },
  hasClass(name) {
    return this.some((node) => classesOf(node).includes(`${name}`));
  },
  closest(selector) {
    return jQuery([...this].map((node) => node.closest(selector)));
  },
  index(among) {
    if (among === undefined) return placeAmong(this[0]) - 1;
    return typeof among === "string"
      ? jQuery(among).indexOf(this[0])
      : this.indexOf(jQuery(among)[0]);
  },
  appendTo(parent) {
    return (jQuery(parent).append(this), this);
  },
  prependTo(parent) {
    return (jQuery(parent).prepend(this), this);
  },
  insertAfter(other) {
    return (jQuery(other).after(this), this);
  },
  insertBefore(other) {
    return (jQuery(other).before(this), this);
  },
  clone() {
    return jQuery([...this].map((node) => node.cloneNode(true)));
  },
  add(others) {
    return jQuery([...this, ...jQuery(others)]);
  },
  slice(...ends) {
    return jQuery([...this].slice(...ends));
  },
  has(selector) {
    return this.filter((_, node) => node.querySelector(selector));
  },
  offset: () => ({ top: 0, left: 0 }),
  position: () => ({ top: 0, left: 0 }),
  size() {
    return this.length;
  },
  parents: relatives((node) => lineage(node.parentElement)),
  find: relatives((node) => descendants(node)),
  children: relatives((node) => node.children),
  parent: relatives((node) => node.parentElement),
  next: relatives((node) => node.nextElementSibling),
  prev: relatives((node) => node.previousElementSibling),
  nextAll: relatives((node) => node.parentNode.children.slice(placeAmong(node))),
  prevAll: relatives((node) => node.parentNode.children.slice(0, placeAmong(node) - 1).reverse()),
  siblings: relatives((node) => node.parentNode.children.filter((each) => each !== node)),
  text(...given) {
    if (given.length) return field("textContent").apply(this, given);
    return [...this].map((node) => node.textContent).join("");
  },
  html: property(
    0,
    (node) => node.innerHTML,
    (node, given) => node.replaceChildren(...contentOf(given)),
  ),
  val: field("value"),
  ...eachNamed(["width", "innerWidth", "outerWidth"], () => field("offsetWidth")),
  ...eachNamed(["height", "innerHeight", "outerHeight"], () => field("offsetHeight")),
  prop: property(
    1,
    (node, key) => node[key],
    (node, key, value) => (node[key] = value),
  ),
  css: property(
    1,
    (node, key) => node.style[camel(key)],
    (node, key, value) => (node.style[camel(key)] = value),
  ),
  data: property(1, dataOf, (node, key, value) => ((node.kept ??= {})[key] = value)),
  attr: property(
    1,
    (node, key) => node.getAttribute(key) ?? undefined,
    (node, key, value) =>
      [false, null].includes(value) ? node.removeAttribute(key) : node.setAttribute(key, value),
  ),
  removeAttr: onEach((node, key) => node.removeAttribute(key)),
  addClass: onEach((node, names) => node.classList.add(...wordsOf(names))),
  removeClass: onEach((node, names = node.className) => node.classList.remove(...wordsOf(names))),
  toggleClass: onEach((node, names, on) =>
    wordsOf(names).forEach((name) => node.classList.toggle(name, on)),
  ),
  ...eachNamed(["append", "prepend", "before", "after", "replaceWith"], inserting),
  removeProp: onEach((node, key) => node.removeAttribute(key)),
  removeData: onEach((node, key) => delete (key ? (node.kept ?? {}) : node)[key ?? "kept"]),
  detach: onEach((node) => node.remove()),
  empty: onEach((node) => node.replaceChildren()),
  remove: onEach((node) => node.remove()),
  on: onEach(listen),
  bind: onEach(listen),
  one: onEach((node, ...values) => listen(node, ...values, true)),
  delegate: onEach((node, selector, types, handler) => listen(node, types, selector, handler)),
  off: onEach(stopListening),
  unbind: onEach(stopListening),
  trigger: onEach((node, type) => (type === "click" ? clickOn(node) : fire(node, type))),
});

for (const type of wordsOf(JQUERY_EVENTS)) {
  jQuery.fn[type] = function (...values) {
    return values.length ? this.on(type, ...values) : this.trigger(type);
  };
}
for (const [display, names] of Object.entries(EFFECTS)) {
  const effect = onEach((node, ...values) => {
    if (display !== "unchanged") node.style.display = display;
    const then = values.at(-1)?.complete ?? values.at(-1);
    if (typeof then === "function") later(() => then.call(node, () => {}));
  });
  for (const name of wordsOf(names)) jQuery.fn[name] = effect;
}
