// The tree of a page whose elements hold real state. `elements.js` has the rest of each.

let liveDocument = null;
let beforeChange = null;

let searched = new Map(); // What each search of the whole page found, until an element changes.

const NODE_TYPES = { "#text": 3, "#document": 9, "#fragment": 11 };
const classNamesIn = new Map();

function classesOf({ attrs: { class: text = "" } }) {
  if (!classNamesIn.has(text)) classNamesIn.set(text, text.match(/\S+/g) ?? []);
  return classNamesIn.get(text);
}

function noteChange() {
  if (searched.size) searched = new Map();
}

class PageList extends Array {
  static [Symbol.species] = Array;

  constructor() {
    super();
  }
  item(index) {
    return this[index] ?? null;
  }
}

function nodeList(nodes, list = new PageList()) {
  for (const node of nodes) list.push(node);
  return list;
}

class TreeNode {
  constructor(localName = "div", data = "") {
    this.localName = localName;
    this.nodeType = NODE_TYPES[localName] ?? 1;
    this.parentNode = null;
    this.attrs = {};
    this.nodes = [];
    this.listeners = [];
    this.data = this.nodeType === 3 ? data : undefined;
  }

  get tagName() {
    return this.localName.toUpperCase();
  }
  get nodeName() {
    return this.tagName;
  }
  get childNodes() {
    return nodeList(this.nodes);
  }
  get children() {
    return nodeList(this.nodes.filter((node) => node.nodeType === 1));
  }
  get childElementCount() {
    return this.children.length;
  }
  get firstChild() {
    return this.nodes[0] ?? null;
  }
  get lastChild() {
    return this.nodes.at(-1) ?? null;
  }
  get firstElementChild() {
    return this.children[0] ?? null;
  }
  get lastElementChild() {
    return this.children.at(-1) ?? null;
  }
  get parentElement() {
    return this.parentNode?.nodeType === 1 ? this.parentNode : null;
  }
  get nextElementSibling() {
    return this.parentNode?.children[placeAmong(this)] ?? null;
  }
  get previousElementSibling() {
    return this.parentNode?.children[placeAmong(this) - 2] ?? null;
  }
  get nextSibling() {
    return this.parentNode?.nodes[this.parentNode.nodes.indexOf(this) + 1] ?? null;
  }
  get previousSibling() {
    return this.parentNode?.nodes[this.parentNode.nodes.indexOf(this) - 1] ?? null;
  }
  get ownerDocument() {
    return liveDocument;
  }
  get rows() {
    return this.querySelectorAll("tr");
  }
  get cells() {
    return this.children;
  }
  get cellIndex() {
    return placeAmong(this) - 1;
  }
  get rowIndex() {
    return this.closest("table").rows.indexOf(this);
  }
  hasChildNodes() {
    return this.nodes.length > 0;
  }
  contains(node) {
    while (node && node !== this) node = node.parentNode;
    return Boolean(node);
  }

  insertBefore(node, next) {
    const added = node.nodeType === 11 ? [...node.nodes] : [node];
    for (const each of added) (each.remove(), (each.parentNode = this));
    if (next) this.nodes.splice(this.nodes.indexOf(next), 0, ...added);
    else this.nodes.push(...added);
    if (node.nodeType !== 3) noteChange();
    return node;
  }
  #insert(nodes, next) {
    for (const node of nodes) {
      this.insertBefore(node instanceof PageNode ? node : new PageNode("#text", `${node}`), next);
    }
  }
  remove() {
    if (!this.parentNode) return;
    beforeChange?.();
    if (this.nodeType !== 3) noteChange();
    this.parentNode.nodes.splice(this.parentNode.nodes.indexOf(this), 1);
    this.parentNode = null;
  }
  appendChild(node) {
    return this.insertBefore(node, null);
  }
  removeChild(node) {
    return (node.remove(), node);
  }
  replaceChild(node, old) {
    return (old.replaceWith(node), old);
  }
  append(...nodes) {
    this.#insert(nodes, null);
  }
  prepend(...nodes) {
    this.#insert(nodes, this.firstChild);
  }
  before(...nodes) {
    this.parentNode.#insert(nodes, this);
  }
  after(...nodes) {
    this.parentNode.#insert(nodes, this.nextSibling);
  }
  replaceWith(...nodes) {
    (this.before(...nodes), this.remove());
  }
  replaceChildren(...nodes) {
    if (nodes.length === this.nodes.length && nodes.every((node, n) => node === this.nodes[n])) return;
    while (this.nodes.length) this.nodes.at(-1).remove();
    this.append(...nodes);
  }
  insertRow() {
    return this.appendChild(new PageNode("tr"));
  }
  deleteRow(index) {
    this.rows.at(index).remove();
  }
  insertCell() {
    return this.appendChild(new PageNode("td"));
  }
  insertAdjacentElement(place, node) {
    const ways = {
      beforebegin: "before",
      afterbegin: "prepend",
      beforeend: "append",
      afterend: "after",
    };
    this[ways[place.toLowerCase()]](node);
  }
  insertAdjacentHTML(place, html) {
    this.insertAdjacentElement(place, fragmentOf(html));
  }
  insertAdjacentText(place, text) {
    this.insertAdjacentElement(place, `${text}`);
  }
  cloneNode(deep) {
    const copy = new PageNode(this.localName, this.data);
    copy.attrs = { ...this.attrs };
    copy.nodes = deep ? this.nodes.map((node) => node.cloneNode(true)) : [];
    for (const node of copy.nodes) node.parentNode = copy;
    if (this.content) copy.content = this.content.cloneNode(true);
    return copy;
  }

  get textContent() {
    return this.nodeType === 3 ? this.data : this.nodes.reduce((text, node) => text + node.textContent, "");
  }
  set textContent(text) {
    if (this.nodeType === 3) this.data = `${text}`;
    else this.replaceChildren(...[`${text ?? ""}`].filter(Boolean));
  }
  get nodeValue() {
    return this.data ?? null;
  }
  set nodeValue(text) {
    if (this.nodeType === 3) this.textContent = text;
  }
  get outerHTML() {
    return writtenMarkup(this);
  }
  set outerHTML(html) {
    this.replaceWith(fragmentOf(html));
  }
  get innerText() {
    return this.textContent.replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "");
  }
  set innerText(text) {
    this.textContent = text;
  }
  get innerHTML() {
    return this.nodes.map(writtenMarkup).join("");
  }
  set innerHTML(html) {
    const text = html === null ? "" : `${html}`;
    if (/[<&]/.test(text)) this.replaceChildren(parsed(text));
    else this.textContent = text;
  }

  matches(selector) {
    return this.nodeType === 1 && Boolean(selecting(selector)(this));
  }
  closest(selector) {
    return lineage(this).find((node) => node.matches(selector)) ?? null;
  }
  querySelectorAll(selector) {
    const find = () => descendants(this).filter(selecting(selector));
    return nodeList(/:(?!nth)/.test(selector) ? find() : this.#remembered(`all ${selector}`, find));
  }
  querySelector(selector) {
    const find = () => firstWithin(this, selecting(selector));
    return /:(?!nth)/.test(selector) ? find() : this.#remembered(`one ${selector}`, find);
  }
  getElementById(id) {
    return this.#remembered(`id ${id}`, () => firstWithin(this, (node) => node.attrs.id === `${id}`));
  }
  #remembered(search, find) {
    if (this !== liveDocument) return find();
    if (!searched.has(search)) searched.set(search, find());
    return searched.get(search);
  }
  getElementsByName(name) {
    return this.querySelectorAll(`[name="${name}"]`);
  }
  getElementsByTagName(name) {
    return liveList(() => this.querySelectorAll(name));
  }
  getElementsByClassName(names) {
    return this.getElementsByTagName(`${names}`.trim().replace(/^|\s+/g, "."));
  }

  addEventListener(type, work, options) {
    if (!work || this.listeners.some((each) => each.type === type && each.work === work)) return;
    this.listeners.push({ type, work, once: options?.once, signal: options?.signal });
    if (EFFECT_ENDS.includes(type)) startEffect(this);
  }
  removeEventListener(type, work) {
    this.listeners = this.listeners.filter((each) => each.type !== type || each.work !== work);
  }
  dispatchEvent(event) {
    return fire(this, event.type, event);
  }
  click() {
    clickOn(this);
  }
}

function descendants(node, found = []) {
  for (const child of node.nodes)
    if (child.nodeType === 1) (found.push(child), descendants(child, found));
  return found;
}

function firstWithin(node, test) {
  for (const child of node.nodes) {
    const found = child.nodeType === 1 && (test(child) ? child : firstWithin(child, test));
    if (found) return found;
  }
  return null;
}

const fragmentOf = (html) => parsed(html === null ? "" : `${html}`);

/** A list that follows the page as it changes. */
function liveList(find) {
  return new Proxy([], {
    get: (_, key) => (key in Array.prototype && key !== "length" ? [][key] : find()[key]),
    has: (_, key) => key in find(),
    ownKeys: () => [...Object.keys(find()), "length"],
    getOwnPropertyDescriptor: (empty, key) =>
      Object.getOwnPropertyDescriptor(key === "length" ? empty : find(), key),
  });
}

