"""The Test my code view's state, with no browser."""

import json
from dataclasses import replace

import pytest

from noughts.budget import Budget
from noughts.web.runner import pack, unpack
from noughts.web.state import Event, PageState
from noughts.web.update import update
from noughts.web.views import code
from noughts.web.views.code.draft import Draft, draft_of
from noughts.web.views.code.uploads import is_class, opened, wanted

FIRST_EMPTY = "def move(board): return board.index('.')"


def after(*events, state=None):
    state = state or PageState(view="code")
    for action, *rest in events:
        state = update(state, Event(f"code.{action}", *rest))
    return state


def finished(state):
    (job,) = code.jobs(state)
    results = unpack(pack(tuple(job.function(Budget(), *job.arguments))))
    return state.with_progress(job, replace(state.progress(job), status="done", results=results))


def test_only_run_asks_for_a_job_and_each_press_is_a_new_one():
    state = after(("edit", "x"), ("example", "minimax"), ("upload", "a.py", b"y"), ("seed", "3"))
    linked = update(state, Event("link", "#view=code&code=print(1)&run=1"))
    assert code.jobs(linked) == []
    assert draft_of(linked).text == "y"
    once, twice = after(("run",), state=state), after(("run",), ("run",), state=state)
    assert code.jobs(once) != code.jobs(twice)
    assert code.jobs(once)[0].throwaway
    assert code.jobs(after(("edit", "z"), state=once)) == code.jobs(once)


@pytest.mark.parametrize(
    ("option", "words"),
    [
        (("rows", "5"), "up to 12 cells"),
        (("call_limit", "0"), "from 1 to 3,600"),
        (("marks", "X"), "three different symbols"),
    ],
)
def test_a_bad_option_starts_nothing(option, words):
    state = after(option, ("run",))
    assert code.jobs(state) == []
    assert words in code.view(state)


def test_a_long_table_is_attached_and_the_draft_stays():
    table = json.dumps({".../...": 0}) + " " * 300_000
    state = finished(after(("edit", "mine"), ("upload", "big.json", table.encode()), ("run",)))
    assert "it is sparse" in code.view(state)
    assert draft_of(state).text == "mine"
    assert "code-editor" in code.view(after(("detach",), state=state))


def test_the_losing_game_opens_on_the_board_move_by_move():
    state = finished(after(("edit", FIRST_EMPTY), ("side", "O"), ("run",)))
    assert "has changed since" not in code.view(state)
    assert "has changed since" in code.view(after(("edit", ""), state=state))
    opened = code.update(state, Event("code.replay", "O"))
    assert (opened.view, opened.verdict.status) == ("board", "x_won")
    assert [setup.verdict.position.ply for setup in opened.past] == [0, 1, 2, 3, 4]


def test_estimates_are_marked():
    source = (
        "import random\ndef move(b): return random.choices([c for c in range(6) if b[c] == '.'])[0]"
    )
    shown = code.view(finished(after(("edit", source), ("rows", "2"), ("run",))))
    assert "Estimated chances" in shown
    assert "exactly" not in shown


def test_a_bot_that_holds_as_one_side_only_is_offered_that_side():
    assert "choose X under" in code.view(finished(after(("run",))))
    assert "choose X under" not in code.view(finished(after(("side", "X"), ("run",))))


def test_code_in_a_message_is_set_as_code():
    assert "<code>def move(board)</code> or" in code.view(finished(after(("edit", ""), ("run",))))


def test_a_page_and_its_scripts_are_one_game_in_whichever_order_they_are_opened():
    page, script = {"index.html": b"<script src='js/game.js'></script>"}, {"game.js": b"let a;"}
    assert not is_class(Draft(), wanted(page | script | {"style.css": b""}))
    for first, second in ((page, script), (script, page)):
        draft = opened(opened(Draft(), first), second)
        assert [draft.filename, *draft.request().beside] == [*first, *second]
    assert opened(Draft(), script | page).filename == "index.html"
