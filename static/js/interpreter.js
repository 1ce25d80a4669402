// Runs inside each worker, where PyScript takes it for pyodide.mjs. It downloads the runtime with
// progress, notices what Pyodide would wait on for ever, and starts the real thing.
// The fragment of its URL is the plan: what files.js found, and how to use the cache.

const REPORT_MS = 80;
const WAIT_MS = 30_000; // The longest that an import holds up the page.
const plan = JSON.parse(decodeURIComponent(new URL(import.meta.url).hash.slice(1)));
const fetchFromNetwork = self.fetch.bind(self);
const files = [plan.wasm, plan.lockFile, plan.library, ...plan.mounts];
const total = files.reduce((sum, { size }) => sum + size, 0);
let received = 0;
let nextReport = 0;
let fail;
const failure = new Promise((_, reject) => (fail = reject));

// The browser frees this lock when the worker dies, which is how the page finds out.
navigator.locks?.request(plan.lock, () => new Promise(() => {})).catch(() => {});

// PyScript opens IndexedDB to cache packages, and fails where storage is refused.
// No packages are used, so it is given an empty database.
function answer(result) {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}
const emptyStore = { getAllKeys: () => answer([]) };
const emptyDatabase = { transaction: () => ({ objectStore: () => emptyStore }), close() {} };
Object.defineProperty(self, "indexedDB", { value: { open: () => answer(emptyDatabase) } });

/** Give up on a file. The promise never settles, so that only the first cause is reported. */
function giveUp(url, cause) {
  fail(new Error(`${url.split("/").pop()} didn't load: ${cause}.`));
  return new Promise(() => {});
}

function count(bytes) {
  received += bytes;
  if (received !== total && performance.now() < nextReport) return;
  nextReport = performance.now() + REPORT_MS;
  postMessage({ download: { received, total } });
}

/** A response that is counted and checked as it streams, so wasm compiles while it arrives. */
async function download({ url, size }, type = "application/octet-stream") {
  const lost = () => giveUp(url, "the connection failed");
  const response = await fetchFromNetwork(url, { cache: plan.cache }).catch(lost);
  if (!response.ok) await giveUp(url, `the server answered ${response.status}`);
  const reader = response.body.getReader();
  let bytes = 0;
  const body = new ReadableStream({
    async pull(stream) {
      const { done, value } = await reader.read().catch(lost);
      if (done) return bytes === (size ?? bytes) ? stream.close() : giveUp(url, "it was cut short");
      bytes += value.length;
      count(value.length);
      stream.enqueue(value);
    },
  });
  return new Response(body, { headers: { "Content-Type": type } });
}

const bytesOf = async (file) => new Uint8Array(await (await download(file)).arrayBuffer());

async function importFromPyodide(name) {
  const url = plan.pyodide + name;
  const broken = () => giveUp(url, "it is missing or damaged");
  // import() has no say over the cache, so a damaged copy is replaced beforehand.
  if (plan.cache === "reload") {
    await (await fetchFromNetwork(url, { cache: "reload" }).catch(broken)).blob().catch(broken);
  }
  return import(url).catch(broken);
}

async function start(options) {
  const wasm = WebAssembly.compileStreaming(download(plan.wasm, "application/wasm")).catch(() =>
    giveUp(plan.wasm.url, "it is damaged"),
  );
  const library = bytesOf(plan.library);
  const lockFileContents = download(plan.lockFile).then((response) => response.text());
  const mounts = Promise.all(plan.mounts.map(async (file) => [file.mount, await bytesOf(file)]));
  const [pyodide, glue] = await Promise.all(
    plan.modules.map(importFromPyodide),
  );

  // Pyodide fetches these two itself, and has no option to be handed them.
  self.fetch = async (url, ...rest) => {
    if (String(url) === plan.wasm.url) return new Response();
    if (String(url) === plan.library.url) return new Response(await library);
    return fetchFromNetwork(url, ...rest);
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await wasm;
    const cannotRun = (error) => giveUp(plan.wasm.url, error.message);
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(cannotRun) };
  };

  const python = await pyodide.loadPyodide({
    ...options,
    indexURL: plan.pyodide,
    stdLibURL: plan.library.url,
    lockFileContents,
    createPyodideModule: glue.default,
  });
  for (const [path, bytes] of await mounts) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, bytes);
  }
  self.laterArchive = plan.later && laterArchive(plan.later, python.FS);
  python.pyimport("sys").path.insert(0, plan.importFrom);
  if (plan.precompiled) skipWritingPyScript(python);
  return python;
}

/** The rest of the engine, for web/later.py, if this worker started without it. */
function laterArchive({ url, size, mount }, disk) {
  const missing = () => !disk.analyzePath(mount).exists;
  function keep(status, content) {
    if (status !== 200) return `the server answered ${status}`;
    if (content.byteLength !== size) return "it was cut short";
    if (missing()) disk.writeFile(mount, new Uint8Array(content));
    return "";
  }
  return {
    mount,
    // A failure is passed over here: it is reported if the archive is needed and fails again.
    downloadMeanwhile() {
      if (!missing()) return;
      fetchFromNetwork(url)
        .then(async (response) => keep(response.status, await response.arrayBuffer()))
        .catch(() => {});
    },
    // An import can't await, but a worker may block.
    downloadNow() {
      const request = new XMLHttpRequest();
      request.open("GET", url, false);
      request.setRequestHeader("Cache-Control", "no-cache"); // A cached copy may be what failed.
      Object.assign(request, { responseType: "arraybuffer", timeout: WAIT_MS });
      try {
        request.send();
      } catch {
        return "the connection failed";
      }
      return keep(request.status, request.response);
    },
  };
}

/** PyScript begins by writing out its own package, which the engine's archive already holds. */
function skipWritingPyScript(python) {
  for (const name of ["runPython", "runPythonAsync"]) {
    const run = python[name];
    python[name] = (code, ...rest) =>
      run(code.includes('_Path("./pyscript")') ? "import pyscript" : code, ...rest);
  }
}

export function loadPyodide(options) {
  // PyScript passes on plain errors only, and Pyodide throws other things too.
  const starting = start(options).catch((cause) => {
    throw new Error("Python couldn't start: one of its files may be damaged.", { cause: `${cause}` });
  });
  return Promise.race([starting, failure]);
}
