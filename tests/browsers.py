"""Starting Chromium, and serving files to it, for the browser tests and benchmarks."""

import os
import shutil
import threading
from contextlib import contextmanager

from noughts.site.runtime import Pin
from noughts.site.server import SiteServer

AXE = Pin(
    "axe-core",
    "4.14.1",
    "sha512-FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
)
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
# Each new window would spend seconds of CPU time preparing an address bar that nobody sees.
_ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,LensOverlay"
# Our list replaces Playwright's, so it must also keep the browser off the network.
_OWN_REQUESTS = "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
_FLAGS = ["--disable-gpu", "--disable-quic", f"--disable-features={_ADDRESS_BAR},{_OWN_REQUESTS}"]


def installed_chromium():
    """The path of a Chromium on this computer, or None to use Playwright's own."""
    names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
    return os.environ.get("NOUGHTS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=installed_chromium(), args=[*_FLAGS, *flags])


def under(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def with_python_probe(files):
    """The site, with each worker's Pyodide made reachable as `python`."""
    name = next(name for name in files if name.endswith("interpreter.js"))
    return files | {name: files[name].replace(b"return python;", b"return (self.python = python);")}


@contextmanager
def serving(files):
    """A loopback server for {path: bytes}. Assign to its `files` to deploy something else."""
    with SiteServer(files, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
