"""Propose the readings of a function that its source allows, and that a few calls bear out."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import Final, NamedTuple

from noughts.audit.conventions import Constraints, Kind
from noughts.audit.fitting.javascript.adapter import Seat, written
from noughts.audit.fitting.javascript.answers import Pick, picks
from noughts.audit.fitting.javascript.arguments import MOST_CALLS, SIDES, Step
from noughts.audit.fitting.javascript.code import Code, Value, last_name
from noughts.audit.fitting.javascript.entries import Entry
from noughts.audit.fitting.javascript.forms import Evidence, Form, as_board, shape_words
from noughts.audit.fitting.javascript.lists import is_list_of_cells
from noughts.audit.fitting.javascript.plans import PAGE, Plan, Planner
from noughts.audit.fitting.javascript.runner import (
    JavaScriptRunner,
    page_doubt,
    source_of,
    verdict_of,
)
from noughts.audit.fitting.javascript.state import Variables
from noughts.audit.fitting.names import role_of, says
from noughts.audit.fitting.ranking import VAGUE
from noughts.audit.fitting.readings import Reading
from noughts.audit.fitting.symbols import USUAL, Symbols
from noughts.audit.fitting.trials import trial_grids, trial_positions
from noughts.audit.fitting.verdict import Examination
from noughts.audit.guard import ADAPTER, CodeError, Failure
from noughts.audit.words import listed
from noughts.board import Grid, Position

NO_WAY: Final = "No way was found to call"

_PROBES: Final = 5
_MOST_FAILURES: Final = 120  # Of calls that are tried, for one function.
_VAGUE_COST: Final = 5  # A function that nothing marks out has fewer calls.
_MOST_TICKS: Final = 30_000_000
_MOST_SETBACKS: Final = 6  # Then no other side or argument will make that form work.
_MOST_READINGS: Final = 60
_AS_SHOWN: Final = (USUAL._replace(blank='""'), USUAL._replace(blank="null"))
_COUNTS_TURNS: Final = re.compile(r"%2|length[<>=]+\w+\.filter|(count|num)_?x|x_?(count|num)", re.I)
_Y_FIRST: Final = re.compile(r"\[y\]\[x\]|y\*3\+x|3\*y\+x|x\+y\*3|x\+3\*y")
_MARKED: Final = "the move is the cell that it marks"

Probe = tuple[Position | Grid, Value]


class _Call(NamedTuple):
    """`unset` names what the bot reads, the rest of its program keeps, and we had to guess."""

    kind: Kind
    form: Form
    seat: Seat
    lines: list[str]
    source: str
    unset: list[str]
    waits: bool = False

    def adapter(self, *ending: str) -> str:
        return written(self.kind, self.seat, self.form.shape, [*self.lines, *ending])

    def returning(self, source: str) -> str:
        return self.adapter(
            f"const answer = {'await ' * self.waits}{self.source};", f"return {source};"
        )


class Fitter:
    def __init__(
        self,
        entry: Entry,
        code: Code,
        values: Mapping[str, Value],
        runner: JavaScriptRunner,
        asked: Examination,
        stated: Constraints,
    ) -> None:
        self._entry, self._code, self._values = entry, code, values
        self._runner, self._asked, self._stated = runner, asked, stated
        self._evidence = Evidence(entry.function, code, values)
        self._state = Variables(entry.function, code, self._evidence)
        self._source = "".join(each.tokens.text(each.body) for each in code.reach(entry.function))
        self._failures = self._ticks = self._found = 0

    def readings(self) -> Iterator[Reading]:
        entry, rules = self._entry, self._asked.rules
        planner = Planner(entry, self._code, self._values, rules, self._stated.player)
        for plan in planner.plans(self._rehearse):
            for form in self._forms(plan):
                setbacks = 0
                for call in self._calls(plan, form):
                    self._asked.budget.check(None, "Working out how to call it")
                    if self._failures > _MOST_FAILURES or self._ticks > _MOST_TICKS:
                        return
                    is_late = self._runner.adaptations > self._runner.most_adaptations
                    if self._found > _MOST_READINGS or is_late:
                        return
                    found = list(self._confirmed(plan, call))
                    self._found += len(found)
                    yield from found
                    self._failures += (not found) + _VAGUE_COST * (entry.rank <= VAGUE)
                    if (setbacks := setbacks + (not found)) > _MOST_SETBACKS * (1 + form.grounded):
                        break

    def _forms(self, plan: Plan | None) -> list[Form]:
        rules = self._asked.rules
        kept = (v for path, v in self._values.items() if role_of(last_name(path)) == "board")
        seen = list(filter(None, plan.boards.values())) if plan else []
        forms = self._evidence.forms(seen, rules, self._stated)
        if not seen and (near := list(filter(None, (as_board(value, rules) for value in kept)))):
            forms = [*self._evidence.forms(near[:1], rules, self._stated), *forms]
        return sorted(dict.fromkeys(forms), key=lambda form: not form.grounded)

    def _calls(self, plan: Plan, form: Form) -> Iterator[_Call]:
        for kind in self._entry.kinds:
            for seat in self._seats(kind, plan, form.symbols):
                settings = self._state.settings(plan.variables, seat)
                unset = [last_name(each.place) for each in settings if not each.sure]
                unset += filter(self._state.is_needed, self._left_out(plan, seat))
                choices = [self._making(step, seat) for step in plan.made]
                choices += [[f"{place} = grid;"] for place in plan.boards]
                if plan.reads_cells and form.symbols in _AS_SHOWN:
                    choices.append([f"{PAGE} = cells;"])
                choices += [[f"{s.place} = {way};" for way in s.ways] for s in settings if s.ways]
                calls = product(*choices, plan.call.sources(seat, self._evidence))
                for *lines, source in islice(calls, MOST_CALLS):
                    yield _Call(
                        kind, form, seat, lines, source, unset, self._entry.function.promises
                    )

    def _left_out(self, plan: Plan, seat: Seat) -> list[str]:
        """The parameters of objects that it can only make with no arguments."""
        bare = (step for step in plan.made if not step.sources(seat, self._evidence))
        return [slot.name for step in bare for slot in step.slots or () if not slot.role]

    def _making(self, step: Step, seat: Seat) -> list[str]:
        sources = step.sources(seat, self._evidence) or [f"{step.function}()"]
        return [f"const {step.target} = {source};" for source in sources]

    def _seats(self, kind: Kind, plan: Plan, symbols: Symbols) -> list[Seat]:
        """Only those that the code gives cause for: a free choice of side would hide its faults."""
        x, o, blank = symbols
        plain = [Seat(symbols)]
        if not self._stated.marks and "x" not in x.lower():
            plain.append(Seat(Symbols(o, x, blank)))
        if kind == "validator":
            return plain
        slots = [slot for step in (*plan.made, plan.call) for slot in step.slots or ()]
        sides = [slot for slot in slots if slot.role in SIDES and slot.role != "theirs"]
        if own := self._evidence.own_mark(symbols):
            return [Seat(symbols, own)]
        given = {each for slot in sides for each in slot.given}
        if len(given) == 1 and given <= {x, o}:
            return [Seat(symbols, given.pop())]
        placed = [text for text in self._evidence.placed() if text in (x, o)]
        turns = (role_of(last_name(place)) == "turn" for place in plan.variables)
        told = bool(sides) or any(slot.role == "flag" for slot in slots)
        if len(set(placed)) == 1 and not told:
            return [Seat(symbols, placed[0])]
        met = [text for text in self._evidence.mentioned if text in (x, o)]
        fixed = [Seat(symbols, mark) for mark in dict.fromkeys([*placed, *met, o, x])]
        if told or any(turns) or self._entry.title == "move" or _COUNTS_TURNS.search(self._source):
            return [plain[0], *fixed, *plain[1:]]
        return [*fixed, *plain]

    def _confirmed(self, plan: Plan, call: _Call) -> Iterator[Reading]:
        kept = [
            place + ".at(-1)" * is_list_of_cells(place, value)
            for place, value in plan.variables.items()
            if self._state.is_assigned(place)
            if is_list_of_cells(place, value)
            or says(last_name(place), r"\w*move|choice|best|index")
        ]
        probes = self._probes(call, call.returning(f"[{', '.join(['answer', *kept])}]"))
        if call.kind == "validator":
            if 2 * sum(verdict_of(values[0]) is not None for _, values in probes) > _PROBES:
                yield self._reading(plan, call, "", call.returning("answer"))
            return
        if not probes:
            return
        legal, y_first = Counter[Pick](), bool(_Y_FIRST.search(self._source))
        for board, values in probes:
            for place, value in zip(["answer", *kept], values, strict=True):
                for pick, cell in picks(place, value, self._asked.rules, y_first):
                    legal[pick] += isinstance(board, Position) and cell in board.moves()
        origins = (0, 1) if self._stated.count_from is None else (self._stated.count_from,)
        found = [p for p, n in legal.items() if 2 * n > _PROBES and p.counts_from in origins]
        if self._is_documented(call):
            usual = Pick("the answer is a cell, counted from 0", "answer")
            yield self._reading(plan, call, usual.words, call.returning("answer"), assumed=True)
        for pick in found:
            yield self._reading(plan, call, pick.words, call.returning(pick.source))
        if not any(legal[pick] == _PROBES for pick in found):
            yield from self._marking(plan, call, [values[0] for _, values in probes])

    def _marking(self, plan: Plan, call: _Call, answers: list[Value]) -> Iterator[Reading]:
        """For a function that makes its move, or gives back the board after it."""
        first = " - 1" * (call.form.shape.layout == "padded")
        ways = [(place, call.source) for place in [*plan.boards, "grid"][:2]]
        if all(isinstance(each, list) and len(each) >= self._asked.rules.rows for each in answers):
            ways.append(("after", f"(after = {call.source})"))
        for place, source in ways:
            start = ["let after = grid;"] * (place == "after")
            marking = f"markedCell(() => {place}, () => {source}){first}"
            checked = f"[{marking}, lastMarked() === {call.seat.mine}]"
            probes = self._probes(call, call.adapter(*start, f"return {checked};"), note=False)
            right = [
                isinstance(board, Position) and cell in map(str, board.moves()) and own == "true"
                for board, (cell, own) in probes
            ]
            if 2 * sum(right) > _PROBES:
                yield self._reading(plan, call, _MARKED, call.adapter(*start, f"return {marking};"))
                return

    def _probes(self, call: _Call, adapter: str, note: bool = True) -> list[Probe]:
        """What it returns on a few boards; or nothing, if it fails on most."""
        asked, runner = self._asked, self._runner
        boards = (
            trial_positions(asked.rules, asked.sides)
            if call.kind == "bot"
            else trial_grids(asked.rules, asked.full_only)
        )
        probes: list[Probe] = []
        for index in range(_PROBES):
            board = boards[index * 3 % len(boards)]
            try:
                if not index:
                    runner.adapt(adapter)
                with runner.leash():
                    probes.append((board, runner.call(board)["outcomes"][0][0]))
                wanted = "an empty cell" if call.kind == "bot" else "true or false"
                grid = board.grid if isinstance(board, Position) else board
                cause = f"It returned {source_of(probes[-1][1][0])}, not {wanted}."
                failure = Failure(cause, board=grid)
            except CodeError as error:
                failure = error.failure
            self._ticks += runner.progress
            if note:
                self._fail(failure, call)
            if failure.file == ADAPTER or 2 * (index + 1 - len(probes)) > _PROBES:
                return []
        return probes

    def _fail(self, failure: Failure, call: _Call) -> None:
        """An error in their own lines says most, and a misspelt name is wrong under any reading."""
        if (read := self._runner.last_read) and not failure.cause.startswith("ReferenceError"):
            failure = Failure(f"{NO_WAY} {self._entry.title}, as {page_doubt(read)}.")
        theirs = failure.file != ADAPTER and bool(failure.line)
        theirs = theirs and not re.search(r"\.\w+ is not a function", failure.cause)  # Our guess.
        progress = 2 * call.form.grounded + theirs if failure.file != ADAPTER else 0
        if theirs and failure.cause.startswith("ReferenceError"):
            progress += 10
            self._failures += _MOST_FAILURES // 10
        elif failure.board and self._entry.title != "move":
            failure = _perhaps_ours(self._entry.title, failure)
        self._runner.failed(self._entry.title, progress, failure, call.returning("answer"))

    def _reading(
        self, plan: Plan, call: _Call, words: str, adapter: str, assumed: bool = False
    ) -> Reading:
        shape, symbols, grounded = call.form
        said = [f"the board is {shape_words(shape)}, with {call.seat.words()}"]
        said += [f"it is kept in {place.removeprefix('your.')}" for place in plan.boards][:1]
        notes = (f"Assumed: {'; '.join(filter(None, [*said, words]))}.",)
        doubt, hunch, placed = "", "", self._evidence.placed()
        searches, name = self._code.searches(self._entry.function), self._entry.function.name
        if call.unset:
            names = listed(list(dict.fromkeys(call.unset)))
            doubt = (
                f"it reads {names}, which the rest of the program keeps. Set that in the adapter"
            )
        elif plan.call.takes_cells and not searches and self._code.calls_of(name, []):
            doubt = "it takes lists of cells, and may be only one step in choosing a move"
        elif searches and not self._stated.marks and not {*symbols[:2]} & self._evidence.anywhere:
            doubt = "its marks are only a guess. Check them in the adapter"
        elif searches and not self._evidence.own_mark(symbols) and not {*placed} & {*symbols[:2]}:
            hunch = "its side and its arguments are only a guess. Check them in the adapter"
        elif any(s.role == "board" and role_of(s.name) == "cell" for s in plan.call.slots or ()):
            hunch = "it may not take a board at all. Check that in the adapter"
        self._runner.titles[adapter] = self._entry.title
        form = call.kind, shape, frozenset(symbols)
        return Reading(call.kind, adapter, notes, form, grounded, assumed, doubt, hunch)

    def _is_documented(self, call: _Call) -> bool:
        """Our own convention, under which even a bot that plays illegally is graded."""
        usual = call.form.symbols == USUAL and call.form.shape.layout == "flat"
        return usual and not call.seat.own and self._entry.title == "move"

    def _rehearse(self, steps: list[Step]) -> dict[str, Value] | None:
        form = self._forms(None)[0]
        seat = Seat(form.symbols)
        lines = [self._making(step, seat)[0] for step in steps]
        call = _Call("bot", form, seat, lines, f"{last_name(self._entry.title)}(grid)", [])
        names = ", ".join(step.target for step in steps)
        try:
            self._runner.adapt(call.adapter(f"return {{ {names} }};"))
            with self._runner.leash():
                made = self._runner.call(Position.start(self._asked.rules))["outcomes"][0][0]
        except CodeError as error:
            self._fail(error.failure, call)
            return None
        return {**made, "your": self._runner.variables()}


def _perhaps_ours(title: str, failure: Failure) -> Failure:
    """What went wrong under a guess is told as that, and not as a bug of theirs."""
    place = f" at {place_of(failure)}" * (bool(failure.line) and failure.file != ADAPTER)
    guess = f"The adapter is only a guess, and may be why the call failed{place}"
    return Failure(f"{NO_WAY} {title}. {guess}: {failure.cause}")


def place_of(failure: Failure) -> str:
    return f"line {failure.line}" + f" of {failure.file}" * bool(failure.file)
