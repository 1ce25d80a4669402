"""Every claim in every reason, held to slow definitions."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from noughts.advice import STRATEGIES, suggest
from noughts.board import Rules
from tests import plain, plain_advice
from tests.plain_advice import completing, forking, late_boards, position_of, unfinished

CELL = r"[a-z]\d+"
CELLS = rf"({CELL}(?:, {CELL})*(?: (?:or|and) (?:{CELL}|\d+ other cells))?)"


class Claims:
    """A method for each phrase, which is its docstring, saying whether the phrase is true."""

    def __init__(self, rules, board, move, strategy):
        self.rules, self.board, self.move, self.strategy = rules, board, move, strategy
        self.me = plain.to_move(rules, board)
        self.them = plain.other(self.me)
        self.after = plain.play(rules, board, move)
        self.values = {c: plain.move_value(rules, board, c) for c in plain.moves(rules, board)}
        self.score, self.plies = self.values[move]
        self.best = plain.minimax(rules, board)[0]
        self.threats = completing(rules, self.after, self.me)
        self.their_threats = completing(rules, self.after, self.them)
        self.replies = {
            cell: plain.move_value(rules, self.after, cell)[0]
            for cell in plain.moves(rules, self.after)
        }

    def names(self, text, cells):
        named, more = re.findall(CELL, text), re.search(r"(\d+) other", text)
        truth = [self.rules.cell_name(cell) for cell in sorted(cells)]
        rest = int(more[1]) if more else 0
        return named == truth[: len(named)] and len(named) + rest == len(truth)

    def spans(self, text, mark):
        board = plain_advice.put(self.board, self.move, mark)
        return any(
            self.move in window
            and all(board[cell] == mark for cell in window)
            and self.names(text, {window[0], window[-1]})
            for window in plain.windows(self.rules)
        )

    def lasts(self, moves):
        return int(moves) == (self.plies + 1) // 2

    def best_return(self):
        """has the best expected return against a random THEM"""

        def value(cell):
            win, _, loss = plain_advice.move_chances(
                self.rules, self.board, cell, "random", self.strategy
            )
            return win - loss

        return value(self.move) == max(map(value, self.values))

    def gambles(self, value):
        r""", ([-\d/]+), but loses to a perfect THEM"""
        expected = plain_advice.expectimax(self.rules, self.after, self.me, "random")
        return Fraction(value) == expected and self.score == -1 < self.best

    def wins_now(self, span):
        r"""wins now, completing (\w+–\w+)"""
        return plain.winner(self.rules, self.after) == self.me and self.spans(span, self.me)

    def blocks(self, span):
        r"""blocks THEM's line (\w+–\w+)"""
        return not self.rules.misere and self.spans(span, self.them)

    def blocks_in_vain(self, cells):
        """, but THEM can still win at CELLS"""
        return self.names(cells, self.their_threats)

    def still_loses(self, moves):
        r""", though a perfect THEM still wins in (\d+) moves?"""
        return self.best == -1 and self.lasts(moves)

    def makes_a_fork(self, cells):
        """makes a fork: ME threatens to win at CELLS, and THEM can block only one"""
        forks = forking(self.rules, self.board, self.me)
        return self.move in forks and self.names(cells, self.threats) and self.score == 1

    def stops_a_fork(self, threat, cells):
        """stops a fork(?: by threatening CELLS)?: THEM was ready to make two threats at CELLS"""
        return (
            self.names(cells, forking(self.rules, self.board, self.them))
            and self.names(threat or "", self.threats)
            and not forking(self.rules, self.after, self.them)
            and self.score == 0
        )

    def threatens(self, cells):
        """threatens to win at CELLS"""
        return self.names(cells, self.threats) and not self.their_threats

    def sets_a_trap(self, losing, holding):
        """sets a trap: it holds the draw, and (?:THEM loses by replying CELLS|every reply but \
CELLS loses)"""
        cells = [cell for cell, score in self.replies.items() if score == (-1 if losing else 0)]
        return (
            self.score == 0 and -1 in self.replies.values() and self.names(losing or holding, cells)
        )

    def only_draw(self):
        """is the only move that holds the draw"""
        return self.score == 0 and [s for s, _ in self.values.values() if s >= 0] == [0]

    def holds_the_draw(self):
        """holds the draw"""
        return self.score == self.best == 0

    def fills_the_board(self):
        """fills the board for a draw"""
        return "." not in self.after and not plain.winner(self.rules, self.after)

    def forces_a_win(self, moves):
        r"""forces a win in (\d+) moves"""
        return self.score == 1 and self.lasts(moves)

    def loses_slowest(self, moves):
        r"""loses slowest: a perfect THEM wins whatever is played, here in (\d+) moves?"""
        return plain.minimax(self.rules, self.board) == (-1, self.plies) and self.lasts(moves)

    def is_lost(self):
        """, though a perfect THEM wins whatever is played"""
        return self.best == -1

    def must_complete(self):
        """completes a line and loses, as every move here does"""
        return self.rules.misere and set(self.values.values()) == {(-1, 1)}

    def leaves_only_lines(self):
        """wins: it leaves THEM only cells that complete a line"""
        return self.rules.misere and (self.score, self.plies) == (1, 2)

    def avoids_a_line(self, cells):
        """avoids completing a line at CELLS"""
        fatal = completing(self.rules, self.board, self.me)
        return self.rules.misere and self.move not in fatal and self.names(cells, fatal)

    def forces_a_line(self, moves):
        r"""forces THEM to complete a line in (\d+) moves"""
        return self.rules.misere and self.score == 1 and self.lasts(moves)


PHRASES = {
    (claim, me): re.compile(
        claim.__doc__.replace("CELLS", CELLS).replace("THEM", plain.other(me)).replace("ME", me)
    )
    for me in "XO"
    for claim in vars(Claims).values()
    if callable(claim) and claim.__doc__
}


def claims_made(rules, board, strategies):
    position = position_of(rules, board)
    suggestions = {strategy: suggest(position, strategy) for strategy in strategies}
    distinct = {found.reason: (strategy, found) for strategy, found in suggestions.items()}
    return [claim for pair in distinct.values() for claim in checked(rules, board, *pair)]


def checked(rules, board, strategy, suggestion):
    """Check each phrase of the reason, and that nothing else is said."""
    facts, made = Claims(rules, board, suggestion.move, strategy), []
    name, rest = suggestion.reason.split(" ", 1)
    assert name == rules.cell_name(suggestion.move)
    for (claim, me), phrase in PHRASES.items():
        if me == facts.me and (match := phrase.search(rest)):
            assert claim(facts, *match.groups()), (board, suggestion.reason, claim.__name__)
            rest = rest.replace(match[0], "")
            made.append(claim.__name__)
    assert made, suggestion.reason
    assert re.fullmatch(r"(,? and )*\.", rest), suggestion.reason
    if not rules.misere:  # The plainest reason is never passed over.
        assert ("wins_now" in made) == (facts.plies == 1 == facts.score)
        if "wins_now" not in made:
            assert ("blocks" in made) == (facts.move in completing(rules, board, facts.them))
            assert ("makes_a_fork" in made) == (facts.move in forking(rules, board, facts.me))
    return made


def test_every_reason_is_true_and_every_kind_is_given():
    seen = Counter()
    for rules, strategies in ((Rules(), STRATEGIES), (Rules(misere=True), ["safe"])):
        for board in unfinished(rules):
            seen.update(claims_made(rules, board, strategies))
    assert set(seen) == {claim.__name__ for claim, _ in PHRASES}


@pytest.mark.parametrize("rules", [Rules(4, 4, 3), Rules(4, 4, 4, "O"), Rules(2, 4, 2)], ids=str)
def test_reasons_on_other_boards(rules):
    for board in late_boards(rules, 6, 12):
        assert claims_made(rules, board, STRATEGIES)


def test_the_warning_is_given_exactly_where_every_best_return_loses():
    rules, warned = Rules(), Counter()
    for board in unfinished(rules):
        best = plain_advice.equal_moves(rules, board, "random", "mdp")
        warning = suggest(position_of(rules, board)).warning
        assert bool(warning) == set(best).isdisjoint(plain_advice.keeping(rules, board)), board
        if warning:
            assert re.findall(CELL, warning) == list(map(rules.cell_name, best))
            assert suggest(position_of(rules, board), "mdp").warning
            warned[plain.to_move(rules, board)] += 1
    assert warned == {"O": 20}


def test_the_warning_s_words():
    position = position_of(Rules(), ".X.......")
    assert suggest(position).warning == "The MDP would take a3 or c3, which a perfect X beats."
    assert suggest(position, "mdp").warning == (
        "A perfect X beats a3; a1, c1, b2 or b3 would hold the draw."
    )
    assert suggest(position, opponent="perfect").warning is None
