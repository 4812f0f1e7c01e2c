"""Computable meanings, compared with Lean's own evaluation on random arguments."""

import re
from random import Random

import pytest
from exports import ask_lean

from harness.numeric.engine import Settings, check_statement, statements_of

DRAWS = 4
WIDTHS = (8, 16, 32, 64)
WORDS = [*(f"{sign}Int{width}" for sign in ("", "U") for width in WIDTHS), "BitVec 5", "BitVec 70"]
# In an expression, a capital letter in braces is a random value of one of these types.
ARGUMENTS = {
    "N": lambda rng: f"({rng.choice([0, 1, rng.randrange(9), rng.randrange(300)])} : Nat)",
    "S": lambda rng: f"({rng.randrange(7)} : Nat)",
    "Z": lambda rng: f"({rng.choice([0, rng.randint(-9, 9), rng.randint(-300, 300)])} : Int)",
    "Q": lambda rng: f"({rng.randint(-20, 20)} / {rng.randrange(7)} : Rat)",
    "B": lambda rng: rng.choice(["true", "false"]),
    "F": lambda rng: f"({rng.randrange(12)} : Fin 7)",
    "L": lambda rng: f"({[rng.randrange(3) for _ in range(rng.randrange(4))]} : List Nat)",
    "T": lambda rng: '"' + "".join(rng.choices("abé∀", k=rng.randrange(4))) + '"',
    "W": lambda rng: f"{rng.choice([0, -1, 127, 128, 2**15, 2**31, 2**63, rng.getrandbits(70)])}",
}
CORE = [
    *(f"{{{t}}} {op} {{{t}}}" for t in "NZQF" for op in "+-*/"),
    *(f"{{{t}}} % {{{t}}}" for t in "NZF"),
    *(f"decide ({{{t}}} {op} {{{t}}})" for t in "SZQFBLT" for op in "<≤="),
    *(f"{op} {{{t}}} {{{t}}}" for t in "NZ" for op in ("max", "min")),
    *(f"{{N}} {op} {{S}}" for op in ("^", "&&&", "|||", "^^^", "<<<", ">>>", "==")),
    *(f"Nat.{name} {{N}} {{S}}" for name in ("add", "sub", "mul", "div", "mod", "pow", "gcd")),
    "({Z} ^ {N} - 3 ^ {S} * {Z}) % {Z}", "({N} ^ {N} + 2 ^ {S}) % {N}",
    "Nat.log2 {N}", "Nat.pred {N}", "Nat.succ {N}", "Nat.ble {S} {S}", "{Z} ^ {S}",
    "{Q} ^ ({Z} % 5 - 2)", "{Q}⁻¹", "-{F}", "Int.natAbs {Z}", "Int.toNat {Z}", "Int.negSucc {N}",
    "Int.tdiv {Z} {Z}", "Int.fmod {Z} {Z}", "decide ({Z} ∣ {Z})", "{Q}.num", "{Q}.den", "{Q}.floor",
    "({Z} : Rat) + ({N} : Rat) + 1.25e-1", "{F}.succ.val", "{B} && !{B} || cond {B} {B} {B}",
    "{L} ++ {L}", "{L}.length", "{L}.set {S} {N}", "{L}.concat {N}", "List.range {S}",
    "{L}.map (· * {N})", "{L}.foldl (fun a b => 2 * a + b) {N}",
    "{L}.foldr (fun a b => 2 * a + 3 * b) {N}",
    "{L}[{S}]?", "{L}.toArray.getD {S} 9", "({L}.toArray ++ {L}.toArray).toList",
    "decide ({S} ∈ {L})",
    *(f"decide ({{L}} {op} {{L}})" for op in ("<+:", "<:+", "<:+:", "⊆")),
    "decide ({L}.Perm {L})", "decide ({L}.Sublist {L})", "decide {L}.Nodup",
    "{T} ++ {T}", "{T}.length", "{T}.utf8ByteSize", "{T}.toList.map Char.toNat", "{T}.push 'x'",
    "(Char.ofNat ({N} * 200)).toNat", "String.ofList {T}.toList.reverse",
    *(f"({{W}} : {t}) {op} {{W}}" for t in WORDS[::3] for op in ("+", "-", "*", "/", "%", "&&&")),
    *(f"decide (({{W}} : {t}) < {{W}} / 3)" for t in WORDS),
    *(f"~~~({{W}} : {t}) ^ {{S}}" for t in WORDS),
]  # fmt: skip
MATHLIB = [
    "Nat.factorial {S}", "Nat.choose {S} {S}", "Nat.sqrt {N}", "decide (Nat.Prime {N})",
    "decide (Even {Z})", "decide (Odd {N})", "⌊{Q}⌋", "⌈{Q}⌉", "⌊{Q}⌋₊", "⌈{Q}⌉₊",
    "|{Q}|", "{Z} • {Q}",
    "(· * 2 + 1)^[{S}] {Q}", "∑ i ∈ Finset.range {S}, i * {Q}", "∏ i ∈ Finset.Icc {S} {S}, (i + 1)",
    *(f"∑ i ∈ Finset.I{ends} {{S}} {{N}}, i" for ends in ("cc", "co", "oc", "oo")),
    *(f"∑ i ∈ Finset.I{ends} {{F}}, i.val" for ends in ("ci", "oi", "ic", "io")),
    *(f"∑ i ∈ ({{{{S}}, {{S}}}} : Finset ℕ) {op} Finset.range {{S}}, 2 ^ i" for op in "∪∩\\"),
    "((Finset.range {N}).filter (· % 3 = 1)).card", "((Finset.range {S}).erase {S}).sup id",
    "((Finset.range {N}).image (· % {S})).card", "(Finset.range {S} ×ˢ Finset.range {S}).card",
    "Fintype.card (Fin {S} × Bool)", "(Matrix.of ![![{Q}, {Q}], ![{Q}, {Q}]]).det",
    "(Matrix.of ![![{Z}, {Z}], ![{Z}, {Z}]] ^ {S}) 0 1", "![{Q}, {Q}] ⬝ᵥ ![{Q}, {Q}]",
    "Matrix.mulVec (Matrix.of ![![{Z}, {Z}], ![{Z}, {Z}]]) ![{Z}, {Z}] 1",
    "Matrix.vecMul ![{Z}, {Z}] (Matrix.of ![![{Z}, {Z}], ![{Z}, {Z}]]) 1",
    "Function.update (Pi.single {F} {N} : Fin 7 → ℕ) {F} {N} {F}",
    "Nat.digits {S} {S}", "Nat.digits ({S} + 2) {N}", "Nat.totient {N}", "Nat.minFac {N}",
    "Nat.primeFactorsList {N}", "padicValNat {S} {N}", "Nat.factorization {N} {S}",
    *(f"∑ d ∈ Nat.{name} {{N}}, d ^ 2" for name in ("divisors", "properDivisors", "primeFactors")),
    "(Matrix.of fun i j : Fin 4 => ((i.val * {S} + 2) ^ j.val % 7 : ℕ) + {Q}).det",
    "gcd {Z} {Z}", "lcm {Z} {Z}", "decide (IsSquare ({F}.val : ZMod 12))",
    "(({L} : Multiset ℕ) - ({L} : Multiset ℕ)).sum",
    "decide (({L} : Multiset ℕ) ≤ ({L} : Multiset ℕ))",
    "((Equiv.swap {F} {F} * Equiv.swap {F} 1) ^ {Z}) 1", "(({Z} : ZMod 11)⁻¹).val",
]  # fmt: skip
MODULES = ("Analysis.InnerProductSpace.PiL2", "Data.Nat.Digits.Defs", "NumberTheory.Divisors")
IMPORT = "".join(f"import Mathlib.{module}\n" for module in MODULES)


def instances(templates):
    rng = Random(0)
    drawn = (
        re.sub(r"\{([A-Z])\}", lambda letter: ARGUMENTS[letter[1]](rng), template)
        for template in templates
        for _ in range(DRAWS)
    )
    return list(dict.fromkeys(drawn))


def values_in_lean(header, expressions):
    """What Lean's interpreter makes of each. The exporter reports errors, so each value is one."""
    lines = [f"#eval (throw (.userError ((repr ({e})).pretty 999)) : IO Unit)" for e in expressions]
    errors = ask_lean(header + "\n".join(lines))["errors"]
    return [error["message"] for error in sorted(errors, key=lambda error: error["line"])]


@pytest.mark.parametrize(
    ("header", "templates"),
    [("", CORE), pytest.param(IMPORT, MATHLIB, marks=pytest.mark.needs_mathlib)],
    ids=["core", "Mathlib"],
)
def test_meanings_compute_what_lean_computes(header, templates, toolchain):
    expressions = instances(templates)
    pairs = list(zip(expressions, values_in_lean(header, expressions), strict=True))
    claims = [f"({expression}) = ({value})" for expression, value in pairs]
    reply = ask_lean(header + "\n".join(f"axiom claim{i} : {c}" for i, c in enumerate(claims)))
    assert reply["errors"] == []
    results = [
        check_statement(s, Settings(raise_internal_errors=True)) for s in statements_of(reply)
    ]
    checked = zip(claims, results, strict=True)
    assert [(claim, r.reason or r.sides) for claim, r in checked if r.verdict != "holds"] == []
