"""Audit a file's text. This runs the code, so it belongs in a process or a worker of its own."""

import io
import tokenize
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from noughts.audit.api import sides_of
from noughts.audit.bot import BotAudit
from noughts.audit.conventions import Constraints, Kind
from noughts.audit.course.grading import CourseAudit, WrongFunction, grade_course, is_course_work
from noughts.audit.draws import seeded
from noughts.audit.fitting.javascript import auditing
from noughts.audit.fitting.python.adapter import BLANK_ADAPTER
from noughts.audit.fitting.python.fitter import candidates
from noughts.audit.fitting.python.project import Project
from noughts.audit.fitting.python.runner import PythonRunner
from noughts.audit.fitting.readings import NoFit, Runner
from noughts.audit.fitting.verdict import Examination, Graded
from noughts.audit.guard import ADAPTER, CallWatcher, CodeError, Failure, Guard
from noughts.audit.judge.function import (
    as_judged,
    follows_template,
    is_function,
    judges_conventions,
    judges_imports,
    with_judges_driver,
)
from noughts.audit.judge.grading import Program as Solution
from noughts.audit.judge.grading import grade_solution
from noughts.audit.judge.report import JudgeAudit
from noughts.audit.judge.source import in_this_process, unless_python_differs
from noughts.audit.limits import CALL_SECONDS, MAX_CODE_CHARACTERS, check_rules
from noughts.audit.playing.auditing import Playing
from noughts.audit.playing.program import WholeProgram
from noughts.audit.playing.recipe import WHOLE_GAME
from noughts.audit.runners.javascript.modules import is_javascript
from noughts.audit.runners.javascript.solution import in_the_harness
from noughts.audit.runners.python import Program, adapted
from noughts.audit.tables import (
    Pick,
    TableOptions,
    Ties,
    Unclear,
    audit_table,
    is_table,
    read_table,
)
from noughts.audit.validator import ValidatorAudit
from noughts.board import Mark, Rules
from noughts.budget import Budget
from noughts.errors import LimitError, NotationError, NoughtsError, SettingError
from noughts.judges.problems import Judge, judge_named


@dataclass(frozen=True)
class Request:
    """Unless the rules are `sized`, a table's keys may set the size of the board."""

    text: str
    filename: str = "<your code>"
    rules: Rules = field(default_factory=Rules)
    sized: bool = False
    side: Mark | None = None
    function: str | None = None
    kind: Kind | None = None
    constraints: Constraints = field(default_factory=Constraints)
    full_only: bool = False
    seed: int = 0
    call_seconds: float = CALL_SECONDS
    pickled: bytes = b""
    """A table's bytes, in place of `text`."""
    exported: Rules | None = None
    """The rules of the export that a table came with."""
    pick: Pick | None = None
    ties: Ties | None = None
    beside: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The text of the modules that the code may import, by path, as in `ai/search.py`."""
    adapter: str = ""
    """If there is one, it is used as it stands and nothing is fitted."""
    judge: str = ""
    """The judge whose problem the code solves, if it does."""
    patient: bool = False
    """Ask even a slow bot about every board, as an opponent needs a move on each."""

    @property
    def is_javascript(self) -> bool:
        return is_javascript(self.text, self.filename)


@dataclass(frozen=True)
class Reply:
    """`notes` say what was assumed and noticed, and `output` is what the code printed.

    `adapter` is how the code was called, or the one to edit. `others` are its other players.
    """

    result: BotAudit | ValidatorAudit | JudgeAudit | Failure
    notes: tuple[str, ...] = ()
    output: str = ""
    adapter: str = ""
    others: tuple[str, ...] = ()
    course: CourseAudit | None = None

    @property
    def wrong_function(self) -> WrongFunction | None:
        return self.course.first_wrong if self.course else None

    def failing_line(self, request: Request) -> str:
        """The text of the line on which the run stopped, if it did and that is known."""
        if not isinstance(failure := self.result, Failure) or not failure.line:
            return ""
        text = {**request.beside, "": request.text, ADAPTER: self.adapter}.get(failure.file, "")
        return "".join(text.split("\n")[failure.line - 1 : failure.line]).strip()[:200]


def decode(data: bytes) -> str:
    """A file's text, read as Python would read it, or as the UTF-16 that PowerShell writes."""
    try:
        if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            encoding = "utf-16"
        else:
            encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except (SyntaxError, UnicodeError, LookupError):
        text = "\0"
    if "\0" in text:
        raise NotationError("The file is not text in UTF-8. Give source code or a JSON table.")
    return text


def answer(request: Request, budget: Budget, watcher: CallWatcher | None = None) -> Reply:
    reply = _audit(request, budget, watcher)
    if isinstance(reply.result, BotAudit | Failure) and is_course_work(request.text):
        with suppress(NoughtsError):  # Whatever stops the code has stopped the audit already.
            reply = replace(reply, course=_audit_course(request, reply, budget, watcher))
    if reply.wrong_function and isinstance(audit := reply.result, BotAudit):
        # The function explains a lost game, and a guess from its moves would only mislead.
        beaten = {mark: replace(s, cause="") for mark, s in audit.sides.items() if s.defeat}
        return replace(reply, result=replace(audit, sides={**audit.sides, **beaten}))
    return reply


def _audit_course(
    request: Request, reply: Reply, budget: Budget, watcher: CallWatcher | None
) -> CourseAudit | None:
    check_rules(request.rules)
    guard = Guard(request.filename, request.call_seconds, watcher)
    program = Program(request.text, request.beside, guard)
    with guard.capturing(), program.running():
        names = program.load()[0].names
        plays_well = isinstance(reply.result, BotAudit) and reply.result.losing_game is None
        return grade_course(names, request.rules, guard, budget, plays_well=plays_well)


def _audit(request: Request, budget: Budget, watcher: CallWatcher | None) -> Reply:
    guard = Guard(request.filename, request.call_seconds, watcher)
    notes: list[str] = []
    result: BotAudit | ValidatorAudit | Failure
    try:
        if request.judge:
            return _audit_solution(request, budget, watcher)
        if request.pickled or (
            not request.is_javascript and is_table(request.text, request.filename)
        ):
            result = _audit_table(request, budget, notes)
        else:
            with guard.capturing(), seeded(request.seed):
                audit, adapter, others, _ = _audit_code(request, guard, budget)
            return Reply(replace(audit, notes=()), audit.notes, guard.output, adapter, others)
    except NoFit as error:
        return Reply(error.failure, (), guard.output, error.adapter, error.others)
    except CodeError as error:
        result = error.failure
    except Unclear as error:
        result = Failure(error.cause, remedy=error.option)
    except NotationError as error:
        result = Failure(error.cause, error.line)
    except NoughtsError as error:
        result = Failure(str(error))
    return Reply(result, tuple(notes), guard.output, request.adapter)


def _audit_solution(request: Request, budget: Budget, watcher: CallWatcher | None) -> Reply:
    problem = judge_named(request.judge)
    if is_function(problem, request.text):
        with judges_imports():
            return _audit_function(problem, request, budget, watcher)
    if request.is_javascript:
        with in_the_harness(request.text, request.filename, request.beside) as run:
            solution = Solution(run, request.call_seconds)
            return Reply(grade_solution(problem, solution, request.seed, budget))
    program = in_this_process(request.text, request.filename, request.call_seconds, watcher)
    return Reply(grade_solution(problem, program, request.seed, budget))


def _audit_function(
    problem: Judge, request: Request, budget: Budget, watcher: CallWatcher | None
) -> Reply:
    note = "Its function was called directly, as the judge would call it."
    stated = request.constraints != Constraints()
    if follows_template(problem, request.text) and not (
        stated or request.adapter or request.function
    ):
        run = with_judges_driver(problem, request.text, request.filename, request.beside, watcher)
        audit = grade_solution(problem, Solution(run, request.call_seconds), request.seed, budget)
        return Reply(unless_python_differs(audit), (note,))
    validator = replace(
        request,
        judge="",
        kind="validator",
        rules=Rules(),
        full_only=problem.full_boards,
        constraints=request.constraints if stated else judges_conventions(problem, request.text),
    )
    reply = answer(validator, budget, watcher)
    if isinstance(reply.result, ValidatorAudit):
        return replace(reply, result=as_judged(problem, reply.result), notes=(note, *reply.notes))
    return reply


def _audit_table(request: Request, budget: Budget, notes: list[str]) -> BotAudit:
    if request.kind == "validator":
        raise SettingError("This is a table, which can only be a bot. A validator is a function.")
    stated, content = request.constraints, request.pickled or request.text
    options = TableOptions(stated.marks, stated.count_from, request.pick, request.ties)
    table = read_table(content, request.rules, request.sized, options, budget, request.exported)
    audit = audit_table(table, request.side, budget)
    notes += audit.notes
    return audit


def _audit_code(request: Request, guard: Guard, budget: Budget) -> Graded:
    if any(len(text) > MAX_CODE_CHARACTERS for text in (request.text, *request.beside.values())):
        raise LimitError(f"The code is past the limit of {MAX_CODE_CHARACTERS:,} characters.")
    check_rules(request.rules)
    budget.report(None, "Loading the code")
    if request.is_javascript:
        return _audit_javascript(request, guard, budget)
    playing = Playing(
        WholeProgram(request.text, request.beside, guard),
        request.rules,
        tuple(sides_of(request.side)),
        budget,
    )
    if f"{WHOLE_GAME}(" in request.adapter:
        return playing.grade_through(request.adapter)
    is_narrowed = request.adapter or request.function or request.constraints != Constraints()
    if is_narrowed or request.kind == "validator":
        return _audit_python(request, guard, budget)
    return playing.with_last_word(lambda: _audit_python(request, guard, budget))


def _audit_python(request: Request, guard: Guard, budget: Budget) -> Graded:
    program = Project(request.text, request.beside, guard)
    with program.running():
        runner = PythonRunner(program.load, guard)
        asked = _examination(runner, request, budget)
        try:
            if request.adapter:
                kind, _ = adapted(request.adapter, runner.modules[0].names, guard)
                return asked.grade_through(request.adapter, kind)
            found = candidates(runner, asked, request.constraints, request.function, request.kind)
            return asked.fit_and_grade(found)
        except CodeError as error:
            # A module that is missing matters only now that the code has failed without it.
            placed = error.failure.line or error.failure.board
            lacks = error.failure.cause.startswith("NameError") or not placed
            failure = program.missing if program.missing and lacks else error.failure
            adapter = getattr(error, "adapter", request.adapter or BLANK_ADAPTER)
            raise NoFit(failure, adapter, getattr(error, "others", ())) from error


def _audit_javascript(request: Request, guard: Guard, budget: Budget) -> Graded:
    loading = request.text, request.filename, request.beside, request.rules, request.call_seconds
    with auditing.loaded(*loading, guard, request.adapter) as runner:
        asked = _examination(runner, request, budget)
        if request.adapter:
            return auditing.grade_through(runner, asked, request.adapter)
        wanted = auditing.Wanted(request.constraints, request.function, request.kind)
        return auditing.fit_and_grade(runner, asked, wanted)


def _examination(runner: Runner, request: Request, budget: Budget) -> Examination:
    sides = tuple(sides_of(request.side))
    return Examination(runner, request.rules, sides, request.full_only, budget, request.patient)
