"""EXPERIMENT"""

from __future__ import annotations
from array import array

from sapper.solver.guessing.outlook import Outlook

WIDE_FRONTIER = 120


class Prospect:
    def __init__(self, safety, progress, traits, chances, afters):
        self.safety = safety
        self.progress = progress
        self.traits = traits
        self.chances = chances
        self.afters = afters


def prospects(outlook, groups, risk, unseen, unseen_risk, coins, budgets):
    candidates = _candidates(outlook, risk, unseen, unseen_risk, budgets)
    others = list(risk) if len(risk) < WIDE_FRONTIER else []
    openings = {cell: outlook.opening(cell) for cell in dict.fromkeys(candidates + others)}
    frontier = outlook.frontier
    size = len(frontier)
    promises = array("d", [0.3]) * (size + 8)
    before = array("d", [risk[cell] for cell in frontier] + [unseen_risk] * 8)
    freed_by = array("d", [0.0]) * (size + 1)
    for cell, opening in openings.items():
        if len(opening.chances) < 2 and cell in risk:
            promises[outlook.index_of[cell]] = -1.0
    for cell, opening in openings.items():
        own = outlook.index_of.get(cell, -1)
        if own >= 0 and promises[own] >= 0:
            safety = progress = 0.0
            for outcome in range(len(opening.chances)):
                each = opening.chances[outcome]
                safety += each
                for index in range(opening.cells):
                    if opening.risk(outcome, index) == 0.0 and index != own and promises[index] >= 0:
                        progress += each
                        break
            promises[own] = progress / safety
    for cell in candidates:
        opening = openings[cell]
        own = outlook.index_of.get(cell, -1)
        for index in range(size):
            progress = 0.0
            for outcome in range(len(opening.chances)):
                if opening.risk(outcome, index) == 0.0 and index != own:
                    each = opening.chances[outcome]
                    progress += each
            freed_by[index] = max(freed_by[index], progress)
    knowledge = outlook.knowledge
    least = min(min(risk.values(), default=1.0), unseen_risk if unseen else 1.0)
    settled = len(knowledge.state) - knowledge.undecided
    state = (
        len(unseen) / (len(unseen) + 60.0), len(unseen) / (len(unseen) + 8.0), len(risk) / (len(risk) + 20.0),
        (knowledge.total_mines - knowledge.found) / knowledge.undecided, least, settled / (settled + 20.0),
    )
    about = {}
    for group in groups:
        cells = {cell for constraint in group for cell in constraint.cells}
        beyond = {near for cell in cells for near in outlook.around(cell)} - cells
        facts = (4.0 / (4 + len(cells)), 2.0 / (2 + len(beyond)), min([risk[cell] for cell in cells]))
        about.update(dict.fromkeys(cells, facts))
    found = {}
    for cell in candidates:
        found[cell] = _prospect(outlook, openings[cell], before, promises, coins, least, state,
                        about.get(cell, (0.0, 0.0, unseen_risk)), freed_by[outlook.index_of.get(cell, size)])
    return found


def _candidates(outlook, risk, unseen, unseen_risk, budgets):
    most = 1 - (1 - min(min(risk.values(), default=1.0), unseen_risk if unseen else 1.0)) * budgets.within
    frontier = sorted([(risk[cell], len(outlook.around(cell)), cell) for cell in risk if risk[cell] <= most])
    kinds = {}
    if unseen_risk <= most:
        neighbours = outlook.knowledge.neighbours
        beside = {near for cell in risk for near in neighbours[cell]}
        state = outlook.knowledge.state
        for cell in unseen:
            blank, unknowns = 1.0, 0
            if cell in beside:
                for near in outlook.around(cell):
                    blank *= 1 - risk.get(near, unseen_risk)
                    unknowns += near not in risk
            else:
                for index in neighbours[cell]:
                    if state[index] == 0:
                        blank *= 1 - unseen_risk
                        unknowns += 1
            if unknowns < 8 or not kinds:
                kinds.setdefault((unknowns, -blank), cell)
    safest = [each[2] for each in frontier[: budgets.frontier_candidates]]
    return safest + [kinds[kind] for kind in sorted(kinds)[: budgets.unseen_candidates]]


def _prospect(outlook, opening, before, promises, coins, least_now, state, about, freed_by):
    cell = opening.cell
    known = len(outlook.frontier)
    own = outlook.index_of.get(cell, -1)
    safety = progress = squares = 0.0
    afters = []
    always = False
    for index in range(opening.cells):
        outcome = 0
        while outcome < len(opening.chances) and opening.risk(outcome, index) == 0.0:
            outcome += 1
        always = always or (outcome == len(opening.chances) and index != own)
    for chance in opening.chances:
        safety += chance
    for outcome in range(len(opening.chances)):
        chance = opening.chances[outcome]
        freed = new = found = halves = any_free = 0
        least = second = third = best = near_least = 0.5
        dead_end, spread, moved = 1.0, 0.0, 0.0
        for index in range(opening.cells):
            if index == own:
                continue
            each, hope, was = opening.risk(outcome, index), promises[index], before[index]
            spread += each * (1 - each) - was * (1 - was)
            halves += (abs(each - 0.5) < 1e-9) - (abs(was - 0.5) < 1e-9)
            moved += abs(each - was)
            if each == 0.0:
                any_free = 1
                if hope >= 0:
                    freed += 1
                    new += index >= known
                    dead_end *= 1 - hope
                continue
            if each > 1 - 1e-9:
                found += 1
            elif hope >= 0:
                best = min(best, each + 0.1 * (1 - hope))
                if abs(each - was) > 0.02:
                    near_least = min(near_least, each)
                if each < least:
                    least, second, third = each, least, second
                elif each < second:
                    second, third = each, second
                elif each < third:
                    third = each
        rest = opening.unseen_risk(outcome)
        if rest == 0.0:
            any_free = 1
            freed += 3
            dead_end = 0.0
        stuck = freed == 0
        lowest, lower = min(least, rest), min(second, rest)
        progress += chance * any_free
        squares += chance * chance
        afters.append((
            float(stuck), float(freed == 1), float(freed == 2), float(freed == 3), min(freed, 8) / 8.0,
            stuck * lowest, stuck * lower, stuck * min(third, rest), (freed == 1) * lowest, (freed == 2) * lowest,
            dead_end, dead_end * lowest, dead_end * min(best, rest + 0.05), stuck * min(best, rest + 0.05),
            dead_end * least, dead_end * near_least, min(new, 5) / 5.0, min(found, 6) / 6.0,
            max(min(spread, 3.0), -3.0) / 3, max(min(halves, 4), -4) / 4.0, min(moved, 8.0) / 8,
            chance / safety, float(opening.mines[outcome] == 0), lowest, float(any_free),
        ))
    in_fifty = sealing = 0.0
    for coin, chance in coins:
        in_fifty += chance * (cell in coin.cells)
        sealing += chance * (cell in coin.tellers)
    around = outlook.around(cell)
    traits = (
        1 - safety, 1 - safety - least_now, in_fifty, min(in_fifty, 0.5) * min(in_fifty, 0.5), sealing,
        float(len(opening.chances) < 2), float(own < 0), len(around) / 8.0, (opening.cells - known) / 8.0,
        float(len(outlook.knowledge.neighbours[cell]) < 8), about[0], about[1], 1 - safety - about[2], freed_by,
        float(always), squares / safety / safety, *state,
    )
    return Prospect(safety, progress, traits, opening.chances, afters)
