"""Run somebody's JavaScript, in Node.js or in the page's worker.

`tokens` and `outline` read a file, `rewriting` and `modules` prepare it, and `program` loads and
calls it. It runs inside `harness/`, our own JavaScript, which `engine` starts in either place.
`project` finds the files that go together. `webpage`, `jsx` and `searches` prepare a whole game.
"""
