// Runs inside each worker, where PyScript takes it for pyodide.mjs. It starts the real Pyodide
// from the copies that the page has downloaded; the fragment of its URL says where they are.

const planUrl = decodeURIComponent(new URL(import.meta.url).hash.slice(1));
const { pyodide, mounts, lock } = await (await fetch(planUrl)).json();
const real = await import(pyodide["pyodide.mjs"]);

// The browser frees this lock when the worker dies, which is how the page finds out.
navigator.locks?.request(lock, () => new Promise(() => {})).catch(() => {});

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

// Pyodide has no option for where its wasm is, and waits for ever if that doesn't compile.
const wasmFailure = new Promise((_, reject) => {
  const fetchFromNetwork = self.fetch;
  self.fetch = (url, ...rest) =>
    fetchFromNetwork(String(url).endsWith("/pyodide.asm.wasm") ? pyodide["pyodide.asm.wasm"] : url, ...rest);
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...words) => {
    const instance = instantiateStreaming(...words);
    instance.catch((error) => reject(new Error(`pyodide.asm.wasm is damaged: ${error.message}`)));
    return instance;
  };
});

async function readMount([path, url]) {
  return [path, new Uint8Array(await (await fetch(url)).arrayBuffer())];
}

export const { version } = real;

export async function loadPyodide(options) {
  const files = Promise.all(Object.entries(mounts).map(readMount));
  const starting = real.loadPyodide({
    ...options,
    indexURL: new URL(".", import.meta.url).href,
    stdLibURL: pyodide["python_stdlib.zip"],
    lockFileURL: pyodide["pyodide-lock.json"],
    createPyodideModule: (await import(pyodide["pyodide.asm.mjs"])).default,
  });
  const python = await Promise.race([starting, wasmFailure]);
  for (const [path, bytes] of await files) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, bytes);
  }
  return python;
}
