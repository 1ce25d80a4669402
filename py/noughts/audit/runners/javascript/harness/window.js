// Open a game's page: the document, and what else a browser gives to its scripts.

const PAUSE_MS = 3000; // How long a person waits before the next click.
const FRAME_MS = 100;
const MOST_EVENTS = 400;
const TYPED_ANSWERS = ["X", "1", "y", "yes", "x", "O"];
const SITE = "file:///site/";
const MOST_HOPS = 3;

// The `name` of the game's own page, the board's `size`, and the `pages` by name. Each has `html`,
// which a terminal lacks, and `units`, of which it runs the `roots`.
let webPage = null;
let shownPage = null;
let destination = null;
let storages = {};
let openings = 0;

/** Made once, as a page is opened thousands of times. */
const lastingGlobals = () => (webPage.globals ??= { ...basics, ...pageGlobals(0, false) });

const ownPage = () => webPage.pages[webPage.name];
const isTerminal = () => Boolean(webPage) && !ownPage().html;

function beginRun() {
  [solving, missing, stumble, ticksSpent] = [false, "", null, 0];
  answeredLevel = false;
  openings++;
  beginStory();
  forgetVariables();
  forgetEvents();
}

/** The game's own page, or the one named, as at a first visit. */
function openPage(name = webPage.name) {
  beginRun();
  tellAction(name);
  storages = { localStorage: storage(), sessionStorage: storage() };
  destination = new URL(name, SITE);
  return follow();
}

/** Goes wherever the page has asked to, and says whether that is one of the game's pages. */
function follow() {
  for (let hops = 0; destination && hops < MOST_HOPS; hops++) {
    const [address, name] = [destination, decodeURI(destination.pathname).split("/").at(-1)];
    destination = null;
    if (!(shownPage = webPage.pages[name])) return false;
    [units, stumble] = [shownPage.units, null];
    forgetVariables();
    forgetEvents();
    showPage(address);
  }
  return true;
}

function locationAt(address) {
  const go = (to) => void (lookAtBoard(), (destination = new URL(to, address)));
  const location = Object.assign(new URL(address), { assign: go, replace: go, reload: () => go(address) });
  return Object.defineProperty(location, "href", { get: () => address.href, set: go });
}

/** As a link or a form leaves the page. One that stays on it does nothing. */
function leaveFor(to, fields) {
  const [path, query = ""] = to.split("#")[0].split("?");
  if (path.split("/").at(-1) in webPage.pages) liveDocument.location.assign(`${path}?${fields ?? query}`);
}

function showPage(address) {
  const document = Object.assign(documentOf(shownPage.html), { location: locationAt(address) });
  for (const node of descendants(document)) {
    if (node.id && !(node.id in globalThis)) globalThis[node.id] = node;
  }
  const [React, router] = [liveReact(), liveRouter()];
  for (const name of shownPage.plugins) jQuery.fn[name] ??= jQuery.fn.effect;
  const libraries = shownPage.libraries.filter((name) => !(name in globalThis || name in lastingGlobals()));
  const globals = {
    ...eachNamed(libraries, standIn),
    ...liveWindow(document),
    ...{ React, ReactDOM: React, __element: element, __state: () => React.useState },
  };
  function fromPackage(name) {
    if (/^react(-dom(\/client)?)?$/.test(name)) return React;
    if (/^react-router(-dom)?$/.test(name)) return router;
    if (/\.s?css$/.test(name)) return new Proxy({}, { get: (_, className) => className });
    if (/\.(svg|png|jpe?g|gif|webp)$/.test(name)) return name;
    if (/^(classnames|clsx)$/.test(name)) return classNames;
    return name === "jquery" ? jQuery : gameInTerminal().fromPackage(name);
  }
  const startSketch = shownPage.usesP5 ? liveP5() : () => {};
  const exported = runTopLevel({ lasting: lastingGlobals(), globals, fromPackage, roots: shownPage.roots });
  // A component that nothing draws is drawn by itself.
  const isComponent = typeof exported?.default === "function" && !document.body.innerText;
  if (isComponent && !trees.size) forgiving(() => mount(element(exported.default), document.body));
  document.readyState = "complete";
  fire(document, "DOMContentLoaded");
  document.addEventListener("load", theirGlobals.onload);
  fire(document.body, "load");
  forgiving(startSketch);
  pass(PAUSE_MS);
}

/** Lets so much time go by, or less if `done` says so. */
function pass(milliseconds, done = () => false) {
  const end = pretendTime + milliseconds;
  for (let n = 0; n < MOST_EVENTS && !done() && (soon.length || timers[0]?.due <= end); n++) {
    forgiving(nextEvent);
  }
}

function liveWindow(document) {
  function Event(type, options) {
    Object.assign(this, options, { type });
  }
  return {
    ...{ document, $: jQuery, jQuery, ...storages, open: document.location.assign },
    location: document.location,
    ...{ Event, CustomEvent: Event, MouseEvent: Event, FormData: formData },
    ...{ Element: PageNode, Node: PageNode, EventTarget: PageNode, NodeList: Array },
    CSS: { escape: String, supports: () => true },
    Option: function (textContent = "", value = textContent) {
      return Object.assign(new PageNode("option"), { textContent, value });
    },
    Image: function () {
      return new PageNode("img");
    },
    addEventListener: (...values) => document.addEventListener(...values),
    removeEventListener: (...values) => document.removeEventListener(...values),
    dispatchEvent: (event) => document.dispatchEvent(event),
    getComputedStyle: (node) => node.style,
    requestAnimationFrame: (work) => later(() => work(pretendTime), FRAME_MS),
    cancelAnimationFrame: cancel,
    setInterval: repeating,
    prompt: typist(),
    alert: () => void lookAtBoard(),
    confirm: () => (lookAtBoard(), true),
  };
}

function documentOf(html) {
  const made = (liveDocument = new PageNode("#document"));
  made.append(parsed(html));
  const whole = (tag) => made.querySelector(tag) ?? made.appendChild(new PageNode(tag));
  for (const form of made.querySelectorAll("form")) {
    for (const field of form.querySelectorAll("[name], [id]")) {
      const name = field.name || field.id;
      if (!(name in form)) form[name] = form.elements[name];
    }
  }
  for (const node of made.querySelectorAll("form[name], img[name]")) made[node.name] ??= node;
  return Object.assign(made, {
    ...{ documentElement: whole("html"), head: whole("head"), body: whole("body") },
    ...{ forms: made.getElementsByTagName("form"), images: made.getElementsByTagName("img") },
    ...{ readyState: "loading", cookie: "" },
    write: (...texts) => made.body.append(fragmentOf(texts.join(""))),
    createElement: (tag) => new PageNode(tag.toLowerCase()),
    createElementNS: (_, tag) => new PageNode(tag),
    createTextNode: (text) => new PageNode("#text", `${text}`),
    createDocumentFragment: () => fragmentOf(""),
    importNode: (node, deep) => node.cloneNode(deep),
  });
}

/** For `prompt`. A question that comes again had a wrong answer, so it gets the next. */
function typist() {
  const asked = [];
  return (question, suggested) => {
    lookAtBoard();
    const times = asked.filter((each) => each === question).length;
    asked.push(question);
    const level = levelAnswers(`${question}`)[times];
    if (level) return ((answeredLevel = true), level);
    return (!times && suggested) || (TYPED_ANSWERS[times] ?? askPerson());
  };
}

function repeating(work, delay, ...values) {
  function again() {
    const next = later(again, delay || 1);
    timers.find(({ id }) => id === next).id = first;
    work(...values);
  }
  const first = later(again, delay);
  return first;
}

function storage() {
  const kept = Object.create({
    getItem: (key) => (Object.hasOwn(kept, key) ? `${kept[key]}` : null),
    setItem: (key, value) => void (kept[key] = `${value}`),
    removeItem: (key) => void delete kept[key],
    clear: () => Object.keys(kept).forEach(kept.removeItem),
  });
  return kept;
}

function formData(form) {
  const fields = form.querySelectorAll("[name]").filter((each) => !isTicked(each) || each.checked);
  return new URLSearchParams(fields.map(({ name, value }) => [name, value]));
}

function classNames(...parts) {
  const names = (part) => (Object(part) === part ? Object.keys(part).filter((k) => part[k]) : part);
  return parts.flat().flatMap(names).filter(Boolean).join(" ");
}
