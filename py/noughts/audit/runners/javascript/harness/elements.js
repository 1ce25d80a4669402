// An element's attributes, style and value. It has no layout, and no style sheet applies to it.

const REFLECTED = { className: "class", htmlFor: "for" };
const TEXT_ATTRIBUTES = "id className htmlFor name type src href alt title".split(" ");
const SWITCH_ATTRIBUTES = "disabled hidden open".split(" ");
const WITHOUT_EFFECT = `focus blur scrollIntoView scrollTo play pause load reset setCustomValidity
  show showModal close select reportValidity`.split(/\s+/);
const SIZES = { width: ["Width", 300], height: ["Height", 150] }; // A canvas has them at first.
const OFFSETS = "offsetTop offsetLeft clientTop clientLeft scrollTop scrollLeft".split(" ");
const PIXEL_RATIOS = "webkitB mozB msB oB b".split(" ").map((start) => `${start}ackingStorePixelRatio`);
const BOX = 300; // The side of any other element.

const dashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const camel = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

class PageNode extends TreeNode {
  #style;
  #text;
  #value;
  #checked;

  getAttribute(name) {
    return this.attrs[name.toLowerCase()] ?? null;
  }
  hasAttribute(name) {
    return this.getAttribute(name) !== null;
  }
  setAttribute(name, value) {
    beforeChange?.();
    noteChange();
    this.attrs[name.toLowerCase()] = `${value}`;
    if (name === "style") this.#style = null;
  }
  removeAttribute(name) {
    noteChange();
    delete this.attrs[name.toLowerCase()];
  }
  toggleAttribute(name, on = !this.hasAttribute(name)) {
    return on ? this.setAttribute(name, "") : this.removeAttribute(name);
  }
  get attributes() {
    const all = Object.entries(this.attrs).map(([name, value]) => ({ name, value, nodeValue: value }));
    return Object.assign(all, Object.fromEntries(all.map((each) => [each.name, each])));
  }
  get dataset() {
    const names = Object.keys(this.attrs).filter((name) => name.startsWith("data-"));
    return new Proxy(Object.fromEntries(names.map((name) => [camel(name.slice(5)), ""])), {
      get: (_, key) => this.attrs[`data-${dashed(String(key))}`],
      set: (_, key, value) => (this.setAttribute(`data-${dashed(key)}`, value), true),
      deleteProperty: (_, key) => (this.removeAttribute(`data-${dashed(key)}`), true),
    });
  }
  get classList() {
    return nodeList(classesOf(this), new ClassList(this));
  }
  set classList(names) {
    this.className = names;
  }
  get hasStyle() {
    return Boolean(this.#style || this.attrs.style);
  }
  get style() {
    return (this.#style ??= styleOf(this.attrs.style ?? ""));
  }
  set style(text) {
    this.setAttribute("style", text);
  }

  get options() {
    return this.querySelectorAll("option");
  }
  get selectedIndex() {
    return Math.max(
      0,
      this.options.findIndex((each) => "selected" in each.attrs),
    );
  }
  set selectedIndex(chosen) {
    this.options.forEach((each, n) => each.toggleAttribute("selected", n === chosen));
  }
  get selectedOptions() {
    return this.options.filter((each) => each.selected);
  }
  get text() {
    return this.#text ?? (this.matches("option, a") ? this.innerText : undefined);
  }
  set text(text) {
    this.#text = text;
  }
  set selected(on) {
    if (on && this.closest("select")) this.closest("select").value = this.value;
  }
  get selected() {
    return this.closest("select")?.options[this.closest("select").selectedIndex] === this;
  }
  get value() {
    if (this.localName === "select") return this.options[this.selectedIndex]?.value ?? "";
    const usual = { option: this.localName === "option" && this.innerText, input: "", button: "" };
    return this.localName in usual
      ? (this.#value ?? this.attrs.value ?? (isTicked(this) ? "on" : usual[this.localName]))
      : this.#value;
  }
  set value(value) {
    if (this.localName === "select")
      this.selectedIndex = this.options.findIndex((each) => each.value === `${value}`);
    else this.#value = this.matches("input, button, option") ? `${value ?? ""}` : value;
  }
  get checked() {
    return this.#checked ?? "checked" in this.attrs;
  }
  set checked(on) {
    const rivals = on && this.type === "radio" ? liveDocument.getElementsByName(this.name) : [];
    for (const rival of rivals) rival.#checked = false;
    this.#checked = Boolean(on);
  }

  get form() {
    return this.closest("form");
  }
  get control() {
    return this.htmlFor ? liveDocument.getElementById(this.htmlFor) : this.querySelector("input");
  }
  get elements() {
    const fields = this.querySelectorAll("input, select, button, textarea");
    for (const field of fields) {
      const name = field.name || field.id;
      fields[name] ??= field.type === "radio" ? radioGroup(this.getElementsByName(name)) : field;
    }
    return fields;
  }

  animate() {
    const effect = Object.assign(new PageNode(), { finished: QueuedPromise.resolve(), cancel() {} });
    later(() => fire(effect, "finish"), EFFECT_MS);
    return effect;
  }
  getContext() {
    return standIn("", { canvas: this, ...eachNamed(PIXEL_RATIOS, () => 1) });
  }
  getBoundingClientRect() {
    const { width, height } = this;
    return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
  }
  checkValidity() {
    return true;
  }
}

for (const name of OFFSETS) PageNode.prototype[name] = 0;
for (const [name, [ending, usual]] of Object.entries(SIZES)) {
  function get() {
    return parseInt(this.attrs[name] ?? (this.localName === "canvas" ? usual : BOX));
  }
  function set(value) {
    this.setAttribute(name, value);
  }
  Object.defineProperty(PageNode.prototype, name, { get, set });
  for (const start of ["offset", "client", "scroll"]) {
    Object.defineProperty(PageNode.prototype, start + ending, { get, set() {} });
  }
}
for (const name of WITHOUT_EFFECT) PageNode.prototype[name] = () => QueuedPromise.resolve();
for (const name of TEXT_ATTRIBUTES) {
  Object.defineProperty(PageNode.prototype, name, {
    get() {
      return this.attrs[REFLECTED[name] ?? name] ?? "";
    },
    set(value) {
      this.setAttribute(REFLECTED[name] ?? name, value);
    },
  });
}
for (const name of SWITCH_ATTRIBUTES) {
  Object.defineProperty(PageNode.prototype, name, {
    get() {
      return name in this.attrs;
    },
    set(on) {
      this.toggleAttribute(name, Boolean(on));
    },
  });
}

class ClassList extends PageList {
  #node;

  constructor(node) {
    super();
    this.#node = node;
  }
  get value() {
    return this.#node.className;
  }
  toString() {
    return this.value;
  }
  #keep(names) {
    this.#node.className = [...new Set(names)].join(" ");
  }
  contains(name) {
    return classesOf(this.#node).includes(`${name}`);
  }
  add(...names) {
    this.#keep([...classesOf(this.#node), ...names.map(String)]);
    startEffect(this.#node);
  }
  remove(...names) {
    this.#keep(classesOf(this.#node).filter((name) => !names.map(String).includes(name)));
  }
  toggle(name, on = !this.contains(name)) {
    return (on ? this.add(name) : this.remove(name), Boolean(on));
  }
  replace(old, name) {
    this.#keep(classesOf(this.#node).map((each) => (each === old ? name : each)));
  }
}

function styleOf(text) {
  const pairs = [...text.matchAll(/([\w-]+)\s*:\s*([^;]+)/g)];
  const values = Object.fromEntries(pairs.map(([, name, value]) => [camel(name), value.trim()]));
  const methods = {
    setProperty: (name, value) => void (values[camel(name)] = value),
    removeProperty: (name) => void delete values[camel(name)],
    getPropertyValue: (name) => values[camel(name)] ?? "",
  };
  return new Proxy(values, {
    get: (_, name) => methods[name] ?? values[name] ?? "",
    set(_, name, value) {
      if (name !== "cssText") return Reflect.set(values, name, value);
      Object.keys(values).forEach(methods.removeProperty);
      return Object.assign(values, styleOf(value));
    },
  });
}

function radioGroup(buttons) {
  const get = () => buttons.find((each) => each.checked)?.value ?? "";
  return Object.defineProperty(buttons, "value", { get });
}
