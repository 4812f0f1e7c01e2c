"""Terms in notation close to Lean's, for messages."""

import json
from collections.abc import Mapping
from itertools import accumulate

from harness.numeric.terms.syntax import App, Bind, Const, Lit, Term, Text, Unreadable, Var

_ATOM, _APPLICATION = 1000, 900
_INFIX = {
    "Iff": ("↔", 20), "Or": ("∨", 30), "And": ("∧", 35),
    "Eq": ("=", 50), "LE.le": ("≤", 50), "LT.lt": ("<", 50), "Dvd.dvd": ("∣", 50),
    "HAdd.hAdd": ("+", 65), "HSub.hSub": ("-", 65),
    "HMul.hMul": ("*", 70), "HDiv.hDiv": ("/", 70), "HMod.hMod": ("%", 70),
    "List.append": ("++", 65), "String.append": ("++", 65),
    "HSMul.hSMul": ("•", 73), "HPow.hPow": ("^", 75),
}  # fmt: skip
_AROUND = {"abs": "|{}|", "Norm.norm": "‖{}‖", "Int.floor": "⌊{}⌋", "Nat.floor": "⌊{}⌋₊"}
_PREFIX = {"Not": "¬", "Neg.neg": "-", "Real.sqrt": "√"}
_BINDERS = {"Exists": "∃", "iSup": "⨆", "iInf": "⨅", "Finset.sum": "∑", "Finset.prod": "∏"}
_INVISIBLE = {"OfNat.ofNat", "Nat.cast", "Int.cast", "WithLp.ofLp", "Subtype.val", "NNReal.toReal"}
_NAMES = {"Real": "ℝ", "Nat": "ℕ", "Int": "ℤ", "Rat": "ℚ", "Real.pi": "π", "#type": "Type"}
Names = Mapping[int, str]


def text(term: Term, names: Names, most: int = 100) -> str:
    """The term in at most `most` characters. `names` gives its free variables by level."""
    shown = _at(term, names, 0)
    return shown if len(shown) <= most else shown[: most - 1] + "…"


def _at(term: Term, names: Names, level: int) -> str:
    shown, precedence = _show(term, names)
    return shown if precedence >= level else f"({shown})"


def _applied(head: str, args: tuple[Term, ...], names: Names) -> tuple[str, int]:
    shown = " ".join([head, *(_at(arg, names, _ATOM) for arg in args)])
    return shown, _APPLICATION if args else _ATOM


def _bound(sign: str, term: Bind, names: Names) -> tuple[str, int]:
    arrow = " ↦" if sign == "fun" else ","
    return f"{sign} {term.name}{arrow} {_at(term.body, {**names, term.level: term.name}, 0)}", 0


def _show(term: Term, names: Names) -> tuple[str, int]:
    match term:
        case Var(level):
            return names.get(level, "_"), _ATOM
        case Lit(value):
            return str(value) if value.bit_length() < 200 else "…", _ATOM
        case Text(value):
            return json.dumps(value, ensure_ascii=False), _ATOM
        case App(function, args):
            return _applied(_at(function, names, _APPLICATION), args, names)
        case Bind("imp"):
            return f"{_at(term.type, names, 26)} → {_at(term.body, names, 0)}", 25
        case Bind():
            return _bound("fun" if term.tag == "l" else "∀", term, names)
        case Const():
            return _constant(term, names)
    return "?" if isinstance(term, Unreadable) else "_", _ATOM


def _constant(term: Const, names: Names) -> tuple[str, int]:
    name, args = term.name, term.args
    match term:
        case Const("Not", (Const("Eq", (_, a, b)),)):
            return f"{_at(a, names, 51)} ≠ {_at(b, names, 51)}", 50
        case Const("#construct", (Text(constructor), _, *fields)):
            return _applied(constructor.partition(" ")[0].lstrip("@"), tuple(fields), names)
        case Const("#cases", (value, *_)):
            return f"match {_at(value, names, 0)} with …", 0
        case Const("record.get", (Lit(place), row)):
            return f"{_at(row, names, _ATOM)}.{place + 1}", _ATOM
        case Const("List.nil"):
            return "[]", _ATOM
        case Const("List.cons", (_, head, tail)):
            first, rest = _at(head, names, 68), _at(tail, names, 67)
            if rest.startswith("[") and _is_enclosed(rest):
                return f"[{first}{', ' * (rest != '[]')}{rest[1:]}", _ATOM
            return f"{first} :: {rest}", 67
        case Const("Membership.mem", (*_, subset, x)):
            return f"{_at(x, names, 51)} ∈ {_at(subset, names, 51)}", 50
        case Const("OfScientific.ofScientific", (_, Lit(digits), Const("Bool.true"), Lit(places))):
            return (
                f"{digits}e-{places}" if places > 15 else f"{digits / 10**places:.{places}f}",
                _ATOM,
            )
        case Const(_, (*_, Bind() as body)) if name in _BINDERS:
            return _bound(_BINDERS[name], body, names)
        case Const(_, (*_, a, b)) if name in _INFIX:
            sign, level = _INFIX[name]
            return f"{_at(a, names, level)} {sign} {_at(b, names, level + 1)}", level
        case Const(_, (*_, a)) if name in _INVISIBLE:
            return _show(a, names)
        case Const(_, (*_, a)) if name in _AROUND:
            return _AROUND[name].format(_at(a, names, 0)), _ATOM
        case Const(_, (*_, a)) if name in _PREFIX:
            return _PREFIX[name] + _at(a, names, _APPLICATION), 75
    return _applied(_NAMES.get(name, name.rpartition(".")[2]), args[term.hidden :], names)


def bracketed(shown: str) -> str:
    """A printed term, in brackets unless it can stand as an argument without them."""
    is_one_word = " " not in shown and not shown.startswith("-") and "/" not in shown
    return shown if is_one_word or _is_enclosed(shown) else f"({shown})"


def _is_enclosed(shown: str) -> bool:
    """Whether the bracket that opens the text is the one that closes it."""
    depths = accumulate((sign in "([{⟨") - (sign in ")]}⟩") for sign in shown.lstrip("!#")[:-1])
    return '"' not in shown and "'" not in shown and all(depth > 0 for depth in depths)
