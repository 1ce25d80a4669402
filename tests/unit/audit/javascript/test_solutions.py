"""Solutions in JavaScript to a judge's problem."""

import pytest

from noughts.audit.request import Request, answer
from noughts.audit.runners.javascript.solution import in_the_harness
from noughts.audit.runners.process import run_once
from noughts.budget import Budget

READLINE = "const rl = require('node:readline').createInterface({input: process.stdin});"


@pytest.mark.parametrize(
    "source",
    [
        "console.log(require('fs').readFileSync(0, 'utf8').split('\\n').length, true)",
        "process.stdout.write(require('fs').readFileSync('/dev/stdin').toString())",
        f"{READLINE} let a = []; rl.on('line', l => a.push(l)).on('close', () => "
        "{ console.log('%d:%s', a.length, a[1]); process.exit(0); })",
        "let s = ''; process.stdin.resume(); process.stdin.on('data', c => s += c);"
        "process.stdin.on('end', () => console.log(s.trim()))",
        f"{READLINE} (async () => {{ for await (const l of rl) console.log(l); }})().catch(x => x)",
        f"{READLINE} const it = rl[Symbol.asyncIterator](); async function main() "
        "{ console.log((await it.next()).value); } main()",
        "console.log(1); require('fs').readFileSync(0).split(' ')",
    ],
)
def test_a_solution_runs_as_it_does_in_node(source):
    real = run_once(["node", "-e", source], "X.O\n...\n", 60)
    with in_the_harness(source, "a.js", {}) as run:
        for _ in range(2):
            assert run("X.O\n...\n", 60)[:2] == real[:2]


def test_a_solution_for_codeforces_and_one_that_needs_more_of_node():
    with in_the_harness("print(readline() + readline()); while (!readline());", "a.js", {}) as run:
        assert run("a\nb\nc\n", 60)[:2] == ("ab\n", "finished")
        assert run("a\nb\n", 0.05).ending == "timeout"
    reply = judged("require('fs').readSync(0); // stdin")
    assert "fs.readSync" in reply.result.cause


def judged(source):
    return answer(Request(source, "a.js", judge="uva-10363"), Budget())


@pytest.mark.parametrize(
    ("failing", "said"),
    [
        ("rows[99].length", "TypeError"),
        ("process.exit(3)", "status 3"),
        ("process.exitCode = 4", "status 4"),
        ("Promise.reject(new Error('late'))", "late"),
        ("(function deeper() { deeper(); })()", "RangeError"),
    ],
)
def test_a_crash_is_told_as_one_even_after_an_answer(failing, said):
    source = f"""const rows = require("fs").readFileSync(0, "utf8").split("\\n").slice(0, 9);
    console.log("yes"); {failing};"""
    with in_the_harness(source, "a.js", {}) as run:
        ran = run("1\n...\n...\n...\n", 60)
    assert ran.ending == "crash"
    assert said in f"{ran.errors} {ran.cause}"
