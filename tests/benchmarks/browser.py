"""The page's speed, size and memory in Chromium, beside a stock PyScript page.

Run: .venv/bin/python -m tests.benchmarks.browser [--quick]
"""

import argparse
import gzip
import json
import random
import statistics
import sys
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "py"))

from noughts.site.assemble import assemble
from noughts.site.runtime import fetch_package, pins
from noughts.site.sources import read_tree
from noughts.web import views
from tests.browsers import DESKTOP, launch, serving, under, with_python_probe

TARGET_MB = 6
TARGET_RATIO = 0.5
TARGET_STALL_MS = 200
TWO_FRAMES_MS = 2000 / 60
# The tour gives a file to the view that it opens last.
VIEWS = (*(name for name in views.NAMES if name not in ("board", "batch")), "batch")
HELLO = b"""<!doctype html><script type="module" src="pyscript/dist/core.js"></script>
<p id="verdict"></p><script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import document
document.getElementById("verdict").setAttribute("data-status", "hello")
</script>"""

# A timer's lateness shows stalls that the Long Tasks API misses.
WATCH = """
window.longestStall = 0;
let beat = performance.now();
setInterval(() => {
  longestStall = Math.max(longestStall, performance.now() - beat);
  beat = performance.now();
}, 4);
window.firstVerdict = new Promise((resolve) =>
  new MutationObserver((_, observer) => { observer.disconnect(); resolve(performance.now()); })
    .observe(document, { subtree: true, attributeFilter: ["data-status"] }));
window.ready = new Promise((resolve) =>
  new MutationObserver(() => resolve(performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-engine"] }));
window.edit = (selector) => new Promise((resolve) => {
  const start = performance.now();
  const done = () => resolve(performance.now() - start);
  new MutationObserver((_, observer) => { observer.disconnect(); done(); })
    .observe(document.getElementById("board"), { subtree: true, attributeFilter: ["data-mark"] });
  document.querySelector(selector).click();
});
window.games = async (count) => {
  const times = [];
  for (let game = 0; game < count; game++) {
    for (let move = 0; move < 4; move++) {
      const empty = document.querySelectorAll('[data-mark=""]');
      const { cell } = empty[Math.floor(Math.random() * empty.length)].dataset;
      times.push(await edit(`[data-cell="${cell}"]`));
    }
    await edit('[data-on="board.clear"]');
  }
  return times;
};
window.replies = async (count) => {
  const times = [];
  for (let game = 0; game < count; game++) {
    while (!document.getElementById("choices")) {
      const empty = document.querySelectorAll('[data-mark=""]');
      const { cell } = empty[Math.floor(Math.random() * empty.length)].dataset;
      times.push(await edit(`[data-cell="${cell}"]`));
    }
    await edit('[data-on="play.new"]');
  }
  return times;
};
"""


@contextmanager
def fresh_page(browser):
    """A page with a new profile and process, so that nothing is cached or already compiled."""
    with browser.new_context(viewport=DESKTOP) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.wait_for_timeout(700)  # The window's own start-up is no part of any figure.
        yield page


def cold_start(browser, url):
    with fresh_page(browser) as page:
        page.goto(url, wait_until="commit")
        verdict = page.evaluate("firstVerdict")
        whole = page.evaluate("document.getElementById('board') ? ready : firstVerdict")
        page.wait_for_timeout(300)
        return verdict, whole, page.evaluate("longestStall")


def cold_starts(server, open_browser, count):
    """Our page and the stock one in turn, so that both meet the same noise."""
    starts = {"ours": [], "hello": []}
    for _ in range(count):
        for name, runs in starts.items():
            with open_browser() as browser:
                runs.append(cold_start(browser, f"{server.url}{name}/"))
    ours, whole, stall = map(statistics.median, zip(*starts["ours"], strict=True))
    hello = statistics.median(run[0] for run in starts["hello"])
    return {
        "first_verdict_ms": round(ours),
        "stock_hello_ms": round(hello),
        "ratio": round(ours / hello, 3),
        "ratio_with_the_suggestion": round(whole / hello, 3),
        "longest_stall_ms": round(stall),
        "the_same_in_the_worst_run": round(max(run[2] for run in starts["ours"])),
    }


def gzipped_before_the_verdict(browser, server):
    with fresh_page(browser) as page:
        asked = set()
        page.context.on("request", lambda request: asked.add(request.url.partition("#")[0]))
        page.goto(server.url + "ours/index.html")
        page.evaluate("ready")
        names = {url.removeprefix(server.url) for url in set(asked)} & server.files.keys()
    return sum(len(gzip.compress(server.files[name], 6)) for name in names)


def footprint(page):
    """What the page holds after a garbage collection, and the size of Python's memory."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    counters = devtools.send("Memory.getDOMCounters")
    return {
        "listeners": counters["jsEventListeners"],
        "nodes": counters["nodes"],
        "js_heap_mb": round(devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6, 1),
        "python_mb": round(page.workers[0].evaluate("python._module.HEAP8.length") / 1e6, 1),
    }


def editing(browser, server, games):
    with fresh_page(browser) as page:
        page.goto(server.url + "probed/")
        page.evaluate("ready")
        clicks = page.evaluate("games(50)")
        before = footprint(page)
        page.evaluate(f"games({games})")
        after = footprint(page)
    return {"click_ms": round(statistics.median(clicks), 1), "before": before, "after": after}


def replies(browser, server, games):
    """From a click in Play until the AI's mark is in the page, beside two frames at 60 Hz."""
    with fresh_page(browser) as page:
        page.goto(server.url + "ours/#view=play&against=unbeatable")
        page.evaluate("ready")
        page.wait_for_timeout(1000)
        times = page.evaluate(f"replies({games})")
    median = statistics.median(times)
    return {
        "median_ms": round(median, 1),
        "ratio_to_two_frames": round(median / TWO_FRAMES_MS, 2),
        "first_ms": round(times[0], 1),
        "worst_ms": round(max(times), 1),
    }


def tour(page, url):
    """Do each of the heaviest tasks, and yield its name when it is over.

    Locators are avoided where they can be, as Playwright runs their code on the main thread.
    """
    boards = islice(cycle(map("".join, product("XO.", repeat=9))), 100_000)

    def done(task):
        page.wait_for_timeout(500)
        while page.evaluate("!!document.querySelector('[data-job=running]')"):
            page.wait_for_timeout(200)
        return task

    page.goto(url + "#board=" + "/".join(["." * 19] * 19))
    page.evaluate("ready")
    yield done("starting on 19x19")
    page.evaluate("games(5)")
    yield done("25 edits and a search on 19x19")
    page.evaluate("location.hash = '#board=.../.../...'")
    for view in VIEWS:
        page.evaluate(f"document.querySelector('nav [data-value={view}]').click()")
        yield done(f"opening {view}")
    # Given as bytes, the file would be decoded by Playwright on the page's main thread.
    with TemporaryDirectory() as folder:
        file = Path(folder, "many.txt")
        file.write_text("\n".join(boards))
        page.locator("input[type=file]").set_input_files(file)
        yield done("100,000 boards")
    with page.expect_download(timeout=0):
        page.get_by_role("button", name="JSON Lines").click()
    yield done("their download")


def crowded_tour(page, url):
    """The heaviest page there is, while a second Python starts beside it."""
    cells = random.Random(3).sample("XO" * 60 + "." * 241, 361)
    page.goto(f"{url}#board=" + "/".join("".join(cells[row::19]) for row in range(19)))
    page.evaluate("ready")
    page.wait_for_timeout(1000)
    yield "starting on 19x19 with 120 marks"
    for task, selector in {
        "leaving it for symmetry": "nav [data-value=symmetry]",
        "going back": "nav [data-value=board]",
        "opening every fold": "summary",
        "rotating it": '[data-on="board.rotate"]',
    }.items():
        page.evaluate("s => document.querySelectorAll(s).forEach(e => e.click())", selector)
        page.wait_for_timeout(1000)
        yield task
    page.evaluate("location.hash = '#board=.../.../...'")
    page.wait_for_timeout(1000)
    yield "leaving it for 3x3"
    page.evaluate("""document.querySelector('[data-on="board.undo"]').click()""")
    page.wait_for_timeout(1000)
    yield "undoing that"


def direct_start(view, page, url):
    page.goto(f"{url}#view={view}")
    page.evaluate("ready")
    page.wait_for_timeout(2000)
    yield f"starting on {view}"


def stalls(browser, url, tours):
    """The longest stall in each task: the median and the worst of several tours."""
    found = defaultdict(list)
    starts = [partial(direct_start, view) for view in VIEWS]
    for tasks in (tour, crowded_tour, *starts) * tours:
        with fresh_page(browser) as page:
            for task in tasks(page, url):
                found[task].append(round(page.evaluate("longestStall")))
                page.evaluate("longestStall = 0")
    return {task: {"median": statistics.median(ms), "worst": max(ms)} for task, ms in found.items()}


def missed(figures):
    """The figures that miss their targets."""
    if figures["gzipped_mb"] > TARGET_MB:
        yield f"{figures['gzipped_mb']} MB is downloaded before the first verdict"
    medians = {task: ms["median"] for task, ms in figures["longest_stall_ms"].items()}
    for name in ("running_browser", "new_browser"):
        medians[f"starting in a {name}"] = figures[name]["longest_stall_ms"]
        if (ratio := figures[name]["ratio"]) > TARGET_RATIO:
            yield f"{name}: the first verdict takes {ratio} of the stock page's time"
    if figures["ai_reply"]["ratio_to_two_frames"] > 1:
        yield f"the AI's reply takes {figures['ai_reply']['median_ms']} ms"
    yield from (f"{task}: {ms} ms" for task, ms in medians.items() if ms >= TARGET_STALL_MS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="repeat everything less often")
    starts, tours, games = (5, 1, 20) if parser.parse_args().quick else (15, 5, 1000)
    site = assemble()
    files = under("ours/", site.files) | under("probed/", with_python_probe(site.files))
    files["hello/index.html"] = HELLO
    for key in ("pyscript", "pyodide"):
        files |= under(f"hello/{key}/", read_tree(fetch_package(pins()[key])))
    figures = {"precompiled": not site.skipped}
    with serving(files) as server, sync_playwright() as playwright:
        with launch(playwright) as browser:
            figures["gzipped_mb"] = round(gzipped_before_the_verdict(browser, server) / 1e6, 2)
            figures["running_browser"] = cold_starts(server, lambda: nullcontext(browser), starts)
            figures[f"{5 * games}_edits"] = editing(browser, server, games)
            figures["ai_reply"] = replies(browser, server, 30)
            figures["longest_stall_ms"] = stalls(browser, server.url + "ours/", tours)
        figures["new_browser"] = cold_starts(server, lambda: launch(playwright), starts)
    figures["targets_missed"] = list(missed(figures))
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
