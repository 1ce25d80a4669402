// Find a game's top level: on a control, in a question, or behind a key.

const LEVEL = /\b(easy|medium|normal|novice|beginner|diff?icul\w+|level|depth|f ?a?cile?|nivel)\b/;
const SWITCH = /\b(switch|change|try|go|play) /i; // Such a button names the level that isn't set.
const MOST_TURNS = 5;

let answeredLevel = false; // Whether a prompt was given the top level since the page was opened.

const topWords = () => (webPage.topWords ??= webPage.hardest.map((words) => RegExp(`\\b(${words})\\b`, "i")));

/** Whether it is in a menu that has words such as "Difficulty" just before it. */
function hasLevelCaption(node) {
  const siblings = node.closest("select")?.parentNode.childNodes ?? [];
  const caption = siblings.slice(0, siblings.indexOf(node.closest("select"))).findLast((each) => each.textContent.trim());
  return /^[^]{0,30}\b(diff?icul\w+|level)\W*$/i.test(caption?.textContent.trim() ?? "");
}

/** Those with a telling name; and where a row or a menu of levels has none, its last. */
function topLevels(found) {
  const saying = (top) => found.filter(({ label }) => top.test(label));
  const named = topWords().flatMap(saying).filter(({ node }) => !choicesIn(node).length || node.matches(CONTROL));
  const isLevel = ({ node, label }) =>
    (node.localName === "option" || !named.length) &&
    node.type !== "range" &&
    (LEVEL.test(label) || LEVEL.test(node.name || node.closest("select")?.id) || hasLevelCaption(node));
  const first = found.find((each) => isLevel(each) && !named.map(groupOf).includes(groupOf(each)));
  const others = first ? found.filter((each) => each !== first && groupOf(each) === groupOf(first)) : [];
  const isOther = ({ label }) => [START, AGAIN, NO_OPPONENT].some((words) => words.test(label));
  return [...named, ...others.filter((each) => !isOther(each)).slice(-1)];
}

/** The keys of those items in a printed menu that pass the test. */
function keysFor(text, test) {
  const item = /\b(\d|[a-z](?=[)\]])|(?<=press )[a-z])\b((?:(?!press |\b[a-z][)\]])[^\d\n])*)/g;
  return [...text.matchAll(item)].filter(([, , label]) => test(label)).map(([, key]) => key);
}

/** What to type for the top level, if this text offers levels. */
function levelAnswers(question) {
  const text = question.toLowerCase();
  return (LEVEL.test(text) ? topWords() : []).flatMap((top) => [
    ...keysFor(text, (label) => top.test(label)),
    ...(question.match(top)?.slice(0, 1) ?? []),
  ]);
}

/** The presses that bring one button round to the top level. This leaves the page changed. */
function turnsOfDial(found) {
  const rankOf = (text) => topWords().findIndex((top) => top.test(text));
  const namesLevel = ({ node }) => LEVEL.test(node.innerText.toLowerCase()) || rankOf(node.innerText) >= 0;
  const [dial, ...others] = found.filter(namesLevel);
  if (!dial || others.length || dial.node.matches("option") || SWITCH.test(dial.node.innerText)) return [];
  const texts = [];
  for (let node = dial.node; node && texts.length < MOST_TURNS && !texts.includes(node.innerText); ) {
    texts.push(node.innerText);
    press(node);
    pass(PAUSE_MS);
    node = liveDocument.querySelector(dial.selector);
  }
  const [top] = texts.filter((text) => rankOf(text) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
  return top && texts.length > 1 ? Array(texts.indexOf(top) || texts.length).fill(dial.selector) : [];
}

/** The key that the page says to press for the top level. */
function levelKeys() {
  const listens = KEY_EVENTS.some((type) => lineage(liveDocument.body).some((node) => handlersOf(node, type).length));
  const lines = listens ? descendants(liveDocument).filter((node) => !node.matches("script, style")) : [];
  const texts = lines.filter((node) => !node.querySelector("p, div, li, script")).map((node) => node.innerText);
  return levelAnswers(texts.join("\n")).filter((key) => key.length === 1).slice(0, 1).map((key) => `key=${key}`);
}
