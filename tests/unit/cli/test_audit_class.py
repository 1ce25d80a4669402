import csv
import io
import threading
from pathlib import Path

import pytest

from noughts import audit_bot, suggest
from noughts.audit.gradebook import Row, csv_header, csv_row, grade, row_for
from noughts.audit.guard import Failure
from noughts.audit.request import Reply
from noughts.audit.submissions import by_submission, first_with_a_player, likeliest
from noughts.budget import Budget
from noughts.cli.auditing import classroom
from noughts.cli.auditing.classroom import Submission, audit_all, submissions
from noughts.cli.auditing.files import request_for

WEAK = 'def move(board):\n    return board.index(".")\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def test_each_file_or_folder_gets_a_row_and_a_broken_one_spoils_no_other(cli, tmp_path):
    write(
        tmp_path,
        {
            "=1+1.py": WEAK,
            "007/play.py": "import bot\nprint(bot.move(input()))\n",
            "007/bot.py": WEAK,
            "zoë.py": "import os\nos._exit(1)\n",
            "Bot.java": "class Bot {}",
            "empty/notes.md": "",
            "README.md": "Hand in here.",
            "__pycache__/bot.py": "",
            "grades.csv": "",
        },
    )
    done = cli("audit", ".", "--csv", "--as", "O", cwd=tmp_path)
    assert (done.returncode, done.stdout[0]) == (2, "\ufeff")
    rows = list(csv.DictReader(io.StringIO(done.stdout[1:])))
    assert [(row["submission"], row["result"], row["as_o"]) for row in rows] == [
        ("'007", "fail", "beatable"),
        ("'=1+1.py", "fail", "beatable"),
        ("Bot.java", "no verdict", ""),
        ("empty", "no verdict", ""),
        ("zoë.py", "no verdict", ""),
    ]
    assert Path(rows[0]["file"]) == Path("007/bot.py")
    assert rows[0]["losing_game"] == "X a1, O b1, X a2, O c1, X a3"
    assert "--command" in rows[2]["summary"]


def test_several_paths_give_json_with_the_file_or_its_error(cli, tmp_path):
    write(tmp_path, {"a.py": WEAK})
    done = cli("audit", "a.py", "missing.py", "--as", "X", "--json", cwd=tmp_path)
    assert [(each["file"], "error" in each) for each in done.records] == [
        ("a.py", False),
        ("missing.py", True),
    ]


def test_an_endless_submission_is_stopped_at_the_limit(tmp_path):
    write(tmp_path, {"a.py": "def move(board):\n    return sum(range(10**15))\n"})
    found = [Submission("a", tmp_path, [str(tmp_path / "a.py")])]
    [audited] = audit_all(found, request_for, 0.5, Budget())
    assert "limit of 0.5 s" in audited.reply.result.cause


def test_ctrl_c_keeps_finished_rows_even_behind_an_unfinished_one(monkeypatch):
    release = threading.Event()

    def audit(path, *_):
        return Reply(Failure(str(path.name == "slow" and release.wait())))

    def interrupt(done, note):
        if "1 of 2" in note:
            raise KeyboardInterrupt

    monkeypatch.setattr(classroom, "_audit", audit)
    monkeypatch.setattr(classroom, "cores", lambda: 2)
    found = [Submission(name, Path(name), [name]) for name in ("slow", "quick")]
    rows = audit_all(found, request_for, 60, Budget(progress=interrupt))
    assert next(rows).submission == "quick"
    with pytest.raises(KeyboardInterrupt):
        next(rows)
    release.set()


def test_a_slow_win_passes_only_if_unbeatable_is_all_that_is_required():
    def dawdler(position):
        safe = suggest(position, strategy="perfect").moves
        best = min(
            safe, key=lambda each: (["win", "draw", "loss"].index(each.outcome), -each.plies)
        )
        return best.cell

    reply = Reply(audit_bot(dawdler, "X"))
    assert (grade(reply), grade(reply, "unbeatable")) == ("fail", "pass")
    assert "slow or missed win" in row_for("a", "a.py", reply, "optimal").brief
    weak = Reply(audit_bot(lambda board: board.index("."), "X"))
    assert grade(weak, "unbeatable") == "fail"


def test_files_are_sorted_into_submissions():
    paths = ["s10.py", "s2/a.py", "s2/.git/x.py", "__MACOSX/s2/a.py", "s2/report.pdf", "s2/b.py"]
    assert list(by_submission(paths).items()) == [
        ("s2", ["s2/a.py", "s2/b.py"]),
        ("s10.py", ["s10.py"]),
    ]
    texts = {"test_ai.py": "def minimax(): def best():", "run.py": "", "ai.py": "def minimax():"}
    assert likeliest(["q.json", *texts], texts.get) == ["ai.py", "run.py", "test_ai.py", "q.json"]


def test_no_student_is_taken_for_a_document_and_rows_have_their_bare_names(tmp_path):
    write(tmp_path, dict.fromkeys(["smith.md/a.py", "license_ann.py", "LICENSE", "README.txt"], ""))
    assert [each.name for each in submissions([tmp_path])] == ["license_ann.py", "smith.md"]


@pytest.mark.parametrize(
    ("name", "remedy"), [("a.ZIP", "Unpack"), ("a.ipynb", "Export"), ("a.html", "no script")]
)
def test_a_file_of_another_kind_is_told_what_to_do(name, remedy, tmp_path):
    write(tmp_path, {name: "{}"})
    [audited] = audit_all(submissions([tmp_path]), request_for, 60, Budget())
    assert remedy in audited.reply.result.cause


def test_a_file_with_a_bug_is_not_passed_over_for_a_lesser_one():
    replies = {"a": Reply(Failure("No bot.")), "b": Reply(Failure("NameError", 3))}
    assert first_with_a_player(["a", "b", "c"], replies.__getitem__)[0] == "b"


@pytest.mark.parametrize("name", ["=cmd|x", "+1", "-a", "@a", "007", "1-2", "1e5"])
def test_a_name_stays_text(name):
    [cells] = csv.reader([csv_row(Row(name, 'a,"b"\n.py', "pass"))])
    assert cells[:2] == [f"'{name}", 'a,"b"\n.py']
    assert csv_header([name]).startswith("submission,")
