"""What the page can call in a worker. The only module that knows of PyScript."""

import json
from collections.abc import Callable

from pyscript import sync


def exports(role: str) -> dict[str, Callable[..., object]]:
    """Each role imports only its own half."""
    if role == "page":
        from noughts.web.session import Session

        return {"handle": Session().handle}

    from noughts.web.runner import Runner

    def report(share: float | None, note: str) -> None:
        sync.report(json.dumps({"share": share, "note": note}))

    runner = Runner(report)
    return {"begin": runner.begin, "step": runner.step}
