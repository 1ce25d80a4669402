"""The first worker: events come in as JSON, and the page to show goes out."""

import json
import traceback
from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from noughts.errors import NoughtsError
from noughts.web import views
from noughts.web.html import el
from noughts.web.jobs import Job
from noughts.web.later import NotDownloaded
from noughts.web.links import read_link, write_link
from noughts.web.settings import link_to
from noughts.web.state import Event, PageState
from noughts.web.update import next_job, settle, update
from noughts.web.widgets import first_player_offer, message, verdict_line

_OUR_FAULT = "Something went wrong inside Noughts. Your board is safe; try something else."
_ABOUT_THE_BOARD = ("mdp", "symmetry", "tree", "play")
"""Views that start from the editor's board, but have no verdict to put an offer beside."""


class Session:
    def __init__(self, publish: Callable[[str, str], str]) -> None:
        """`publish(text, media type)` gives a URL, so that big files avoid the main thread."""
        self._publish = publish
        self.state = PageState()
        self._begun: dict[int, Job[Any]] = {}
        self._job_id = 0

    def first_verdict(self, link: str) -> str:
        """The verdict alone on a link's board, to show while the Board view is being imported."""
        try:
            setup, view = read_link(link, self.state.setup)
        except NoughtsError:
            return ""  # The same link comes again as an event, and is explained then.
        return verdict_line(setup.verdict) if view == "board" else ""

    def handle(self, request: str) -> str:
        """Apply a list of events in order, and describe the page that results."""
        events, faults, notice = json.loads(request), [], ""
        for event in events:
            try:
                self.state = self._apply(event)
                self._drop_stopped_jobs()
            except NotDownloaded as error:
                self.state = self.state.notify(str(error))
            except Exception:
                faults.append(traceback.format_exc())
                notice = _OUR_FAULT
            notice = self.state.notice or notice
        state, self.state = self.state, replace(self.state, effects=(), notice="")
        reply: dict[str, object] = {
            "view": state.view,
            "link": write_link(state.grid, state.rules, state.view),
            "onlyNews": all(event["name"] == "job" for event in events),
            "notice": notice,
            "effects": [self._deliverable(effect) for effect in state.effects],
            "faults": faults,
        }
        try:
            view = views.load(state.view)
            content = view.view(state)
            reply["link"] = link_to(state)
            reply["tick"] = view.tick(state) if hasattr(view, "tick") else None
            reply["job"] = self._order(next_job(state))
        except Exception:
            faults.append(traceback.format_exc())
            content = message(_OUR_FAULT, "error")
        reply["running"] = list(self._begun)
        offer = state.view in _ABOUT_THE_BOARD and first_player_offer(state.verdict)
        reply["html"] = el("div.view", offer, content, id=f"view-{state.view}")
        return json.dumps(reply)

    def _deliverable(self, effect: Mapping[str, str]) -> Mapping[str, str]:
        if effect["kind"] != "download":
            return effect
        href = self._publish(effect["text"], effect["mime"])
        return {"kind": "download", "name": effect["name"], "href": href}

    def _apply(self, event: dict[str, Any]) -> PageState:
        if event["name"] == "stored":
            return replace(self.state, stored={**self.state.stored, **event["items"]})
        if event["name"] == "job":
            return self._record(event)
        data = b64decode(event.get("data", ""))
        return update(self.state, Event(event["name"], event.get("value", ""), data))

    def _drop_stopped_jobs(self) -> None:
        """If a later event wants one of them again, it starts afresh."""
        running = {job for job, progress in self.state.jobs.items() if progress.running}
        self._begun = {number: job for number, job in self._begun.items() if job in running}

    def _record(self, news: dict[str, Any]) -> PageState:
        """Take in news of a job, unless it has since been abandoned."""
        job = self._begun.get(news["id"])
        if job is None:
            return self.state
        from noughts.web.runner import unpack

        progress = self.state.progress(job)
        if fresh := tuple(map(unpack, news.get("results", ()))):
            results = progress.results + fresh if job.keep_all else fresh[-1:]
            progress = replace(progress, results=results)
        changes = {key: news[key] for key in ("status", "share", "note", "error") if key in news}
        return settle(self.state.with_progress(job, replace(progress, **changes)))

    def _order(self, job: Job[Any] | None) -> dict[str, object] | None:
        """The job that the open view is waiting for. The work itself is sent once."""
        if job is None:
            return None
        for number, begun in self._begun.items():
            if begun == job:
                return {"id": number}
        from noughts.web.runner import pack  # Late, as pickle is slow to import.

        self._job_id += 1
        self._begun[self._job_id] = job
        return {
            "id": self._job_id,
            "work": pack((job.function, job.arguments)),
            "keepAll": job.keep_all,
            "throwaway": job.throwaway,
            "stallSeconds": job.stall_seconds,
        }
