"""The Symmetry view: how many boards are really different, and why."""

from typing import Any

from noughts.errors import NoughtsError
from noughts.web.html import Html, join
from noughts.web.jobs import Job
from noughts.web.state import State
from noughts.web.views.symmetry import work
from noughts.web.views.symmetry.algebra import algebra
from noughts.web.views.symmetry.census import census
from noughts.web.views.symmetry.gallery import gallery
from noughts.web.views.symmetry.lemma import lemma
from noughts.web.views.symmetry.own_board import own_board
from noughts.web.views.symmetry.panel import Panel
from noughts.web.views.symmetry.question import headline, question, refusal
from noughts.web.views.symmetry.update import update
from noughts.web.widgets import job_status, page_heading

__all__ = ["jobs", "update", "view"]


def view(state: State) -> Html:
    heading = page_heading(
        "Symmetry",
        "Turn a board or flip it over, and it is still the same board. "
        "So how many are really different?",
    )
    return join(heading, _counting(state), own_board(state), census(state))


def jobs(state: State) -> list[Job[Any]]:
    return [task.job for task in work.tasks(state) if not task.quick]


def _counting(state: State) -> Html:
    panel = state.panel(Panel)
    try:
        family = panel.family()
    except NoughtsError as error:
        return question(panel, refusal(panel, error))
    progress = work.answer_task(family).progress(state)
    if (answer := progress.latest) is None:
        return question(panel, job_status(progress, "Counting"))
    return join(
        question(panel, headline(answer)),
        lemma(state, answer),
        gallery(state, answer),
        algebra(panel, answer),
    )
