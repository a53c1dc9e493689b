# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""EXPERIMENT"""
from array import array
import json, os

class Scorer:
    """Unit 0 is linear; the rest are rectified."""
    def __init__(self, bias, traits, afters, out):
        self.units = len(bias)
        self.bias, self.out = array("d", bias), array("d", out)
        self.traits, self.afters = array("d", traits), array("d", afters)
        self.shared, self.sums = array("d", bias), array("d", bias)

    def score(self, prospect):
        for unit in range(self.units):
            self.shared[unit] = self.bias[unit]
        at = 0
        for value in prospect.traits:
            for unit in range(self.units):
                self.shared[unit] += value * self.traits[at + unit]
            at += self.units
        score = 0.0
        for chance, after in zip(prospect.chances, prospect.afters):
            for unit in range(self.units):
                self.sums[unit] = self.shared[unit]
            at = 0
            for value in after:
                if value:
                    for unit in range(self.units):
                        self.sums[unit] += value * self.afters[at + unit]
                at += self.units
            worth = self.sums[0]
            for unit in range(1, self.units):
                if self.sums[unit] > 0:
                    worth += self.sums[unit] * self.out[unit]
            score += chance * worth
        return score

def old():
    t = [0.0] * 22; a = [0.0] * 25
    t[0], t[2], t[3], t[4], t[5], t[6], t[7], t[8] = -0.4692, .4058/.85, -.9683/.8, .2492/.85, -.0279, -.0115, -.016, .0088
    a[0], a[5], a[6], a[8], a[9] = -.0094, -.5606, -.3216, -.467, -.1825
    return Scorer([0.4692 + .0094], t, a, [1.0])

FITTED = Scorer(**json.load(open(os.environ["W"]))) if os.environ.get("W") else old()
