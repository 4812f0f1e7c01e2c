"""Nothing is `proved` unless the kernel accepts it again, on the three standard axioms."""

FORGE = """\
import Lean
open Lean
elab:max "add%" : term =>
  return .const (mkPrivateNameCore `Lean.Environment `Lean.Environment.lakeAdd) []
def absurdity : Expr := .const ``False []
def forge (name : Name) (value : Expr) : CoreM Unit :=
  modifyEnv fun env => add% env (.thmInfo { name, levelParams := [], type := absurdity, value })
"""
UNCHECKED = "set_option debug.skipKernelTC true in\ntheorem wrong : 1 = 2 := by decide +kernel\n"


def test_only_the_real_standard_axioms_are_trusted(project):
    ran = project(
        {
            "Demo.lean": """\
                theorem em' (p : Prop) : p ∨ ¬p := Classical.em p
                axiom Mine.propext : False
                private axiom Quot.sound' : False
                theorem a : False := Mine.propext
                theorem b : False := Quot.sound'
                theorem native : 10 * 10 = 100 := by native_decide
                theorem both : False ∧ False := ⟨a, sorry⟩
                """,
            "Demo/Bare.lean": "prelude\naxiom propext {p : Prop} : p\ndef c := @propext",
        }
    ).json("build")
    assert ran.code == 1
    assert ran.states["em'"] == "proved"
    assert {ran.states[name] for name in ("a", "b", "c", "native", "both")} == {"untrusted"}
    assert ran.kinds == ["axiom"] * 4


def test_unsafe_and_partial_code_raise_no_alarm(project):
    source = """\
        unsafe def cast' (n : Nat) : Int := unsafeCast n
        unsafe def loop (n : Nat) : Nat := loop (n + 1)
        unsafe inductive Odd | mk (f : Odd → Nat)
        @[implemented_by cast'] opaque safe (n : Nat) : Int
        partial def search (n : Nat) : Nat := if n % 7 = 0 then n else search (n + 1)
        inductive Tree | node (children : List Tree) deriving Repr, BEq
        mutual
        inductive Even' : Nat → Prop | zero : Even' 0 | succ {n} : Odd' n → Even' (n + 1)
        inductive Odd' : Nat → Prop | succ {n} : Even' n → Odd' (n + 1)
        end
        theorem text : "ab".length = 2 := by decide
        theorem quotient : Quot.lift (r := @Eq Nat) id (fun _ _ h => h) (Quot.mk _ 1) = 1 := rfl
        """
    ran = project({"Demo.lean": source}).json("gate")
    assert ran.json["findings"] == []
    assert set(ran.states.values()) == {"proved"}


def test_replay_rejects_an_unchecked_proof_on_every_run(project):
    demo = project({"Demo.lean": UNCHECKED + "theorem user : 2 = 1 := wrong.symm\ndef fine := 1\n"})
    for _ in range(2):
        ran = demo.json("build")
        assert (ran.code, ran.kinds) == (1, ["rejected"])
        assert ran.states == {"wrong": "untrusted", "user": "untrusted", "fine": "proved"}
        (demo.root / ".lake/harness/audit").unlink()
    assert demo.run("lock", "--accept-all").code == 1
    assert not (demo.root / "harness.lock").exists()


def test_a_proof_cannot_use_itself_or_unsafe_code(project):
    source = """\
run_meta forge `circle (.const `circle [])
run_meta forge `smuggled (.app (.const ``lcProof []) absurdity)
"""
    ran = project({"Demo.lean": FORGE + source}).json("build")
    assert (ran.states["circle"], ran.states["smuggled"]) == ("untrusted", "untrusted")


def test_a_constructor_that_the_kernel_did_not_derive_is_rejected(project):
    source = """\
run_meta modifyEnv fun env => add% env (.ctorInfo {
  name := `False.mk, levelParams := [], type := absurdity, induct := ``False,
  cidx := 0, numParams := 0, numFields := 0, isUnsafe := false })
run_meta forge `user (.const `False.mk [])
"""
    ran = project({"Demo.lean": FORGE + source}).json("build")
    assert (ran.kinds, ran.states["user"]) == (["rejected"], "untrusted")


def test_without_replay_nothing_is_proved(project):
    demo = project({"Demo.lean": "theorem fine : 1 = 1 := rfl\ntheorem gap : 1 = 2 := sorry\n"})
    assert demo.json("build").states["fine"] == "proved"
    assert demo.json("build", "--no-replay").states == {"fine": "unverified", "gap": "sorry"}


def test_a_run_without_replay_does_not_count_as_a_replay(project):
    demo = project({"Demo.lean": UNCHECKED})
    assert demo.json("build", "--no-replay").states == {"wrong": "unverified"}
    assert demo.json("build").states == {"wrong": "untrusted"}


def test_a_path_dependency_is_replayed(project):
    library = 'name = "base"\n[[lean_lib]]\nname = "Base"\n'
    project({"lakefile.toml": library, "Base.lean": UNCHECKED}, "base")
    lakefile = (
        'name = "demo"\n[[require]]\nname = "base"\npath = "../base"\n[[lean_lib]]\nname = "Demo"'
    )
    source = "import Base\ntheorem user : 1 = 2 := wrong\n"
    ran = project({"lakefile.toml": lakefile, "Demo.lean": source}).json("gate")
    assert (ran.kinds, ran.states) == (["rejected"], {"user": "untrusted"})


def test_a_theorem_declared_twice_is_judged_by_both_bodies(project):
    ran = project(
        {
            "Demo/A.lean": "theorem twin : 1 = 1 := rfl\n",
            "Demo/B.lean": "theorem twin : 1 = 1 := sorry\n",
            "Demo/OnlyA.lean": "import Demo.A\ntheorem one : 1 = 1 := twin\n",
            "Demo.lean": "import Demo.B\nimport Demo.A\ntheorem both : 1 = 1 := twin\n",
        }
    ).json("build")
    assert (ran.code, ran.kinds, ran.json["sorry_count"]) == (1, ["duplicate"], 1)
    assert (ran.states["one"], ran.states["both"]) == ("proved", "inherits-sorry")


def test_an_unsafe_axiom_is_never_proved(project):
    demo = project({"Demo.lean": "unsafe axiom wild : False\nunsafe def user : False := wild\n"})
    assert demo.json("gate").states == {"wild": "untrusted", "user": "untrusted"}
    assert demo.run("lock").code == 0
    assert demo.json("gate").states == {"wild": "assumed", "user": "assumed"}


def test_the_older_way_to_trust_the_compiler_is_a_use_of_it(project):
    source = """\
        def check : Bool := 2 + 2 == 4
        theorem old : check = true := Lean.ofReduceBool check true rfl
        theorem user : true = check := old.symm
        """
    ran = project({"Demo.lean": source}).json("build", "--no-replay")
    assert ran.states == {"check": "unverified", "old": "untrusted", "user": "untrusted"}
    assert [f["message"].split(",")[0] for f in ran.json["findings"]] == ["old trusts the compiler"]
