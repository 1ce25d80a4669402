import pytest

from noughts.audit import CodeError, audit_validator
from noughts.board import Rules
from tests import plain

RULES = Rules()


def lined(board, mark):
    return plain.has_line(RULES, board, mark)


def counts_and_one_winner(board):
    lead = board.count("X") - board.count("O")
    return lead in (0, 1) and not (lined(board, "X") and lined(board, "O"))


def blank_counts_as_o(board):
    """The well-known program for full boards."""
    x_count = board.count("X")
    o_count = 9 - x_count
    if x_count not in (o_count, o_count + 1):
        return False
    if lined(board, "O"):
        return not lined(board, "X") and x_count == o_count
    return not lined(board, "X") or x_count == o_count + 1


def test_counting_with_one_winner_misses_play_after_a_win():
    audit = audit_validator(counts_and_one_winner)
    (mistake,) = audit.mistakes
    assert (audit.grids, mistake.code, mistake.count) == (19_683, "played_after_win", 412)
    assert mistake.simplest.grid.cells.count(".") == 3
    assert len(mistake.cells) == 3
    with pytest.raises(AssertionError, match=str(mistake.simplest.grid)):
        assert audit


def test_counting_a_blank_as_o_is_right_on_full_boards_alone():
    full = audit_validator(blank_counts_as_o, full_only=True)
    assert full
    assert full.sentence == "Right on all 512 grids."
    audit = audit_validator(blank_counts_as_o)
    assert audit.wrongly_accepted + audit.wrongly_refused == 7_242
    for mistake in audit.mistakes:
        cells = mistake.simplest.grid.cells
        assert blank_counts_as_o(list(cells)) != (cells in plain.reachable(RULES))


def test_refused_boards_come_with_a_proof_game():
    audit = audit_validator(lambda board: None)
    counts = {mistake.code: mistake.count for mistake in audit.mistakes}
    assert counts.pop("refused_double_line") + counts.pop("refused_x_won") == 626
    assert counts == {"refused_unfinished": 4_520, "refused_o_won": 316, "refused_draw": 16}
    lengths = []
    for mistake in audit.mistakes:
        board = "." * 9
        for cell in mistake.simplest.moves:
            assert cell in plain.moves(RULES, board)
            board = plain.play(RULES, board, cell)
        assert board == mistake.simplest.grid.cells
        lengths.append(len(mistake.simplest.moves))
    assert lengths == [0, 5, 6, 9, 9]


@pytest.mark.parametrize("rules", [Rules(2, 3, 2), Rules(1, 7, 2, "O")], ids=str)
def test_other_rules(rules):
    reachable = plain.reachable(rules)
    assert audit_validator(lambda board: "".join(board) in reachable, rules)
    everything = audit_validator(lambda board: "Valid", rules)
    assert everything.wrongly_accepted == 3**rules.size - len(reachable)
    assert "too_many_x" in [mistake.code for mistake in everything.mistakes]


@pytest.mark.parametrize("answer", ["maybe", ("too many X", 3), 2])
def test_an_answer_that_is_neither_true_nor_false_is_not_guessed_at(answer):
    with pytest.raises(CodeError, match="not True or False"):
        audit_validator(lambda board: answer)
