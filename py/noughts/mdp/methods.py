"""Value iteration, policy iteration and the backward pass, on any `Process`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import Final, Literal

from noughts.budget import Budget
from noughts.mdp.process import Process, Scaled, mean

Method = Literal["backward", "value", "policy"]

METHOD_NAMES: Final[dict[Method, str]] = {
    "value": "Value iteration",
    "policy": "Policy iteration",
    "backward": "Backward pass",
}

_STATES_BETWEEN_CHECKS: Final = 2048


@dataclass(frozen=True)
class Sweep:
    """One Bellman backup of every state at once, reading `previous`.

    `values` are the backed-up values, `residual` is the largest change of a value, and `changed`
    counts the states that changed action. `policy` is the greedy one, with None for a terminal
    state; the backward pass keeps none.
    """

    number: int
    previous: Sequence[Scaled]
    values: Sequence[Scaled]
    policy: Sequence[int | None]
    residual: Fraction
    changed: int


def value_iteration(process: Process, budget: Budget) -> Iterator[Sweep]:
    """Back up from zero until nothing changes, which a finite horizon ensures at any gamma."""
    values: Sequence[Scaled] = [0] * len(process.actions)
    policy = _first_actions(process)
    for number in count(1):
        sweep = _sweep(process, number, values, policy, budget)
        yield sweep
        if not sweep.residual:
            return
        values, policy = sweep.values, sweep.policy


def policy_iteration(process: Process, budget: Budget) -> Iterator[Sweep]:
    """From each state's first action: evaluate exactly, improve, and stop when nothing changes."""
    policy = _first_actions(process)
    for number in count(1):
        values = _backward(_following(process, policy), budget)
        sweep = _sweep(process, number, values, policy, budget)
        yield sweep
        if not sweep.changed:
            return
        policy = sweep.policy


def backward_pass(process: Process, budget: Budget) -> Iterator[Sweep]:
    """Back up each state once, after every state that it can lead to."""
    values = _backward(process, budget)
    yield Sweep(1, values, values, (), Fraction(0), 0)


METHODS: Final[dict[Method, Callable[[Process, Budget], Iterator[Sweep]]]] = {
    "backward": backward_pass,
    "value": value_iteration,
    "policy": policy_iteration,
}


def policy_return(process: Process, policy: Callable[[int], int]) -> Fraction:
    """A policy's exact return. It is asked only about the states that it can reach."""
    values: dict[int, Scaled] = {}

    def value(state: int) -> Scaled:
        if actions := process.actions[state]:
            if state not in values:
                chance = process.chances[actions[policy(state)]]
                values[state] = mean(chance, (process.arrival(s, value(s)) for s in chance.states))
            return values[state]
        return 0

    return process.start_value(map(value, process.start.states))


def _first_actions(process: Process) -> Sequence[int | None]:
    return [next(iter(actions), None) for actions in process.actions]


def _following(process: Process, policy: Sequence[int | None]) -> Process:
    """The process with no choice left, whose optimal values are therefore the policy's."""
    pairs = zip(process.actions, policy, strict=True)
    return replace(process, actions=[{} if a is None else {a: actions[a]} for actions, a in pairs])


def _backward(process: Process, budget: Budget) -> list[Scaled]:
    states = len(process.actions)
    values, arrivals = [0] * states, [0] * states
    worths: dict[int, Scaled] = {}
    for state in reversed(range(states)):
        if not state % _STATES_BETWEEN_CHECKS:
            budget.check(1 - state / states, "Working back from the finished games")
        if places := process.actions[state].values():
            for place in places:
                if place not in worths:
                    chance = process.chances[place]
                    worths[place] = mean(chance, map(arrivals.__getitem__, chance.states))
            values[state] = max(map(worths.__getitem__, places))
        arrivals[state] = process.arrival(state, values[state])
    return values


def _sweep(
    process: Process,
    number: int,
    previous: Sequence[Scaled],
    policy: Sequence[int | None],
    budget: Budget,
) -> Sweep:
    arrivals = [process.arrival(state, value) for state, value in enumerate(previous)]
    worths = [mean(c, map(arrivals.__getitem__, c.states)) for c in process.chances]
    values, improved, changed = [0] * len(previous), list(policy), 0
    for state, (actions, current) in enumerate(zip(process.actions, policy, strict=True)):
        if not state % _STATES_BETWEEN_CHECKS:
            budget.check(state / len(previous), f"Sweep {number}")
        if current is None:
            continue
        best = values[state] = max(map(worths.__getitem__, actions.values()))
        # An action gives way only to a strictly better one, so ties can't make a cycle.
        if worths[actions[current]] < best:
            improved[state] = next(a for a, place in actions.items() if worths[place] == best)
            changed += 1
    residual = max(abs(new - old) for new, old in zip(values, previous, strict=True))
    return Sweep(number, previous, values, improved, process.exact(residual), changed)
