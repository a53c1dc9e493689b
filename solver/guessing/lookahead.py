"""One move of look-ahead: for each likely cell, what each number that it could show would lead to."""

from __future__ import annotations

from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.counting.chain import Chain
from sapper.solver.guessing.fifty import Coin
from sapper.solver.guessing.outlook import Outlook
from sapper.solver.knowledge import UNDECIDED

WITHIN = 0.86
MOST_FRONTIER = 16
MOST_UNSEEN = 7


class Prospect(NamedTuple):
    cell: Cell
    features: list[float]


NAMES = "safety p1 p2 p3 p5 risk1 risk2 riskp collide unseen pulled edge corner outward newmines dead member teller linked zero nsafe around riskp2 stuck50 half enclosed riskp1b tight loose local0 local1 risk3 linkedn sq members outwardn riskp3 blind".split()
WEIGHTS = dict(safety=.849,p2=-.01,risk1=-.686,risk2=-.394,riskp=-.445,unseen=-.008,edge=-.004,outward=-.01,dead=-.04,member=.159,teller=.299,linked=.007,nsafe=.006,around=-.002,riskp2=-.083,stuck50=1.217)
WEIGHTS = [WEIGHTS.get(n, 0.0) for n in NAMES]


def score(p):
    s = 0.0
    for w, f in zip(WEIGHTS, p.features):
        s += w * f
    return s


def prospects(outlook, risk, unseen_risk, coins):
    cells = _candidates(outlook, risk, unseen_risk)
    chains = {cell: outlook.opening(cell) for cell in cells}
    for cell in outlook.group_of:
        if cell not in chains and len(outlook.group_of) < 120 and all(near in outlook.group_of for near in outlook.around(cell)):
            chains[cell] = outlook.opening(cell)
    dead = {cell for cell, chain in chains.items() if sum([chain.weight(end) > 0 for end in chain.sweeps[-1].ends.values()]) < 2}
    member = {}
    teller = {}
    for coin, chance in coins:
        for c in coin.cells:
            member[c] = member.get(c, 0.0) + chance
        for c in coin.tellers:
            teller[c] = teller.get(c, 0.0) + chance
    outer = {c for c in outlook.group_of if any(n not in outlook.group_of for n in outlook.around(c))}
    return [_prospect(outlook, cell, chains[cell], dead, outer, member.get(cell, 0.0), teller.get(cell, 0.0)) for cell in cells]


def _prospect(outlook, cell, chain, dead, outer, member, teller):
    boxes = [box for sweep in chain.sweeps for box in sweep.boxes]
    sizes = [len(box) for box in boxes]
    living = [len([c for c in box if c != cell and c not in dead]) for box in boxes]
    outward = [len([c for c in box if c != cell and (c in outer or c not in outlook.group_of)]) for box in boxes]
    unseen = outlook.total.cells - sum(sizes)
    f = dict.fromkeys(NAMES, 0.0)
    common = None
    own = {cell, *outlook.around(cell)}
    arounds = [min([len(outlook.around(c)) - (c in own) for c in box if c != cell], default=9) for box in boxes]
    local = len(boxes) - len(chain.sweeps[-1].boxes)
    for shown, end in chain.sweeps[-1].ends.items():
        weight = chain.weight(end)
        if weight <= 0:
            continue
        p = weight / outlook.whole
        freed = out = newmines = 0
        first = second = 0.5
        used = 0.0
        half = 0
        tight = 9
        near_first = 0.5
        allodds = []
        zeros = set()
        for index, mined in enumerate(chain.mined(end)):
            used += mined
            if mined == 0:
                freed += living[index]
                out += outward[index]
                if living[index]:
                    zeros.add(index)
                    tight = min(tight, arounds[index])
            else:
                odds = mined / weight / sizes[index]
                if living[index]: allodds += [odds] * min(living[index], 3)
                if index >= local and living[index]: near_first = min(near_first, odds)
                if abs(odds - 0.5) < 1e-9 and not outward[index]: half += sizes[index]
                if odds > 0.999999:
                    newmines += sizes[index]
                elif odds < second and living[index]:
                    if odds < first:
                        first, second = odds, odds if living[index] > 1 else first
                    else:
                        second = odds
        if unseen:
            odds = (outlook.total.mines - used / weight) / unseen
            if odds < 1e-9:
                freed += unseen
            elif odds < first:
                first, second = odds, odds if unseen > 1 else first
            elif odds < second:
                second = odds
        common = zeros if common is None else common & zeros
        f["safety"] += p
        f["half"] += p * min(half, 8) / 2
        f["outwardn"] += p * min(out, 5)
        if freed:
            f["tight"] += p * (tight <= 3) * (freed < 3) * first
            f["loose"] += p * (tight >= 6) * (freed < 3) * first
            f["riskp1b"] += p * second * (freed == 1)
            f["riskp3"] += p * first * (freed == 2)
            f["local1"] += p * near_first * (freed == 1)
        else:
            f["local0"] += p * near_first
            allodds = sorted(allodds + [(outlook.total.mines - used / weight) / unseen if unseen else .5] * 3)
            f["risk3"] += p * min(allodds[2], .5)
            f["blind"] += p
        f["collide"] += p * p
        f["newmines"] += p * min(newmines, 3)
        f["nsafe"] += p * min(freed, 10)
        if shown == 0:
            f["zero"] += p
        if freed:
            f["p1"] += p
            f["p2"] += p * (freed > 1)
            f["p3"] += p * (freed > 2)
            f["p5"] += p * (freed > 4)
            f["riskp"] += p * first * (freed == 1)
            f["riskp2"] += p * first * (freed > 1)
            f["outward"] += p * (out > 0)
        else:
            f["risk1"] += p * first
            f["risk2"] += p * second
            f["stuck50"] += p * first * first
    s = f["safety"]
    around = outlook.around(cell)
    n = len(outlook.knowledge.neighbours[cell])
    f["unseen"] = s * (cell not in outlook.group_of)
    f["pulled"] = s * len([c for c in around if c not in outlook.group_of])
    f["around"] = s * len(around)
    f["edge"] = s * (n == 5)
    f["corner"] = s * (n == 3)
    f["dead"] = s * (cell in dead)
    f["member"] = member
    f["sq"] = s * s
    f["members"] = member * member
    f["linkedn"] = s * min(len(common), 3)
    f["blind"] = f["blind"] ** 2
    f["enclosed"] = s * (cell in outlook.group_of and not any(c in outer for box in outlook.sweeps[outlook.group_of[cell]].boxes for c in box))
    f["teller"] = teller
    f["linked"] = s * bool(common)
    return Prospect(cell, list(f.values()))


def _candidates(outlook, risk, unseen_risk):
    has_unseen = outlook.total.cells > len(risk)
    least = min([*risk.values(), unseen_risk] if has_unseen else risk.values())
    most = 1 - (1 - least) * WITHIN
    cells = sorted([c for c in risk if risk[c] <= most], key=lambda c: (risk[c], len(outlook.around(c)), c))[:MOST_FRONTIER]
    if has_unseen and unseen_risk <= most:
        ranked = []
        for cell in outlook.knowledge.cells(UNDECIDED):
            if cell not in risk:
                blank = 1.0
                for near in outlook.around(cell):
                    blank *= 1 - risk.get(near, unseen_risk)
                touching = [near for near in outlook.around(cell) if near in risk]
                ranked.append((len(outlook.around(cell)) - len(touching), -blank, cell))
        cells += [cell for *_, cell in sorted(ranked)[:MOST_UNSEEN]]
    return cells
