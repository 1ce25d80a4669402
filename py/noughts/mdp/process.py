"""A finite MDP whose episodes all end, in bare numbers. Nothing here knows about boards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm, prod
from operator import mul
from typing import NamedTuple

Scaled = int
"""A value times its process's `scale`: exact like a fraction, and many times faster."""


class Chance(NamedTuple):
    """Where an action may lead: next states, each as likely as its share of the weights."""

    states: tuple[int, ...]
    weights: tuple[int, ...]


@dataclass(frozen=True)
class Process:
    """States are numbered from 0, and every transition leads to a higher number.

    `actions[state]` maps each action to its place in `chances`, and is empty for a terminal
    state. `rewards[state]` is paid on arriving. An episode begins by `start`, and has at most
    `horizon` decisions.
    """

    actions: Sequence[dict[int, int]]
    chances: Sequence[Chance]
    rewards: Sequence[Fraction]
    start: Chance
    gamma: Fraction
    horizon: int

    @cached_property
    def scale(self) -> int:
        """A denominator common to the values of every policy, so that no division rounds."""
        odds = lcm(*{sum(chance.weights) for chance in (*self.chances, self.start)})
        payments = lcm(*{reward.denominator for reward in self.rewards})
        return payments * prod([odds * self.gamma.denominator] * (self.horizon + 1))

    @cached_property
    def _payments(self) -> list[Scaled]:
        scale = self.scale
        return [reward.numerator * scale // reward.denominator for reward in self.rewards]

    def exact(self, value: Scaled) -> Fraction:
        return Fraction(value, self.scale)

    def arrival(self, state: int, value: Scaled) -> Scaled:
        """The reward for arriving in a state, plus its discounted value."""
        return self._payments[state] + value * self.gamma.numerator // self.gamma.denominator

    def action_values(self, state: int, values: Sequence[Scaled]) -> dict[int, Scaled]:
        """One state's Bellman backup."""
        chances = {action: self.chances[place] for action, place in self.actions[state].items()}
        return {
            action: mean(chance, [self.arrival(s, values[s]) for s in chance.states])
            for action, chance in chances.items()
        }

    def start_value(self, values: Iterable[Scaled]) -> Fraction:
        """An episode's return, given the values of `start.states`: no discount applies yet."""
        pairs = zip(self.start.states, values, strict=True)
        return self.exact(mean(self.start, (self._payments[s] + value for s, value in pairs)))


def mean(chance: Chance, values: Iterable[Scaled]) -> Scaled:
    """The expectation of one value for each of the chance's states."""
    total: int = sum(map(mul, chance.weights, values))
    return total // sum(chance.weights)
