// Stand-ins for the parts of Node.js with which a judge's solution reads and prints.

let printed = { output: "", errors: "" };
let longestOutput = Infinity;

function printer(stream) {
  return (text) => {
    if (isTerminal()) screen = (screen + text).slice(-LONGEST_SCREEN);
    else if (printed[stream].length <= longestOutput) printed[stream] += text;
    else if (stream === "output" && solving) halt("flood");
    return true;
  };
}

function formatted(values) {
  const word = (value) => (Object(value) === value ? shown(value) : String(value));
  if (typeof values[0] !== "string") return values.map(word).join(" ");
  const rest = values.slice(1);
  const first = values[0].replace(/%[sdif]/g, (sign) => (rest.length ? word(rest.shift()) : sign));
  return [first, ...rest.map(word)].join(" ");
}

function theirConsole() {
  const onto = (stream) => (...values) => void printer(stream)(`${formatted(values)}\n`);
  const [log, error] = [onto("output"), onto("errors")];
  return standIn("", { log, info: log, debug: log, table: log, error, warn: error });
}

/** Whatever else it asks of such an object would make the run differ from Node's. */
function only(name, members) {
  const lacks = (key) => halt("unknown", `It uses ${name}.${key}.`);
  const get = (_, key) => (key in members || typeof key === "symbol" ? members[key] : lacks(key));
  return new Proxy(members, { get });
}

function emitter(members) {
  let listeners = [];
  const chained = (work) => function (...values) {
    work(...values);
    return this;
  };
  const off = (event, work) => (listeners = listeners.filter((each) => each.work !== work));
  const on = chained((event, work) => listeners.push({ event, work }));
  const once = chained((event, work) => listeners.push({ event, work, once: true }));
  function emit(event, ...values) {
    for (const each of listeners.filter((each) => each.event === event)) {
      if (each.once) off(event, each.work);
      each.work.apply(this, values);
    }
  }
  const [resume, pause, setEncoding] = Array(3).fill(chained(() => {}));
  const always = { on, addListener: on, once, off, removeListener: off, emit };
  return { ...always, resume, pause, setEncoding, ...members };
}

function bytes(text) {
  return Object.assign(new TextEncoder().encode(text), { toString: () => text });
}

function lineReader(lines) {
  let [open, asked] = [true, null];
  const reader = emitter({
    close: () => open && ((open = false), reader.emit("close")),
    question: (words, answer) => (printer("output")(reader.echoes ? words : ""), (asked = answer)),
    *[Symbol.iterator]() {
      while (lines.length) yield lines.shift();
    },
    [Symbol.asyncIterator]: () => ({
      next: () => QueuedPromise.resolve({ done: !lines.length, value: lines.shift() }),
    }),
  });
  later(() => {
    // As in Node.js, lines that have arrived are still given out after `close`.
    while (lines.length && tick()) {
      const answer = asked ?? ((line) => reader.emit("line", line));
      asked = null;
      answer(lines.shift());
    }
    later(reader.close);
  });
  return reader;
}

function solutionGlobals(input) {
  const lines = input.replace(/\n$/, "").split("\n");
  const [write, theirs] = [printer("output"), theirConsole()];
  let decoded = false;
  const stdin = emitter({ fd: 0, isTTY: undefined, setEncoding: () => ((decoded = true), stdin) });
  later(() => stdin.emit("data", decoded ? input : bytes(input)));
  later(() => ["end", "close"].forEach((event) => stdin.emit(event)));
  const process = emitter({
    stdin: only("process.stdin", stdin),
    openStdin: () => process.stdin,
    stdout: only("process.stdout", { write, fd: 1 }),
    stderr: only("process.stderr", { write: printer("errors") }),
    exit: (status = process.exitCode) => ((process.exitCode = status), halt("exit")),
    exitCode: undefined,
    nextTick: timing.queueMicrotask,
    ...{ argv: ["node", "solution.js"], env: {}, platform: "linux" },
  });
  const isInput = (file) => file === 0 || file === "/dev/stdin";
  const isOutput = (file) => file === 1 || file === "/dev/stdout";
  const noFile = (file) => halt("unknown", `It uses the file ${file}.`);
  const writeSync = (file, text) => (isOutput(file) ? write(text) : noFile(file));
  const packages = {
    process: only("process", process),
    os: only("os", { EOL: "\n" }),
    fs: only("fs", {
      readFileSync: (file, coding) => (!isInput(file) ? noFile(file) : coding ? input : bytes(input)),
      existsSync: isInput,
      writeSync,
      writeFileSync: writeSync,
    }),
    readline: only("readline", {
      createInterface: ({ output }) =>
        only("readline", Object.assign(lineReader(lines), { echoes: Boolean(output) })),
    }),
  };
  const fromPackage = (name) => packages[name] ?? halt("unknown", `It uses the module ${name}.`);
  const codeforces = { readline: () => lines.shift(), print: theirs.log, write, putstr: write };
  const Buffer = only("Buffer", {});
  return { globals: { process: packages.process, Buffer, ...codeforces }, fromPackage, process };
}

/** For a bot's file, which may hold a whole game for the terminal. */
function gameInTerminal() {
  const exit = () => halt("exit", "The code called process.exit().");
  const process = standIn("", { argv: [], env: {}, exit });
  function fromPackage(name) {
    if (name === "crypto") return theirCrypto;
    if (name === "prompt-sync") return () => askPerson;
    if (name === "readline-sync") return new Proxy({}, { get: () => askPerson });
    if (name === "react") return react();
    if (/^(lodash|underscore)$/.test(name)) return lodash;
    if (name.startsWith("lodash/") && name.slice(7) in lodash) return lodash[name.slice(7)];
    if (!PAGE_PACKAGES.test(name)) missing ||= name;
    return name === "jquery" ? stillJQuery() : standIn("");
  }
  return { globals: { process }, fromPackage };
}

// These only draw, or talk to a person: no move can depend on them.
const PAGE_PACKAGES = RegExp(
  "^(react|jquery|readline|chalk|colors|prop-types|styled-|@emotion|@mui|@material|@fortawesome" +
    "|framer-motion|lucide|bootstrap|sweetalert|canvas-confetti|web-vitals|use-sound|next/)" +
    "|\\.(s?css|sass|less|svg|png|jpe?g|gif|mp3|wav)$",
);
