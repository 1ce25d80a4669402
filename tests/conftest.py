import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.e2e.board", "tests.e2e.checks")

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


class Finished(subprocess.CompletedProcess):
    @property
    def records(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


@pytest.fixture(scope="session")
def cli():
    """Run the real command line: `cli("check", "--json", stdin="XO./.X./..O").records`."""

    def run(*words, stdin="", cwd=None):
        done = subprocess.run(
            [sys.executable, str(ROOT / "py" / "run.py"), *map(str, words)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=cwd,
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            timeout=300,
            check=False,
        )
        out, err = (text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr))
        assert "Traceback" not in err, err
        return Finished(done.args, done.returncode, out, err)

    return run
