"""What the page can call in a worker. The only module that knows of PyScript."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import js
from pyscript import sync
from pyscript.ffi import to_js

from noughts.web.later import LaterModules


def _publish(text: str, media_type: str) -> str:
    content = to_js([text.encode(errors="replace")])
    return js.URL.createObjectURL(js.Blob.new(content, type=media_type))


def exports(role: str) -> dict[str, Callable[..., object]]:
    """Each role imports only its own half."""
    if later := js.laterArchive:  # From interpreter.js. A bare checkout has none.
        sys.meta_path.append(LaterModules(Path(later.mount), later.downloadNow))
    if role == "page":
        from noughts.web.session import Session

        session = Session(_publish)
        return {
            "first_verdict": session.first_verdict,
            "handle": session.handle,
            "download_the_rest": lambda: later.downloadMeanwhile(),
        }

    from noughts.web.runner import Runner

    if role == "throwaway":
        from noughts.audit.runners.javascript.engine import run_here

        run_here(js.eval)

    def report(share: float | None, note: str) -> None:
        sync.report(json.dumps({"share": share, "note": note}))

    runner = Runner(report)
    return {"begin": runner.begin, "step": runner.step}
