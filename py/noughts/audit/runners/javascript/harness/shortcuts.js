// Spare a slow search from being run again each time that a game is replayed on its page.
//
// After the same *story* of presses, clicks and draws, a program is in the same state. So a
// *branch* of its search, which is a call that it makes to itself, gives what it gave before. The
// outermost call always runs. If a replay then looks different, the shortcuts are given up.

const LONGEST_STORY = 2000;
const LONGEST_RESULT = 300;
const FEW_CALLS = 5; // Fewer may be turns that call each other, and no search.
const CALLS_WORTH_SKIPPING = 500;

const shortcuts = { results: new Map(), sights: new Map(), drawing: new Set(), isSlow: false, isTrusted: true };
let [story, branches, searchCalls, tookShortcut] = ["", 0, 0, false];
let searching = []; // Whether each recursive function is running, by its number.
let branch = null;
let recalled;
let searchSeed = null;

function beginStory() {
  [story, branches, searchCalls, tookShortcut, searching, branch] = ["", 0, 0, false, [], null];
  searchSeed = null;
}

function tell(step) {
  if (story.length < LONGEST_STORY) story += `${step};`;
}

function tellAction(action) {
  tell(action);
  [searchCalls, searchSeed] = [0, null];
}

/** A search draws too often for the tape. That holds one seed, from which each branch has its own. */
function drawnInBranch(make, values) {
  if (searchSeed === null) {
    shortcuts.drawing.add(branch.key);
    branch.key = seededKey();
  }
  const outer = seed;
  [seed, unlisted] = [branch.seed ?? Math.imul(searchSeed * 2 ** 32 + branches, 2654435761), true];
  const value = make(...values);
  [branch.seed, seed] = [seed, outer];
  return value;
}

function seededKey() {
  searchSeed = onTape(freshFraction, []);
  return `${story}${branches}`;
}

/** Says whether the call is over already, with the result `recalled`. */
function enterSearch(number) {
  if (branch) {
    if (branch.number === number) (branch.calls++, branch.depth++);
    return false;
  }
  if (!searching[number]) {
    searching[number] = true;
    return false;
  }
  const plainKey = `${story}${++branches}`;
  const key = shortcuts.drawing.has(plainKey) ? seededKey() : plainKey;
  if (shortcuts.isSlow && shortcuts.isTrusted && shortcuts.results.has(key)) {
    recalled = deepCopy(shortcuts.results.get(key));
    return (tookShortcut = true);
  }
  branch = { number, key, calls: 0, depth: 1, seed: null };
  return false;
}

function leaveSearch(number, result) {
  if (!branch) searching[number] = false;
  if (branch?.number !== number || --branch.depth) return;
  shortcuts.isSlow ||= (searchCalls += branch.calls) > CALLS_WORTH_SKIPPING;
  if (story.length < LONGEST_STORY && result !== undefined && branch.calls > FEW_CALLS) {
    succeeds(() => {
      if (JSON.stringify(result).length < LONGEST_RESULT) shortcuts.results.set(branch.key, deepCopy(result));
    });
  }
  branch = null;
}

/** Compares the board, as it shows and as it is kept, with how it was when this story was first told. */
function checkShortcuts(looks) {
  if (!shortcuts.isSlow) return;
  shortcuts.boards ??= boardVariables();
  const sight = `${looks} ${shortcuts.boards.map((board) => heldIn({ board }))}`;
  if (!shortcuts.sights.has(story)) shortcuts.sights.set(story, sight);
  if (tookShortcut && shortcuts.sights.get(story) !== sight) shortcuts.isTrusted = false;
}
