// Where the runtime's files are: beside a built page, or on a CDN for a bare checkout.

/** What the build wrote into the page: null in a bare checkout. */
export const release = JSON.parse(document.getElementById("release").textContent);

const absolute = (path) => new URL(path, document.baseURI).href;

/**
 * Asked for together, PyScript's chunks don't arrive three round trips apart.
 * Named in the page's head, they would compete with the first paint.
 */
export function preloadPyScript() {
  for (const href of release?.pyscriptChunks ?? []) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
}

/** The scripts to import, and the files that a worker downloads, with their sizes if known. */
export async function locate() {
  const { bases, engine, later, wholeLibrary, sizes } = release ?? (await locateFromCheckout());
  const file = (path) => ({ url: absolute(path), size: sizes[path] });
  const library = `${bases.pyodide}python_stdlib.zip`;
  return {
    pyscript: absolute(`${bases.pyscript}dist/core.js`),
    idiomorph: absolute(`${bases.idiomorph}dist/idiomorph.esm.js`),
    pyodide: absolute(bases.pyodide),
    modules: ["pyodide", "pyodide.asm"].map((name) => name + (release ? ".js" : ".mjs")),
    wasm: file(`${bases.pyodide}pyodide.asm.wasm`),
    lockFile: file(`${bases.pyodide}pyodide-lock.json`),
    library: file(library),
    wholeLibrary: file(wholeLibrary ?? library),
    precompiled: !!wholeLibrary,
    importFrom: release ? "/app/noughts.zip" : "/app",
    mounts: Object.entries(engine).map(([mount, path]) => ({ mount, ...file(path) })),
    later: later ? { mount: "/app/noughts-later.zip", ...file(later) } : null,
  };
}

async function locateFromCheckout() {
  const [pins, sources] = await Promise.all(["runtime.json", "sources.txt"].map(readStatic));
  const { cdn, packages } = JSON.parse(pins);
  const bases = Object.entries(packages).map(([key, pin]) => [
    key,
    `${cdn}${pin.name}@${pin.version}/`,
  ]);
  const engine = sources.match(/\S+/g).map((path) => [`/app/${path}`, `py/${path}`]);
  return { bases: Object.fromEntries(bases), engine: Object.fromEntries(engine), sizes: {} };
}

async function readStatic(name) {
  const response = await fetch(`static/${name}`).catch(() => null);
  if (!response?.ok) throw new Error(`${name} didn't load.`);
  return response.text();
}
