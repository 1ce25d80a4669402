"""Have a whole game graded by playing it, or ask it for a second opinion."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from noughts.audit.bot import BotAudit, SideAudit, first_departure, grade_side
from noughts.audit.fitting.readings import NoFit
from noughts.audit.fitting.verdict import Graded, is_faulted
from noughts.audit.guard import ADAPTER, CodeError, Failure
from noughts.audit.playing.discovery import Discovery, Found
from noughts.audit.playing.game import Game, Stuck
from noughts.audit.playing.program import WholeProgram
from noughts.audit.playing.recipe import WHOLE_GAME, Recipe, adapter_for, spelt
from noughts.audit.playing.scripts import has_levels, starting_scripts
from noughts.audit.playing.trials import Trials
from noughts.audit.runners.python import adapted
from noughts.audit.subject import Function
from noughts.audit.words import listed
from noughts.board import Mark, Position, Rules
from noughts.board.graph import game_graph
from noughts.budget import Budget


@dataclass(frozen=True)
class Playing:
    program: WholeProgram
    rules: Rules
    sides: tuple[Mark, ...]
    budget: Budget

    def with_last_word(self, by_calling: Callable[[], Graded]) -> Graded:
        """The game is played where no function can be called, or the one called is beaten."""
        try:
            called = by_calling()
        except CodeError as error:
            if error.failure.remedy == "call_limit" or not (found := self._games(self.sides)):
                raise
            self.program.guard.forget_output()
            return self._graded(found)
        return self._second_opinion(called)

    def grade_through(self, adapter: str) -> Graded:
        """On the sides that the adapter has a game for, and only on boards that a game leads to."""
        recipes: dict[Mark, Recipe] = {}
        games: dict[Mark, Game] = {}

        def whole_game(side: Mark, **parts: Any) -> Function:
            recipes[side] = recipe = Recipe(**parts)
            if recipe.script not in self.program.sources:
                raise ValueError(f"script must be {listed([*self.program.sources], 'or')}.")
            if len(recipe.moves) != self.rules.size:
                raise ValueError(f"moves needs an action for each of the {self.rules.size} cells.")
            return lambda board: games[side].reply(board)

        sides, stuck = dict[Mark, SideAudit](), dict[Mark, Failure]()
        try:
            _, move = adapted(adapter, {WHOLE_GAME: whole_game}, self.program.guard)
            for side in [side for side in self.sides if side in recipes]:
                try:
                    sides[side] = self._grade_side(move, side, recipes[side], games)
                except CodeError as error:
                    if not isinstance(error.__cause__, Stuck):
                        raise
                    stuck[side] = Failure(str(error.__cause__), board=error.failure.board)
        except CodeError as error:
            raise NoFit(error.failure, adapter) from error
        if not sides:
            lacking = Failure(f"It has no game as {listed(self.sides, 'or')}.", 1, file=ADAPTER)
            raise NoFit(next(iter(stuck.values()), lacking), adapter)
        return Graded(BotAudit(sides, tuple(self._notes(recipes, stuck))), adapter)

    def _grade_side(
        self, move: Function, side: Mark, recipe: Recipe, games: dict[Mark, Game]
    ) -> SideAudit:
        """A defeat counts only if it happens again with no search skipped."""
        guard, graph = self.program.guard, game_graph(self.rules, self.budget)

        def ask(position: Position) -> Any:
            return guard.run(partial(move, list(position.grid.cells), side), position.grid)

        for skipping in (True, False):
            games[side] = game = self._game(recipe, side, skipping=skipping)
            audit = grade_side(ask, graph, side, self.budget)
            lost = audit.losing_game
            if not lost or guard.run(partial(game.repeats, lost), graph.positions[0].grid):
                break
        return replace(audit, unreachable_faults=(), unreachable=0, unchecked=0)

    def _notes(
        self, recipes: Mapping[Mark, Recipe], stuck: Mapping[Mark, Failure]
    ) -> Iterator[str]:
        scripts = listed(sorted({recipe.script.strip("<>") for recipe in recipes.values()}))
        yield f"The bot is the computer player of {scripts}, which was played as a person would."
        yield "Only the positions that it can reach were tried."
        for side in self.sides:
            if side in stuck:
                yield f"It is untested as {side}. {stuck[side]}"
            elif side not in recipes:
                yield f"It is untested as {side}: no way was found to start such a game."
            elif start := [spelt(action) for action in recipes[side].start]:
                yield f"As {side}, each game began with {listed(start)}."

    def _second_opinion(self, called: Graded) -> Graded:
        """A bot that loses when we call it, and not so in its own game, was called wrongly."""
        sides = called.audit.sides if isinstance(called.audit, BotAudit) else {}
        beaten = [side for side, each in sides.items() if each.defeat]
        with suppress(CodeError):
            found = self._games(tuple(beaten))
            if all(self._repeats(each.recipe, sides[side]) for side, each in found.items()):
                return called
            played = self._graded(found | self._games(tuple(set(sides) - set(beaten))))
            assert isinstance(played.audit, BotAudit)
            if any(_length(each) > _length(sides[s]) for s, each in played.audit.sides.items()):
                note = f"Called directly, {called.name} lost a game that it doesn't lose here."
                audit = replace(played.audit, notes=(*played.audit.notes, note))
                return played._replace(audit=audit)
        return called

    def _graded(self, found: Mapping[Mark, Found]) -> Graded:
        adapter = adapter_for({side: found[side].recipe for side in self.sides if side in found})
        graded = self.grade_through(adapter)
        is_hardest = all(each.has_top_level for each in found.values())
        if is_faulted(graded.audit) and not is_hardest and has_levels(self.program.trees.values()):
            cause = (
                "No verdict: the computer went wrong when the game was played, but it has levels, "
                "and none was chosen. Add the answer that picks one to `start` in the adapter."
            )
            raise NoFit(Failure(cause), adapter)
        return graded

    def _games(self, sides: tuple[Mark, ...]) -> dict[Mark, Found]:
        for tried, script in enumerate(starting_scripts(self.program) if sides else []):
            trials = Trials(self.program, script, self.rules)
            if tried:
                trials.hurry()
            if found := Discovery(trials, sides).games(self.budget):
                return found
        return {}

    def _game(self, recipe: Recipe, side: Mark, *, skipping: bool = True) -> Game:
        starting = partial(Game, self.program, recipe, side, self.rules, skipping=skipping)
        return self.program.guard.run(starting, Position.start(self.rules).grid)

    def _repeats(self, recipe: Recipe, audit: SideAudit) -> bool:
        """Whether the whole game plays a move that the function might, all along its defeat."""
        game = self._game(recipe, audit.side)

        def ask(position: Position) -> int | None:
            return self.program.guard.run(partial(game.reply, position.grid.cells), position.grid)

        if departure := first_departure(ask, audit):
            position, played = departure
            return played in audit.moves[position]
        return not (audit.defeat and audit.defeat.forfeit)


def _length(audit: SideAudit) -> int:
    """Of its shortest defeat, where none counts as the longest."""
    if audit.defeat is None:
        return audit.rules.size + 1
    return 0 if audit.defeat.forfeit else len(audit.defeat.moves)
