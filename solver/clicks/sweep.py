"""The sweep takes or leaves each chord in turn, and keeps only the choices that may still lead to the shortest win.

What the choices so far mean for the chords to come is a state. It has two parts:

- `done` holds the mines that are flagged, and the lone numbers that are open;
- `chains` holds, for each chain that can still grow, the openings and the later chords that it opens.

A cell is forgotten after the last chord that involves it, so many choices come to the same state, and only the
cheapest is kept. A state is also dropped if another is so far ahead that it can never catch up. Neither loses the
shortest win. If too many states are left even so, the least promising are dropped, and then nothing is proved.
"""

from __future__ import annotations

from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.solver.clicks.chords import Chord
from sapper.solver.clicks.order import PackedChord, packed
from sapper.solver.core import clock

Chains = tuple[int, ...]
State = tuple[int, Chains]
Chosen = tuple[Cell, "Chosen"] | None
"""The chords that were taken are a linked list, so that states share their common past."""
States = dict[State, tuple[int, Chosen]]
"""Each state has its clicks so far, apart from those that every choice needs, and the chords that led to it."""

WORTH_OF_DONE = 0.45
WORTH_OF_CHAIN = 0.5
"""A flag or an open number, and a chain, go on to save about this many clicks. These only rank the states."""
FIRST_64_BITS = 0xFFFF_FFFF_FFFF_FFFF


def sweep(chords: Sequence[Chord], most_states: int) -> tuple[list[Cell], bool]:
    """Return the cells to chord on, and whether no other set of these chords can win in fewer clicks."""
    states: States = {(0, ()): (0, None)}
    is_proved = True
    for chord in packed(chords):
        states = _without_hopeless(_after(chord, states))
        if len(states) > most_states:
            states, is_proved = _most_promising(states, most_states), False
    ((_, chosen),) = states.values()  # every cell is forgotten by now
    cells = []
    while chosen:
        cell, chosen = chosen
        cells.append(cell)
    return cells, is_proved


def _after(chord: PackedChord, states: States) -> States:
    """Return the states that come of leaving this chord, and of taking it."""
    following: States = {}
    for (done, chains), (clicks, chosen) in states.items():
        clock.tick()
        chains += chord.new_openings
        _add(following, chord, done, chains, clicks, chosen)

        joined, others = chord.opens, []
        for chain in chains:
            if chain & chord.joins:
                joined |= chain
            else:
                others.append(chain)
        flags = (chord.mines & ~done).bit_count()
        more_chains = len(others) + 1 - len(chains)
        done |= chord.mines | chord.lone_numbers
        _add(following, chord, done, (*others, joined), clicks + 1 + flags + more_chains, (chord.cell, chosen))
    return following


def _add(states: States, chord: PackedChord, done: int, chains: Chains, clicks: int, chosen: Chosen) -> None:
    """Pay for the lone numbers that are left closed, forget what no longer matters, and keep the cheaper way there."""
    clicks += (chord.last_chances & ~done).bit_count()
    kept = chord.kept_in_chains
    state = done & chord.kept_in_done, tuple(sorted([chain & kept for chain in chains if chain & kept]))
    if state not in states or clicks < states[state][0]:
        states[state] = clicks, chosen


class Contender:
    """A contender is a state, in the form in which states are compared."""

    def __init__(self, state: State, clicks: int) -> None:
        self.state, self.clicks = state, clicks
        self.chains = state[1]
        self.assets = state[0]
        """Its flags, and the cells that it has opened."""
        for chain in self.chains:
            self.assets |= chain
        self.first_assets = self.assets & FIRST_64_BITS

    def can_match(self, other: Contender) -> bool:
        """Return whether this state does as well as the other, whatever chords follow.

        It can play the same chords, with one more click for each asset that it lacks, and a few for its chains.
        """
        lead = other.clicks - self.clicks
        lacking = other.first_assets & ~self.first_assets
        while lacking:  # nearly every pair fails this quick test, which compiles to machine words
            if lead == 0:
                return False
            lacking &= lacking - 1
            lead -= 1
        lead = other.clicks - self.clicks - (other.assets & ~self.assets).bit_count()
        return lead >= clicks_for_chains(other.chains, rival_chains=self.chains)


def _strongest_first(contender: Contender) -> tuple[int, int, int]:
    return contender.clicks, -contender.assets.bit_count(), -len(contender.chains)


def _without_hopeless(states: States) -> States:
    """Drop each state that another can match."""
    kept: list[Contender] = []
    for contender in sorted([Contender(state, states[state][0]) for state in states], key=_strongest_first):
        clock.tick()
        for rival in reversed(kept):
            if rival.can_match(contender):
                break
        else:
            kept.append(contender)
    return {contender.state: states[contender.state] for contender in kept}


def clicks_for_chains(chains: Chains, rival_chains: Chains) -> int:
    """Return the most clicks that the rival's chains can cost it, beyond one for each cell that none of them opens.

    Each time that a later chord joins a chain which it was not yet linked to, a click is saved. To save as many, the
    rival needs a chain of its own to stand in for each part of each of these chains. It may lose a click whenever one
    must stand in again, and whenever a cell that it lacks is in a further chain.
    """
    unused, unmatched = list(rival_chains), []
    for chain in chains:
        if chain in unused:
            unused.remove(chain)
        else:
            unmatched.append(chain)
    clicks = lacking = 0
    for chain in unmatched:
        for rival in unused[:]:
            if chain & rival:
                unused.remove(rival)
                chain &= ~rival
        for rival in rival_chains:
            if chain & rival:
                clicks += 1
                chain &= ~rival
        clicks += (chain & lacking).bit_count()
        lacking |= chain
    return clicks


def _most_promising(states: States, count: int) -> States:
    def outlook(state: State) -> float:
        done, chains = state
        return states[state][0] - WORTH_OF_DONE * done.bit_count() - WORTH_OF_CHAIN * len(chains)

    return {state: states[state] for state in sorted(states, key=outlook)[:count]}
