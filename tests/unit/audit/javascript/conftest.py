import shutil

import pytest

from noughts.audit import survey


@pytest.fixture(autouse=True)
def node_and_few_samples(monkeypatch):
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    monkeypatch.setattr(survey, "SWEEP_SECONDS", 0)
    monkeypatch.setattr(survey, "_CHECKING", survey._Effort(1, 0.1, 0.1))
    monkeypatch.setattr(survey, "_SAMPLING", survey._Effort(1, 0.1, 0.1))
