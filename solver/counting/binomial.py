"""Binomials for the largest boards, on which `math.comb` takes seconds that no time limit can cut short."""

from __future__ import annotations

from math import comb, prod


def binomial(n: int, k: int) -> int:
    """C(n, k), as a product of prime powers (Legendre's formula) where it is huge."""
    if min(k, n - k) < 2000:
        return comb(n, k)
    is_prime = bytearray([1]) * (n + 1)
    factors: list[int] = []
    for prime in range(2, n + 1):
        if is_prime[prime]:
            is_prime[prime * prime :: prime] = bytes(len(range(prime * prime, n + 1, prime)))
            exponent, power = 0, prime
            while power <= n:
                exponent += n // power - k // power - (n - k) // power
                power *= prime
            factors.append(prime**exponent)
    while len(factors) > 1:  # in pairs, so that few of the products are large
        factors = [prod(factors[index : index + 2]) for index in range(0, len(factors), 2)]
    return factors[0]
