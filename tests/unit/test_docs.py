"""The examples in the README and docs/ do what they say."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from noughts.site.sources import page_folder

ROOT = page_folder()
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    report = []
    assert not doctest.DocTestRunner(optionflags=FLAGS).run(examples, out=report.append).failed, (
        report
    )


@pytest.mark.skipif(not shutil.which("bash"), reason="The examples are written for bash")
@pytest.mark.parametrize("page", pages_with("console"))
def test_command_examples(page, tmp_path):
    noughts = f'noughts() {{ "{sys.executable}" "{ROOT / "py/run.py"}" "$@"; }}\n'
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        # A command goes on over the lines that start with "> ".
        command, shown = re.fullmatch(r"(.*\n(?:>(?: .*)?\n)*)((?s:.*))", example).groups()
        printed = subprocess.run(
            ["bash", "-c", noughts + re.sub(r"^> ?", "", command, flags=re.M)],
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), command + printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^#)]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
