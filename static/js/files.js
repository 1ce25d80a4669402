// Where the runtime's files are, and downloading them with progress.

const STALL_MS = 20_000;
const PYODIDE_FILES = [
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide.asm.mjs",
  "pyodide.mjs",
  "pyodide-lock.json",
];

/** What the build wrote into the page: null in a bare checkout. */
export const release = JSON.parse(document.getElementById("release").textContent);

const absolute = (path) => new URL(path, document.baseURI).href;

/** The base URL of each npm package, and the files that Python must be given. */
export async function locate() {
  const { bases, engine, wholeLibrary } = release ?? (await locateFromCheckout());
  return {
    pyscript: absolute(`${bases.pyscript}dist/core.js`),
    idiomorph: absolute(`${bases.idiomorph}dist/idiomorph.esm.js`),
    pyodide: PYODIDE_FILES.map((name) => [name, bases.pyodide + name]),
    engine: Object.entries(engine),
    wholeLibrary: Object.entries(wholeLibrary),
  };
}

async function locateFromCheckout() {
  const [pins, sources] = await Promise.all(
    ["static/runtime.json", "static/sources.txt"].map(async (path) => (await download(path)).text()),
  );
  const { cdn, packages } = JSON.parse(pins);
  const bases = Object.entries(packages).map(([key, pin]) => [
    key,
    `${cdn}${pin.name}@${pin.version}/`,
  ]);
  const engine = sources.match(/\S+/g).map((path) => [`/app/${path}`, `py/${path}`]);
  return { bases: Object.fromEntries(bases), engine: Object.fromEntries(engine), wholeLibrary: {} };
}

/**
 * Download [name, path] pairs into {name: blob URL}. Every worker then starts from these copies,
 * so a restart needs no network and can't meet the files of a newer deploy.
 */
export async function downloadAll(files, onProgress = () => {}) {
  const total = files.reduce((sum, [, path]) => sum + (release?.sizes[path] ?? NaN), 0);
  const received = new Map();
  const copies = files.map(async ([name, path]) => {
    const count = (bytes) => {
      received.set(path, bytes);
      onProgress([...received.values()].reduce((a, b) => a + b), total);
    };
    const blob = await download(path, count).catch((error) => {
      if (error.cause?.name === "AbortError") throw error;
      return download(path, count, "reload"); // A damaged copy may be in the browser's cache.
    });
    return [name, URL.createObjectURL(blob)];
  });
  return Object.fromEntries(await Promise.all(copies));
}

async function download(path, count = () => {}, cache = "default") {
  const stall = new AbortController();
  let timer;
  const stillDelivering = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_MS);
  };
  try {
    stillDelivering();
    const response = await fetch(path, { cache, signal: stall.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    const parts = [];
    let bytes = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      stillDelivering();
      parts.push(part.value);
      count((bytes += part.value.length));
    }
    if (bytes !== (release?.sizes[path] ?? bytes)) throw new Error("it was cut short");
    return new Blob(parts, { type: mediaType(path) });
  } catch (cause) {
    const reasons = { AbortError: "it stopped arriving", TypeError: "the connection failed" };
    const name = path.split("/").pop();
    throw new Error(`${name} didn't load: ${reasons[cause.name] ?? cause.message}.`, { cause });
  } finally {
    clearTimeout(timer);
  }
}

function mediaType(path) {
  if (path.endsWith(".wasm")) return "application/wasm";
  return path.endsWith(".mjs") ? "text/javascript" : "application/octet-stream";
}
