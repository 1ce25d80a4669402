// Starting Python workers under PyScript, calling them, and noticing when they die.

import { downloadAll } from "./files.js";

const START_MS = 120_000;

// PyScript reports a worker ready even if this fails, so the failure is kept for the asking.
const startScript = (role) => `
import sys
sys.path += ["/app", "/app/noughts.zip"]
try:
    from noughts.web.worker import exports
    calls, failure = exports("${role}"), ""
except Exception as error:
    failure = f"{type(error).__name__}: {error}"

def status():
    return failure

def call(name, *arguments):
    return calls[name](*arguments)

__export__ = ["status", "call"]
`;

const blobUrl = (text) => URL.createObjectURL(new Blob([text]));

/** Download the runtime. The result starts workers, and holds the PyScript module. */
export async function loadRuntime(places, onProgress) {
  const [pyscript, copies] = await Promise.all([
    importScript(places.pyscript),
    downloadAll([...places.pyodide, ...places.engine], onProgress),
  ]);
  await deadline(customElements.whenDefined("py-script"), 20_000, "PyScript didn't load in full.");
  const pick = (files) => Object.fromEntries(files.map(([name]) => [name, copies[name]]));
  let wholeLibrary;
  return {
    pyscript,
    async start(role, onReport) {
      const plan = { pyodide: pick(places.pyodide), mounts: pick(places.engine) };
      if (role === "throwaway") {
        // Users' code may import anything, and the others start with a trimmed standard library.
        Object.assign(plan.pyodide, (wholeLibrary ??= await downloadAll(places.wholeLibrary)));
      }
      return startWorker(pyscript, role, plan, onReport);
    },
  };
}

export function importScript(url) {
  return import(url).catch((cause) => {
    throw new Error(`${url.split("/").pop()} didn't load.`, { cause });
  });
}

function deadline(promise, ms, message) {
  let timer;
  const late = new Promise((_, reject) => (timer = setTimeout(reject, ms, new Error(message))));
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

async function startWorker({ PyWorker }, role, plan, onReport) {
  const lock = `noughts worker ${Math.random()}`;
  const urls = [blobUrl(startScript(role)), blobUrl(JSON.stringify({ ...plan, lock }))];
  const version = new URL(`interpreter.js#${encodeURIComponent(urls[1])}`, import.meta.url).href;
  const starting = PyWorker(urls[0], { version, config: { sync_main_only: true } });
  const worker = await deadline(starting, START_MS, "Python didn't start.").finally(() =>
    urls.forEach(URL.revokeObjectURL),
  );
  const python = new PythonWorker(worker, lock);
  worker.sync.report = (progress) => void onReport?.(JSON.parse(progress));
  const failure = await worker.sync.status();
  if (!failure) return python;
  python.end();
  throw new Error(failure);
}

class PythonWorker {
  alive = true;
  onDeath = () => {};
  #worker;
  #rejectCalls = new Set();

  constructor(worker, lock) {
    this.#worker = worker;
    const die = () => {
      if (!this.alive) return;
      this.end();
      this.onDeath();
    };
    worker.addEventListener("error", die);
    navigator.locks?.request(lock, die).catch(() => {});
  }

  call(name, ...words) {
    return new Promise((resolve, reject) => {
      if (!this.alive) throw new Error("The worker has ended.");
      this.#rejectCalls.add(reject);
      this.#worker.sync
        .call(name, ...words)
        .then(resolve, reject)
        .finally(() => this.#rejectCalls.delete(reject));
    });
  }

  /** Calls in flight would otherwise stay pending for ever. */
  end() {
    this.alive = false;
    this.#worker.terminate();
    for (const reject of this.#rejectCalls) reject(new Error("The worker has ended."));
  }
}
