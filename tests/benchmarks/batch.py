"""`noughts check` on a million boards, beside a plain script: `python tests/benchmarks/batch.py`.

Times are CPU seconds of the whole process. Exits with status 1 if a target is missed.
Needs Linux or macOS.
"""

import filecmp
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

CHECK = [sys.executable, str(Path(__file__).resolve().parents[2] / "py" / "run.py"), "check"]
BOARDS = 1_000_000
RUNS = 3
MOST_GROWTH = 1.1

PLAIN = """
import sys
LINES = [(0,1,2), (3,4,5), (6,7,8), (0,3,6), (1,4,7), (2,5,8), (0,4,8), (2,4,6)]

def main():
    sys.stdin.readline()
    write = sys.stdout.write
    for line in sys.stdin:
        board = line.split()
        lead = board.count("X") - board.count("O")
        valid = 0 <= lead <= 1
        if valid:
            for a, b, c in LINES:
                if board[a] == board[b] == board[c] != "." and lead != (board[a] == "X"):
                    valid = False
        write("Valid\\n" if valid else "Invalid\\n")

main()
"""


def write_boards(path, number, marks):
    rng = random.Random(0)
    with path.open("w") as file:
        print(number, file=file)
        file.writelines(" ".join(rng.choices(marks, k=9)) + "\n" for _ in range(number))
    return path


def measure(command, source, output=os.devnull, runs=1):
    """The median run's CPU seconds and peak megabytes."""
    results = []
    for _ in range(runs):
        with open(source, "rb") as given, open(output, "wb") as printed:
            process = subprocess.Popen(command, stdin=given, stdout=printed)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode in (0, 1), command
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        results.append((usage.ru_utime + usage.ru_stime, megabytes))
    return sorted(results)[runs // 2]


def beside_the_plain_script(folder, marks):
    boards = write_boards(folder / "million", BOARDS, marks)
    ours, _ = measure([*CHECK, "--judge", "gfg"], boards, folder / "ours", RUNS)
    plain, _ = measure([sys.executable, "-c", PLAIN], boards, folder / "plain", RUNS)
    agree = filecmp.cmp(folder / "ours", folder / "plain", shallow=False)
    print(f"Marks {marks}: --judge gfg {ours:.2f} s, plain {plain:.2f} s, ratio {ours / plain:.2f}")
    return agree and ours <= plain


def memory_is_steady(folder, options):
    _, fewer = measure([*CHECK, *options], folder / "fewer")
    seconds, more = measure([*CHECK, *options], folder / "million")
    print(f"check {' '.join(options)}: {seconds:.1f} s, {more:.0f} MB ({fewer:.0f} MB on a fifth)")
    return more <= MOST_GROWTH * fewer


def the_biggest_board(folder):
    rng = random.Random(0)
    rows = ("".join(rng.choices("XO.", k=1000)) for _ in range(1000))
    (folder / "big").write_text("\n".join(rows))
    for k in ("1", "2", "5", "1000"):
        seconds, _ = measure([*CHECK, "--json", "-k", k], folder / "big")
        print(f"1000x1000 at random, --json -k {k}: {seconds:.1f} s")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = [beside_the_plain_script(folder, marks) for marks in ("XO", "XO.")]
        write_boards(folder / "fewer", BOARDS // 5, "XO.")
        met += [
            memory_is_steady(folder, options) for options in (["--judge", "gfg"], [], ["--json"])
        ]
        the_biggest_board(folder)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
