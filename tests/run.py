"""Set up whatever the tests need, then run them. Arguments go to pytest.

`--set-up` stops after the set-up. `--set-up-tools` and `--set-up-browsers` each do half of it.
"""

import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path[:1] = [str(ROOT), str(ROOT / "py")]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"
# Programs without which one test is skipped, and their Debian packages.
OPTIONAL = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb", "nginx": "nginx-light"}
WITHOUT_A_BROWSER = ("tests/unit", "tests/release")


def installed_chromium():
    from tests import browsers  # Late, as it needs the Python that `main` checks for.

    return browsers.installed_chromium()


def succeeds(*command):
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def install_tools():
    installed = ENVIRONMENT / LOCK.name
    if PYTHON.exists() and installed.exists() and installed.read_bytes() == LOCK.read_bytes():
        return
    print("Installing the test tools into .venv", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", "-r", LOCK):
        sys.exit("The test tools couldn't be installed; pip says why above.")
    shutil.copy(LOCK, installed)


def install_browsers():
    """As root on Debian, as in a container, its own packages also bring the libraries they need."""
    packages = [package for name, package in OPTIONAL.items() if not shutil.which(name)]
    packages += ["chromium"] * (not installed_chromium())
    debian_root = shutil.which("apt-get") and os.geteuid() == 0
    if packages and debian_root and succeeds("apt-get", "update", "-qq"):
        succeeds("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)


def set_up():
    with ThreadPoolExecutor() as meanwhile:
        meanwhile.submit(install_browsers)
        install_tools()
    if not installed_chromium() and not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit("Install Chromium or Chrome, or name its program in NOUGHTS_CHROMIUM.")


def main(arguments):
    if sys.hexversion < 0x030B0000:
        sys.exit("Noughts needs Python 3.11 or later.")
    steps = {
        "--set-up": set_up,
        "--set-up-tools": install_tools,
        "--set-up-browsers": install_browsers,
    }
    if step := steps.get(" ".join(arguments)):
        step()
        return 0
    if arguments and all(path.startswith(WITHOUT_A_BROWSER) for path in arguments):
        install_tools()
    else:
        set_up()
    # Hundreds of tests start the command line, and each would otherwise compile it afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    processes = str(min(os.cpu_count() or 1, 4))
    command = [PYTHON, "-m", "pytest", "-n", processes, "--dist", "worksteal", *arguments]
    return subprocess.run(command, cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
