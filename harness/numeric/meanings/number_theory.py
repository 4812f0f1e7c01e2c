"""Primes, factors, divisors and digits of natural numbers."""

import math
from collections import Counter

from flint import fmpz

from harness.numeric.arithmetic.grades import Truth, truth
from harness.numeric.certainty.obstacles import Limit
from harness.numeric.core.evaluation import Evaluation, Function
from harness.numeric.core.meaning import Meanings
from harness.numeric.core.subsets import MAX_MEMBERS, of_distinct
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.lists import require_length

MEANINGS = Meanings()
MAX_PRIME_BITS = 256
MAX_FACTORED_BITS = 80
"""Of what is left of a number without its small factors."""
_SMALL_PRIMES = [p for p in range(1000) if fmpz(p).is_prime()]


@MEANINGS.of("Nat.Prime")
def is_prime(n: int) -> Truth:
    if n.bit_length() > MAX_PRIME_BITS and all(n % p for p in _SMALL_PRIMES):
        raise Limit(f"the limit of {MAX_PRIME_BITS} bits on a test of primality")
    return truth(fmpz(n).is_prime())


@MEANINGS.of("padicValNat")
def valuation(run: Evaluation, p: int, n: int) -> int:
    times = 0
    while p > 1 and n and n % p == 0:
        run.spend()
        n, times = n // p, times + 1
    return times


def _factors(run: Evaluation, n: int) -> dict[int, int]:
    """The exponent of each prime factor, in order. 0 has none."""
    found = {}
    for p in _SMALL_PRIMES if n.bit_length() > MAX_FACTORED_BITS else ():
        if times := valuation(run, p, n):
            found[p], n = times, n // p**times
    if n.bit_length() > MAX_FACTORED_BITS:
        raise Limit(f"the limit of {MAX_FACTORED_BITS} bits on a number that is factored")
    run.spend(1 + (n.bit_length() // 12) ** 3)
    return found | dict(sorted((int(p), int(times)) for p, times in fmpz(n or 1).factor()))


def divisors_of(run: Evaluation, n: int) -> list[int]:
    """In order. 0 has none."""
    factors, found = _factors(run, n), [1] * (n > 0)
    if math.prod(times + 1 for times in factors.values()) > MAX_MEMBERS:
        raise Limit(f"the limit of {MAX_MEMBERS} on the size of a finite set")
    for p, times in factors.items():
        found = [d * p**k for d in found for k in range(times + 1)]
    run.spend(len(found) // 4)
    return sorted(found)


MEANINGS.update(
    {
        "Nat.divisors": lambda run, n: of_distinct(NAT, divisors_of(run, n)),
        "Nat.properDivisors": lambda run, n: of_distinct(NAT, divisors_of(run, n)[:-1]),
        "Nat.primeFactors": lambda run, n: of_distinct(NAT, list(_factors(run, n))),
        "Nat.primeFactorsList": lambda run, n: tuple(Counter(_factors(run, n)).elements()),
        "Nat.minFac": lambda run, n: 2 if n % 2 == 0 else min(_factors(run, n), default=1),
    }
)


@MEANINGS.of("Nat.factorization")
def factorization(n: int) -> Function[int, int]:
    return lambda run, p: valuation(run, p, n) if is_prime(p) > 0 else 0


@MEANINGS.of("Nat.totient")
def totient(run: Evaluation, n: int) -> int:
    return n and math.prod(p ** (times - 1) * (p - 1) for p, times in _factors(run, n).items())


@MEANINGS.of("Nat.digits")
def digits(run: Evaluation, base: int, n: int) -> tuple[int, ...]:
    """Lowest first. Base 0 has the number as its one digit, and base 1 has so many ones."""
    if base == 0:
        return (n,) if n else ()
    require_length(run, n if base == 1 else n.bit_length() // base.bit_length())
    if base == 1:
        return (1,) * n
    found = []
    while n:
        n, digit = divmod(n, base)
        found.append(digit)
    run.spend(len(found) // 4)
    return tuple(found)


@MEANINGS.of("#power_modulo")
def power_modulo(run: Evaluation, base: int, exponent: int, modulus: int) -> int:
    """A number that is congruent to the power."""
    run.spend(exponent.bit_length() * modulus.bit_length() ** 2 >> 18)
    return pow(base, exponent, abs(modulus)) if modulus else INT.npow(run, base, exponent)
