// Starting Python workers under PyScript, calling them, and noticing when they die.

const STALL_MS = 25_000; // A slow link is fine, so long as it keeps delivering.
const START_MS = 120_000;

class Timeout extends Error {}

// PyScript reports a worker ready even if this fails, so the failure is kept for the asking.
const startScript = (role) => `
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

export function importScript(url) {
  return import(url).catch((cause) => {
    throw new Error(`${url.split("/").pop()} didn't load.`, { cause });
  });
}

/** Load PyScript. The result holds its module, and starts workers. */
export async function loadRuntime(places) {
  const pyscript = await importScript(places.pyscript);
  const patience = watchdog();
  patience.allow(STALL_MS, "PyScript didn't load in full.");
  await patience.guard(customElements.whenDefined("py-script"));

  // PyWorker gives a worker only once it is ready; this hook gives it from the start.
  const awaited = [];
  pyscript.hooks.main.onWorker.add((_, worker) => awaited.shift()(worker));

  async function attempt(role, cache, { onDownload, onReport, boardOnly }) {
    // Users' code may import anything; the other workers make do with a trimmed library.
    const library = role === "throwaway" ? places.wholeLibrary : places.library;
    const mounts = places.mounts.concat(places.later && !boardOnly ? places.later : []);
    const plan = { ...places, library, mounts, cache, lock: `noughts worker ${Math.random()}` };
    const fragment = encodeURIComponent(JSON.stringify(plan));
    const version = new URL(`interpreter.js#${fragment}`, import.meta.url).href;
    const script = URL.createObjectURL(new Blob([startScript(role)]));
    const spawned = new Promise((resolve) => awaited.push(resolve));
    const ready = pyscript.PyWorker(script, { version, config: { sync_main_only: true } });
    const worker = await spawned;
    try {
      await untilReady(worker, ready, onDownload);
      worker.sync.report = (progress) => void onReport?.(JSON.parse(progress));
      return new PythonWorker(worker, plan.lock);
    } catch (error) {
      worker.terminate();
      throw error;
    } finally {
      URL.revokeObjectURL(script);
    }
  }

  const start = (role, options) =>
    attempt(role, "default", options).catch((error) => {
      if (error instanceof Timeout) throw error;
      return attempt(role, "reload", options); // The browser may have cached a damaged file.
    });
  return { pyscript, start };
}

async function untilReady(worker, ready, onDownload) {
  const patience = watchdog();
  const hear = ({ received, total }) => {
    // With no total, as in a bare checkout, a stall can't be told from the download's end.
    if (received < total) patience.allow(STALL_MS, "Python's files stopped arriving.");
    else patience.allow(START_MS, "Python didn't start.");
  };
  hear({ received: 0, total: 1 });
  worker.addEventListener("message", ({ data }) => {
    if (!data?.download) return;
    hear(data.download);
    onDownload?.(data.download);
  });
  const failure = await patience.guard(ready.then(() => worker.sync.status()));
  if (failure) throw new Error(failure);
}

/** `guard(promise)` rejects when the time last allowed runs out. */
function watchdog() {
  let timer, expire;
  const expired = new Promise((_, reject) => (expire = reject));
  return {
    allow(ms, message) {
      clearTimeout(timer);
      timer = setTimeout(() => expire(new Timeout(message)), ms);
    },
    guard: (promise) => Promise.race([promise, expired]).finally(() => clearTimeout(timer)),
  };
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
