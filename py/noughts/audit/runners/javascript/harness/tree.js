// The tree of a page whose elements hold real state. `elements.js` has the rest of each.

let liveDocument = null;
let beforeChange = null;

const classesOf = (node) => node.attrs.class?.match(/\S+/g) ?? [];
const nodeList = (nodes) => Object.defineProperty(nodes, "item", { value: item });

class TreeNode {
  constructor(localName = "div", data = "") {
    const nodeType = { "#text": 3, "#document": 9, "#fragment": 11 }[localName] ?? 1;
    const tagName = localName.toUpperCase();
    Object.assign(this, { localName, tagName, nodeName: tagName, nodeType, parentNode: null });
    Object.assign(this, { attrs: {}, nodes: [], listeners: [] }, nodeType === 3 && { data });
  }

  get childNodes() {
    return nodeList([...this.nodes]);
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
    this.nodes.splice(next ? this.nodes.indexOf(next) : this.nodes.length, 0, ...added);
    return node;
  }
  #insert(nodes, next) {
    for (const node of nodes) {
      this.insertBefore(node instanceof PageNode ? node : new PageNode("#text", `${node}`), next);
    }
  }
  remove() {
    if (this.parentNode) beforeChange?.();
    this.parentNode?.nodes.splice(this.parentNode.nodes.indexOf(this), 1);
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
    (this.childNodes.forEach((node) => node.remove()), this.append(...nodes));
  }
  insertRow() {
    return this.appendChild(new PageNode("tr"));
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
    const copy = Object.assign(new PageNode(this.localName, this.data), {
      attrs: { ...this.attrs },
    });
    if (deep) copy.append(...this.nodes.map((node) => node.cloneNode(true)));
    return Object.assign(copy, this.content && { content: this.content.cloneNode(true) });
  }

  get textContent() {
    return this.data ?? this.nodes.map((node) => node.textContent).join("");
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
    (this.replaceChildren(), readMarkup(html === null ? "" : `${html}`, this));
  }

  matches(selector) {
    return this.nodeType === 1 && Boolean(selecting(selector)(this));
  }
  closest(selector) {
    return lineage(this).find((node) => node.matches(selector)) ?? null;
  }
  querySelectorAll(selector) {
    return nodeList(descendants(this).filter(selecting(selector)));
  }
  querySelector(selector) {
    return firstWithin(this, selecting(selector));
  }
  getElementById(id) {
    return firstWithin(this, (node) => node.attrs.id === `${id}`);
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

function fragmentOf(html) {
  return Object.assign(new PageNode("#fragment"), { innerHTML: html });
}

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

