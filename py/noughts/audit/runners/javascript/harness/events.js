// Timers and promises that run when the harness says so, and take no time.

let soon = [];
let timers = [];
let timersMade = 0;
let pretendTime = 0;

function forgetEvents() {
  [soon, timers] = [[], []];
}

function later(work, delay = 0, ...values) {
  const timer = { id: ++timersMade, due: pretendTime + (Number(delay) || 0), work, values };
  const place = timers.findIndex(({ due }) => due > timer.due);
  if (typeof work === "function") timers.splice(place < 0 ? timers.length : place, 0, timer);
  return timer.id;
}

function cancel(id) {
  timers = timers.filter((timer) => timer.id !== id);
}

/** Runs the next thing that is waiting, and says whether there was one. */
function nextEvent() {
  tick();
  if (soon.length) return soon.shift()(), true;
  const timer = timers.shift();
  if (!timer) return false;
  pretendTime = timer.due;
  timer.work(...timer.values);
  return true;
}

class QueuedPromise {
  #outcome = null;
  #waiting = [];
  #heeded = false;

  constructor(start) {
    const settle = (kept) => (value) => {
      if (this.#outcome) return;
      if (kept && value instanceof QueuedPromise) return value.then(settle(true), settle(false));
      this.#outcome = { kept, value };
      soon.push(...this.#waiting);
      if (!kept) later(() => this.#heeded || raise(value));
    };
    attempt(() => start(settle(true), settle(false)), settle(false));
  }

  then(onKept, onBroken) {
    this.#heeded = true;
    return new QueuedPromise((resolve, reject) => {
      const react = () => {
        const { kept, value } = this.#outcome;
        const handler = kept ? (onKept ?? ((same) => same)) : (onBroken ?? raise);
        attempt(() => resolve(handler(value)), reject);
      };
      (this.#outcome ? soon : this.#waiting).push(react);
    });
  }

  catch(onBroken) {
    return this.then(null, onBroken);
  }

  finally(work) {
    return this.then((value) => (work(), value), (error) => (work(), raise(error)));
  }

  static resolve = (value) => (value instanceof QueuedPromise ? value : promising(() => value));
  static reject = (error) => promising(() => raise(error));
  static race = (promises) =>
    new QueuedPromise((...ways) => [...promises].forEach((each) => this.resolve(each).then(...ways)));
  static all = (promises) =>
    runAsync(function* () {
      const values = [];
      for (const each of promises) values.push(yield each);
      return values;
    });
}

function raise(error) {
  throw error;
}

function attempt(work, reject) {
  try {
    work();
  } catch (error) {
    if (error instanceof Halt) throw error;
    reject(error);
  }
}

function promising(work) {
  return new QueuedPromise((resolve) => resolve(work()));
}

/** The body of an `async` function. If it is a generator, it yields what it awaits. */
function runAsync(body, self) {
  if (body[Symbol.toStringTag] !== "GeneratorFunction") return promising(body);
  const steps = body.call(self);
  return new QueuedPromise((resolve, reject) => {
    const resume = (how) => (given) =>
      attempt(() => {
        const { done, value } = steps[how](given);
        if (done) resolve(value);
        else QueuedPromise.resolve(value).then(resume("next"), resume("throw"));
      }, reject);
    resume("next")();
  });
}

function wait(promise) {
  if (!(promise instanceof QueuedPromise)) return promise;
  let finish;
  promise.then((value) => (finish = () => value), (error) => (finish = () => raise(error)));
  while (!finish) nextEvent() || halt("unknown", "It waits for something that never comes here.");
  return finish();
}

const timing = {
  Promise: QueuedPromise,
  setTimeout: later,
  setInterval: later,
  setImmediate: later,
  clearTimeout: cancel,
  clearInterval: cancel,
  queueMicrotask: (work) => void soon.push(work),
};
