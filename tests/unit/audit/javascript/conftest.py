import shutil

import pytest

from noughts.audit import bot, survey


@pytest.fixture(autouse=True)
def node_and_few_samples(monkeypatch):
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    monkeypatch.setattr(bot, "pairings", lambda *_: {})  # Slow, and the same in any language.
    monkeypatch.setattr(survey, "SWEEP_SECONDS", 0)
    monkeypatch.setattr(survey, "_CHECKING", survey._Effort(1, 0.1, 0.1))
    monkeypatch.setattr(survey, "_SAMPLING", survey._Effort(1, 0.1, 0.1))
