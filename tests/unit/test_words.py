from fractions import Fraction

from noughts.words import percent


def test_a_percentage_is_never_rounded_into_certainty():
    chances = [0, Fraction(1, 10**5), Fraction(191, 192), 0.99999, Fraction(1)]
    assert list(map(percent, chances)) == ["0%", "<0.1%", "99.5%", ">99.9%", "100%"]
