// Random numbers. A draw with few outcomes follows a script, so that each can be tried in turn.

const LONGEST_SCRIPT = 40;
const FEW_RUNS = 30; // So many are tried however slow the bot is: an opening, or a tie.
const MOST_RUNS = 5000;
const LISTING_MS = 2000;

let seed = 1;
let script = null;
let drawn = [];
let unlisted = false; // Whether this call has drawn something that no script covers.
let tape = null;

/** What `work` returns, and all that it drew. Its first draws are those `given`. */
function taping(given, work) {
  tape = { given, drawn: [] };
  try {
    return [work(), tape.drawn];
  } finally {
    tape = null;
  }
}

const taped = (make, ...values) => (branch ? drawnInBranch : onTape)(make, values);

function onTape(make, values) {
  const value = tape?.given[tape.drawn.length] ?? make(...values);
  tape?.drawn.push(value);
  tell(value);
  return value;
}

const fraction = () => taped(freshFraction);
const draw = (outcomes, weights) => taped(freshDraw, outcomes, weights);

/** A linear congruential generator, so that `--seed` repeats a run. */
function freshFraction() {
  unlisted = true;
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

/** The number of an outcome. `weights` is left out if all are as likely. */
function freshDraw(outcomes, weights) {
  if (!script || unlisted || drawn.length >= LONGEST_SCRIPT) {
    return weights ? +(freshFraction() * 1000 >= weights[0]) : Math.floor(freshFraction() * outcomes);
  }
  const outcome = (script[drawn.length] ?? 0) % outcomes;
  drawn.push({ outcome, outcomes, chance: weights ? [weights[outcome], 1000] : [1, outcomes] });
  return outcome;
}

/** Stands for `Math.random() * n`, just before it is rounded: the middle of one of its parts. */
function scaled(parts, n) {
  if (n === 0) return 0.5 / parts;
  return Number.isInteger(n) && n > 0 ? (draw(n * parts) + 0.5) / parts : fraction() * n;
}

/** If what was added is not whole, the parts don't each round to one number. */
function midway(parts, value) {
  if (Math.abs((value * parts) % 1) !== 0.5) unlisted = true;
  return value;
}

/** Stands for `Math.random()`, just before it is compared with `limit`. */
function either(limit) {
  const below = Math.round(limit * 1000);
  return below && !draw(2, [below, 1000 - below]) ? limit / 2 : (1 + limit) / 2;
}

/** Each answer with the chances of the draws that led to it, or null if they can't be listed. */
function everyOutcome(call) {
  const [found, scripts, started] = [[], [[]], now()];
  try {
    while ((script = scripts.pop())) {
      [drawn, unlisted] = [[], false];
      found.push([call(), drawn.map(({ chance }) => chance)]);
      // A script left unfinished shows that the code remembers an earlier draw.
      if (unlisted || drawn.length < script.length) return null;
      if (drawn.reduce((ways, { outcomes }) => ways * outcomes, 1) > MOST_RUNS) return null;
      for (let place = script.length; place < drawn.length; place++) {
        const before = drawn.slice(0, place).map(({ outcome }) => outcome);
        for (let other = 1; other < drawn[place].outcomes; other++) scripts.push([...before, other]);
      }
      const runs = found.length + scripts.length;
      if (runs > MOST_RUNS || (runs > FEW_RUNS && now() - started > LISTING_MS)) return null;
    }
    return found;
  } finally {
    script = null;
  }
}

const theirMath = Object.fromEntries(
  Object.getOwnPropertyNames(Math).map((name) => [name, name === "random" ? fraction : Math[name]]),
);

const theirCrypto = {
  getRandomValues: (numbers) => numbers.set(numbers.map(() => fraction() * 2 ** 32)) ?? numbers,
  randomInt: (low, high) => (high === undefined ? draw(low) : low + draw(high - low)),
};
