// Events on the audit's own page.

const EFFECT_ENDS = ["animationend", "transitionend"];
const KEY_EVENTS = ["keydown", "keypress", "keyup"];
const EFFECT_MS = 300;

const HANDLER_NAMES = {};
const inlineHandlers = new Map();
const isTicked = (node) => /^(radio|checkbox)$/.test(node.type);

function inlineHandler(text) {
  const opening =
    "(function (globals, your) { with (globals) with (your) return function (event) { ";
  if (!inlineHandlers.has(text)) inlineHandlers.set(text, evaluate(`${opening}${text}\n}})`));
  return inlineHandlers.get(text)(theirGlobals, your);
}

function handlersOf(node, type) {
  const property = (HANDLER_NAMES[type] ??= `on${type}`);
  const inline = node.attrs[property];
  if (!inline && !node[property] && !node.listeners.length) return [];
  const written = function (event) {
    inlineHandler(inline).call(this, event);
  };
  const own = property in node ? node[property] : inline && written;
  const all = [{ work: own }, ...node.listeners.filter((each) => each.type === type)];
  return all.filter(({ work, signal }) => work && !signal?.aborted);
}

/** As in a browser, a handler that fails doesn't stop the others. */
function fire(target, type, fields = {}) {
  let stopped = false;
  const path = lineage(target);
  if (!path.some((node) => handlersOf(node, type).length)) return true;
  const event = { button: 0, which: 1, ...fields, type, target, srcElement: target, path };
  event.originalEvent = event.nativeEvent = event;
  event.composedPath = () => path;
  event.persist = () => {};
  event.preventDefault = () => void (event.defaultPrevented = true);
  event.stopPropagation = event.stopImmediatePropagation = () => void (stopped = true);
  globalThis.event = event;
  for (const node of path) {
    for (const { work, once } of stopped ? [] : handlersOf(node, type)) {
      if (once) node.removeEventListener(type, work);
      event.currentTarget = node;
      forgiving(() => (typeof work === "function" ? work.call(node, event) : work.handleEvent?.(event)));
    }
  }
  return !event.defaultPrevented;
}

/** With no style sheets, an element that is watched for the end of an effect is taken to have one. */
function startEffect(node) {
  const watched = EFFECT_ENDS.filter((type) => handlersOf(node, type).length);
  if (!watched.length || liveDocument.readyState !== "complete") return;
  cancel(node.effect);
  node.effect = later(() => watched.forEach((type) => fire(node, type)), EFFECT_MS);
}

function clickOn(element, fields) {
  if (element.matches("button[disabled], input[disabled]")) return;
  if (isTicked(element)) element.checked = element.type === "radio" || !element.checked;
  if (!fire(element, "click", fields)) return;
  if (isTicked(element)) for (const type of ["input", "change"]) fire(element, type);
  if (element.localName === "label" && element.control) clickOn(element.control);
  const script = /^javascript:([^]*)/i.exec(element.href)?.[1];
  if (script) forgiving(() => inlineHandler(script)());
  const submits = element.type === "submit" || (element.localName === "button" && !element.type);
  if (submits && element.form && fire(element.form, "submit", { submitter: element })) {
    leaveFor(element.form.attrs.action ?? "", formData(element.form));
  }
  if (element.closest("a[href]")) leaveFor(element.closest("a[href]").href);
}

function pressKey(key) {
  const keyCode = key.toUpperCase().charCodeAt(0);
  const code = `${/\d/.test(key) ? "Digit" : "Key"}${key.toUpperCase()}`;
  for (const type of KEY_EVENTS) fire(liveDocument.body, type, { key, code, keyCode, which: keyCode });
}

/** All that a person's press does: an option is chosen, and a slider is moved to its end. */
function press(element, [x, y] = [0, 0]) {
  const menu = element.localName === "option" && element.closest("select");
  if (menu) menu.selectedIndex = menu.options.indexOf(element);
  if (element.type === "range") element.value = element.attrs.max ?? 100;
  if (menu || element.type === "range") {
    for (const type of ["input", "change"]) fire(menu || element, type);
    return;
  }
  const place = { x, y, clientX: x, clientY: y, offsetX: x, offsetY: y, pageX: x, pageY: y, layerX: x, layerY: y };
  for (const type of ["mousemove", "pointerdown", "mousedown", "pointerup", "mouseup"]) {
    fire(element, type, place);
  }
  clickOn(element, place);
}
