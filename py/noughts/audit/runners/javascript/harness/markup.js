// As much of HTML and of CSS selectors as a game's page uses.

const VOID_TAGS = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const SHAPES = /^(svg|path|line|circle|rect|use|polygon|polyline|ellipse)$/;
// The open elements that a new one ends.
const ENDS = { li: ["li"], p: ["p"], option: ["option"], td: ["td", "th"], tr: ["td", "th", "tr"] };
const NOT_SHOWN = /<!--[^]*?-->|<![^>]*>|<(script|style)\b[^]*?<\/\1\s*>/gi;
const TAG_OR_TEXT = /<(\/?)([a-z][\w-]*)((?:"[^"]*"|'[^']*'|[^<>"'])*)>|[^][^<]*/gi;
const ATTRIBUTE = /([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const MOST_FRAGMENTS = 2000;
const ENTITIES = { nbsp: "\u00a0", amp: "&", lt: "<", gt: ">", quot: '"', times: "×", emsp: "\u2003" };

function decoded(text) {
  return text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w+));/gi, (whole, number, name) =>
    number ? String.fromCodePoint(Number(`0${number}`)) : (ENTITIES[name] ?? whole),
  );
}

const fragments = new Map();

/** A fresh copy of the nodes of some HTML. */
function parsed(html) {
  if (fragments.size > MOST_FRAGMENTS) fragments.clear();
  if (!fragments.has(html)) fragments.set(html, readMarkup(html, new PageNode("#fragment")));
  return fragments.get(html).cloneNode(true);
}

function readMarkup(html, into) {
  let open = into;
  const enclosing = (tag) => lineage(open).find((node) => node === into || node.localName === tag);
  for (const [text, closing, name, rest] of html.replace(NOT_SHOWN, "").matchAll(TAG_OR_TEXT)) {
    const tag = name?.toLowerCase();
    if (!tag) open.append(decoded(text));
    else if (closing) open = enclosing(tag) === into ? open : enclosing(tag).parentNode;
    else {
      while (open !== into && ENDS[tag]?.includes(open.localName)) open = open.parentNode;
      if (tag === "tr" && open.localName === "table")
        open = open.appendChild(new PageNode("tbody"));
      const element = open.appendChild(new PageNode(tag));
      for (const [, key, ...values] of rest.matchAll(ATTRIBUTE)) {
        element.setAttribute(key, decoded(values.join("")));
      }
      if (!VOID_TAGS.test(tag) && !(SHAPES.test(tag) && rest.endsWith("/"))) open = element;
    }
  }
  for (const template of /<template/i.test(html) ? into.querySelectorAll("template") : []) {
    (template.content = new PageNode("#fragment")).append(...template.nodes);
  }
  return into;
}

function writtenMarkup(node) {
  if (node.nodeType === 3) return node.data.replaceAll("\u00a0", "&nbsp;");
  const pairs = Object.entries(node.attrs).map(([key, value]) => ` ${key}="${value}"`);
  const opening = `<${node.localName}${pairs.join("")}>`;
  return VOID_TAGS.test(node.localName)
    ? opening
    : `${opening}${node.innerHTML}</${node.localName}>`;
}

/** A node, and then each one that it lies in. */
function lineage(node) {
  const found = [];
  for (; node; node = node.parentNode) found.push(node);
  return found;
}

const SELECTOR_PART =
  /\s*([,>+~])\s*|(\s+)|([#.]?)([\w-]+|\*)|\[\s*([\w-]+)\s*(?:([\^$*]?)=\s*["']?(.*?)["']?\s*)?(?:\]|$)|:([\w-]+)(?:\((.*?)\))?|[^]/g;
const COMPARISONS = { "^": "startsWith", $: "endsWith", "*": "includes" };
const placeAmong = (node, alike = (each) => each.nodeType === 1) =>
  node.parentNode.nodes.filter(alike).indexOf(node) + 1;
const PSEUDO_CLASSES = {
  not: (node, selector) => !node.matches(selector),
  checked: (node) => node.checked || node.selected,
  selected: (node) => node.selected,
  disabled: (node) => node.disabled,
  empty: (node) => !node.innerHTML,
  "first-child": (node) => !node.previousElementSibling,
  "last-child": (node) => !node.nextElementSibling,
  enabled: (node) => !node.disabled,
  root: (node) => node.localName === "html",
  is: (node, selector) => node.matches(selector),
  has: (node, selector) => node.querySelector(selector),
  contains: (node, text) => node.textContent.includes(text.replace(/^["']|["']$/g, "")),
  visible: (node) => !isHidden(node),
  hidden: (node) => isHidden(node),
  button: (node) => node.matches("button, [type=button]"),
  radio: (node) => node.type === "radio",
  "first-of-type": (node) => node.matches(":nth-of-type(1)"),
  "nth-child": (node, n) => isNth(placeAmong(node), n),
  "nth-of-type": (node, n) =>
    isNth(placeAmong(node, (each) => each.tagName === node.tagName), n),
};
const RELATIVES = {
  " ": (node) => lineage(node.parentElement),
  ">": (node) => lineage(node.parentElement).slice(0, 1),
  "+": (node) => [node.previousElementSibling].filter(Boolean),
  "~": (node) => node.parentNode.children.slice(0, placeAmong(node) - 1),
};
const selectorTests = new Map();

/** For a pattern such as `2`, `odd` or `3n+1`. */
function isNth(place, pattern) {
  if (Number(pattern)) return place === Number(pattern);
  const text = { odd: "2n+1", even: "2n" }[pattern] ?? pattern.replaceAll(" ", "");
  const [, step, first = 0] = /^(?:(-?\d*)n)?([-+]?\d+)?$/.exec(text);
  if (step === undefined) return place === Number(first);
  const times = (place - first) / ({ "": 1, "-": -1 }[step] ?? step);
  return Number.isInteger(times) && times >= 0;
}

/** A function that says whether an element matches. */
function selecting(selector) {
  if (selectorTests.has(selector)) return selectorTests.get(selector);
  const [choices, anything] = [[], () => true];
  let test = anything;
  for (const part of String(selector).trim().matchAll(SELECTOR_PART)) {
    const [before, joint] = [test, part[1] ?? (part[2] && " ")];
    const own = joint ? null : simpleTest(part);
    if (joint === ",") (choices.push(before), (test = anything));
    else if (joint) test = (node) => RELATIVES[joint](node).some(before);
    else test = (node) => own(node) && before(node);
  }
  choices.push(test);
  selectorTests.set(selector, (node) => choices.some((each) => each(node)));
  return selectorTests.get(selector);
}

function simpleTest([whole, , , sign, word, key, comparison, value, pseudo, argument]) {
  if (sign === "#") return (node) => node.attrs.id === word;
  if (sign === ".") return (node) => classesOf(node).includes(word);
  if (word) return (node) => word === "*" || node.localName === word.toLowerCase();
  if (comparison) return (node) => node.getAttribute(key)?.[COMPARISONS[comparison]](value);
  if (key)
    return (node) => node.hasAttribute(key) && [undefined, node.getAttribute(key)].includes(value);
  if (pseudo in PSEUDO_CLASSES) return (node) => PSEUDO_CLASSES[pseudo](node, argument);
  throw new Error(`An audit's page doesn't know ${whole} in a selector.`);
}
