import json
import shutil

import pytest

from noughts.audit import bot, survey
from noughts.audit.fitting.javascript import auditing
from noughts.audit.runners.javascript import engine
from noughts.audit.runners.process import Conversation

# A line that is a string is a new harness, which starts with the globals that Node.js had.
_SHARED_SERVER = """(() => {
  const before = new Set(Object.keys(globalThis)), evaluate = eval;
  let serve;
  return (line) => {
    if (line[0] !== '"') return serve(line);
    for (const name of Object.keys(globalThis)) if (!before.has(name)) delete globalThis[name];
    return ((serve = evaluate(JSON.parse(line))), "{}");
  };
})()"""


@pytest.fixture(autouse=True)
def node_and_few_samples(monkeypatch):
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    monkeypatch.setattr(bot, "pairings", lambda *_: {})  # Slow, and the same in any language.
    monkeypatch.setattr(auditing, "_TRIES_BEFORE_PLAYING", 2)
    monkeypatch.setattr(survey, "SWEEP_SECONDS", 0)
    monkeypatch.setattr(survey, "_CHECKING", survey._Effort(1, 0.1, 0.1))
    monkeypatch.setattr(survey, "_SAMPLING", survey._Effort(1, 0.1, 0.1))


@pytest.fixture(scope="package")
def _node_process():
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    process = Conversation(engine.node_server())
    process.say(json.dumps(_SHARED_SERVER))
    yield process
    process.end()


@pytest.fixture
def shared_node(_node_process, monkeypatch):
    """One process for many audits, as on the page, since starting one is most of a test's cost."""

    def serve(line):
        _node_process.say(line)
        return _node_process.hear(120)

    def evaluate(harness):
        serve(json.dumps(harness))
        return serve

    monkeypatch.setattr(engine, "_evaluators", [evaluate])
