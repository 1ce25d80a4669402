// As much of React as draws an app on the audit's own page. `react.js` is for calling one function.

const PASSES_THROUGH = "";

let trees = new Map(); // What is drawn in each container.
let drawing = null; // The component whose hooks are being called.
let effects = [];
let isStale = false;
let isDrawing = false;
let handlers = 0; // That are running.
let drawsAtOnce = false; // As before React 18: a change made outside a handler doesn't wait.

function element(type, given, ...children) {
  const { key, ...props } = { ...(standIns.has(type) ? {} : type?.defaultProps), ...given };
  if (children.length) props.children = children.length === 1 ? children[0] : children;
  return { type, key, props, isElement: true };
}

/** Draws until nothing is out of date. */
function drawAll() {
  if (isDrawing) return;
  isDrawing = true;
  try {
    while (isStale && tick()) {
      isStale = false;
      for (const [container, tree] of trees) {
        tree.part = redrawn(tree.part, tree.element, null);
        container.replaceChildren(...nodesOf(tree.part));
      }
      for (const effect of effects.splice(0).sort((a, b) => b.isCleanup - a.isCleanup))
        effect.run();
    }
  } finally {
    isDrawing = false;
  }
}

function handling(work) {
  handlers++;
  try {
    work();
  } finally {
    if (!--handlers) drawAll();
  }
}

function outdate(part) {
  part.isStale = isStale = true;
  if (drawsAtOnce && !handlers) drawAll();
  else soon.push(drawAll);
}

const afterDrawing = (run, isCleanup = false) => effects.push({ run, isCleanup });
const nodesOf = (part) => (part.node ? [part.node] : part.parts.flatMap(nodesOf));

/** The part of the tree for some content. It is the old one, with its state, if it is of one type. */
function redrawn(old, content, parent) {
  const isText = ["string", "number"].includes(typeof content);
  const wanted =
    content?.isElement === true ? content : { type: isText ? "#text" : PASSES_THROUGH, props: {} };
  const { type, props } = wanted;
  if (old && old.type !== type) discard(old);
  const part =
    old && old.type === type ? old : { type, parent, key: wanted.key, parts: [], hooks: [] };
  if (isText && part.node?.data !== `${content}`) part.node = new PageNode("#text", `${content}`);
  if (isText) return part;
  let inner = Array.isArray(content) ? content : props.children;
  if (standIns.has(type)) drawTag(part, "div", { ...props, "data-component": standIns.get(type) });
  else if (typeof type === "function") inner = drawComponent(part, props);
  else if (type && typeof type === "string") drawTag(part, type, props);
  part.props = props;
  const list = Array.isArray(inner) ? inner : inner === undefined ? [] : [inner];
  const before = new Map(part.parts.map((each, n) => [`${each.key ?? [n, 0]}`, each]));
  part.parts = list.map((each, n) => {
    const key = `${each?.key ?? [n, 0]}`;
    const kept = before.get(key);
    before.delete(key);
    return redrawn(kept, each, part);
  });
  before.forEach(discard);
  part.node?.replaceChildren(...part.parts.flatMap(nodesOf));
  if (type === "select" && "value" in props) part.node.value = props.value;
  return part;
}

function discard(part) {
  for (const { cleanup } of part.hooks)
    if (typeof cleanup === "function") afterDrawing(cleanup, true);
  part.instance?.componentWillUnmount?.();
  part.parts.forEach(discard);
}

function drawTag(part, tag, props) {
  if (part.props === props) return;
  const node = (part.node ??= new PageNode(tag));
  [node.attrs, node.style, node.listeners] = [
    {},
    "",
    node.listeners.filter((each) => !each.isProp),
  ];
  for (const [name, value] of Object.entries(props)) {
    if (/^on[A-Z]/.test(name) && typeof value === "function") {
      const work = (event) => handling(() => value(event));
      node.listeners.push({ type: name.slice(2).toLowerCase(), work, isProp: true });
    } else if (name === "style") Object.assign(node.style, value);
    else if (name === "ref")
      typeof value === "function" ? value(node) : value && (value.current = node);
    else if (name === "value" || name === "checked") node[name] = value;
    else if (name !== "children" && ![false, null, undefined].includes(value)) {
      node.setAttribute(REFLECTED[name] ?? name, value);
    }
  }
}

function drawComponent(part, props) {
  if (!part.isStale && !part.readsContext && part.props === props) return part.content;
  [part.isStale, part.hooksUsed, drawing] = [false, 0, part];
  return (part.content = part.type.prototype?.render ? drawClass(part, props) : part.type(props));
}

function drawClass(part, props) {
  const isNew = !part.instance;
  const instance = (part.instance ??= new part.type(props));
  const before = [instance.props, instance.state];
  (Object.assign(instance, { props }), partsOfInstances.set(instance, part));
  if (isNew) instance.componentWillMount?.();
  for (const change of part.changes?.splice(0) ?? []) {
    instance.state = { ...instance.state, ...settled(change, instance.state, props) };
  }
  afterDrawing(() =>
    isNew ? instance.componentDidMount?.() : instance.componentDidUpdate?.(...before),
  );
  for (const done of part.callbacks?.splice(0) ?? []) afterDrawing(() => done?.call(instance));
  return instance.render();
}

const partsOfInstances = new WeakMap();
const hook = (make) => (drawing.hooks[drawing.hooksUsed++] ??= make(drawing));
const differ = (old, needs) => !old || !needs || needs.some((each, n) => !Object.is(each, old[n]));

function useReducer(reduce, first, prepare = (same) => same) {
  const kept = hook((part) => ({
    value: prepare(first),
    dispatch(action) {
      const value = kept.reduce(kept.value, action);
      if (!Object.is(value, kept.value)) ((kept.value = value), outdate(part));
    },
  }));
  kept.reduce = reduce;
  return [kept.value, kept.dispatch];
}

function useEffect(work, needs) {
  const kept = hook(() => ({}));
  if (!differ(kept.needs, needs)) return;
  kept.needs = needs;
  if (typeof kept.cleanup === "function") afterDrawing(kept.cleanup, true);
  afterDrawing(() => (kept.cleanup = work()));
}

function useMemo(work, needs) {
  const kept = hook(() => ({}));
  if (differ(kept.needs, needs)) Object.assign(kept, { needs, value: work() });
  return kept.value;
}

function useContext(context) {
  drawing.readsContext = true;
  let part = drawing;
  while (part && part.type !== context.Provider) part = part.parent;
  return part ? part.props.value : context.value;
}

function Component(props) {
  this.props = props;
}
Component.prototype.setState = function (change, done) {
  const part = partsOfInstances.get(this);
  if (part) ((part.changes ??= []).push(change), (part.callbacks ??= []).push(done), outdate(part));
};
Component.prototype.forceUpdate = function (done) {
  this.setState({}, done);
};

function createClass(methods) {
  function Made(props) {
    this.props = props;
    for (const [name, each] of Object.entries(methods)) this[name] = each.bind?.(this) ?? each;
    this.state = this.getInitialState?.();
  }
  Made.prototype = Object.assign(Object.create(Component.prototype), methods);
  return Made;
}

function mount(element, container) {
  trees.set(container, { ...trees.get(container), element });
  isStale = true;
  drawAll();
}

/** React and ReactDOM in one, with nothing drawn yet. */
function liveReact() {
  [trees, effects, isStale, drawsAtOnce] = [new Map(), [], false, false];
  const useState = (first) => useReducer((value, change) => settled(change, value), first, settled);
  return {
    ...{ Component, PureComponent: Component, createClass, createElement: element },
    ...{ Fragment: PASSES_THROUGH, StrictMode: PASSES_THROUGH, memo: (same) => same },
    ...{ useState, useReducer, useEffect, useLayoutEffect: useEffect, useMemo, useContext },
    useCallback: (work, needs) => useMemo(() => work, needs),
    useRef: (current) => hook(() => ({ current })),
    useId: () => "id",
    forwardRef: (draw) => (props) => draw(props, props.ref),
    cloneElement: (old, props) => ({ ...old, props: { ...old.props, ...props } }),
    Suspense: PASSES_THROUGH,
    createPortal: (same) => same,
    createRef: () => ({ current: null }),
    createContext: (value) => ({ value, Provider: {} }),
    createRoot: (container) => ({ render: (content) => mount(content, container) }),
    render: (content, container) => ((drawsAtOnce = true), mount(content, container)),
  };
}
