// Wires the page to Python. There is no game logic in JavaScript.

import { fieldsOfLink, listenToAddress, showLink } from "./address.js";
import { endCopy } from "./clipboard.js";
import { listenToControls } from "./controls.js";
import { effects } from "./effects.js";
import { Engine } from "./engine.js";
import { locate, preloadPyScript, release } from "./files.js";
import { followZoom, listenToGrid, restoreCursor } from "./grid.js";
import { Jobs } from "./jobs.js";
import { say, showDownload } from "./notices.js";
import { listenToOverflow, markOverflow } from "./overflow.js";
import { render } from "./render.js";
import { listenToScrolling, restorePlace } from "./scroll.js";
import { sketchLink, sketchView } from "./sketch.js";
import { listenToOtherTabs, readStorage, storeInTab } from "./storage.js";
import { importScript, loadRuntime } from "./workers.js";

const root = document.documentElement;
const homeTitle = document.title;
const engine = new Engine(show);
const send = (name, value = "") => engine.send({ name, value });
let runtime, morph, jobs, shown, ticker, pageWorker;

function show(reply, answered) {
  const before = shown;
  shown = reply;
  for (const fault of reply.faults) console.error(fault);
  const arrived = showLink(reply.link, reply.view, answered);
  storeInTab(`link.${reply.view}`, reply.link); // For the views that aren't in the address.
  jobs.want(reply.job, reply.running);
  scheduleTick(reply, before);
  if (reply.view !== before?.view) showView(reply.view);
  if (reply.html !== before?.html || !reply.onlyNews) {
    render(morph, reply.html, answered, { send, pyscript: runtime.pyscript });
    restoreCursor();
    followZoom();
  }
  if (arrived) restorePlace();
  markOverflow();
  if (reply.notice) say(reply.notice);
  for (const effect of reply.effects) effects[effect.kind](effect);
  endCopy(answered);
  if (root.dataset.engine !== "ready") {
    root.dataset.engine = "ready";
    setTimeout(keepOffline, reply.job ? 3000 : 500);
  }
}

function showView(view) {
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.value === view ? "page" : null;
    if (link.ariaCurrent) document.title = view === "board" ? homeTitle : `${link.text} · Noughts`;
  }
}

/** Until Python's first reply, the page at least shows which view is on its way. */
function awaitView(view) {
  if (shown || !view) return;
  showView(view);
  sketchView(view);
}

function scheduleTick({ tick, view }, before) {
  if (typeof tick !== "number" || view !== before?.view) {
    clearTimeout(ticker);
    ticker = null;
  }
  if (typeof tick !== "number") return;
  ticker ??= setTimeout(() => {
    ticker = null;
    send(`${view}.tick`);
  }, tick);
}

/** Put off, so that filling the cache slows neither the first verdict nor a second Python's start. */
async function keepOffline() {
  if (!release) return;
  try {
    await pageWorker.call("download_the_rest");
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Without storage the page still works, though only online.
  }
}

async function connect(link) {
  const boardOnly = !shown && !link.includes("view=");
  const worker = await runtime.start("page", { onDownload: showDownload, boardOnly });
  pageWorker = worker;
  const started = Date.now();
  worker.onDeath = () => {
    jobs.want(null, []);
    // A worker that dies as it opens would do so again.
    if (!shown || Date.now() - started < 500) return fail(new Error("Python stopped."));
    root.dataset.engine = "loading";
    say("Python stopped unexpectedly and is restarting. Your board is kept.");
    connect(shown.link).catch(fail);
  };
  const verdict = !shown && (await worker.call("first_verdict", link));
  if (verdict && !engine.sent) morph.morph(document.getElementById("verdict"), verdict);
  engine.connect(worker, [
    { name: "stored", items: readStorage() },
    { name: "link", value: link },
  ]);
}

function fail(error) {
  window.showFailure(`${error.message} Check your connection, then reload; your board is kept.`);
}

async function start(link) {
  preloadPyScript();
  const places = await locate();
  [runtime, { Idiomorph: morph }] = await Promise.all([
    loadRuntime(places),
    importScript(places.idiomorph),
  ]);
  jobs = new Jobs(runtime.start, (news) => engine.send(news));
  await connect(link);
}

sketchLink();
awaitView(fieldsOfLink().get("view"));
document.querySelector("nav").addEventListener("click", ({ target }) => awaitView(target.dataset.value));
listenToControls(engine);
listenToGrid(engine);
listenToScrolling();
listenToOverflow();
listenToAddress(engine);
listenToOtherTabs(engine);
document.getElementById("copy-link").dataset.value = location.href.split("#")[0];
if (root.dataset.engine === "loading") start(location.hash).catch(fail);
