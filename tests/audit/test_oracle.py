"""Random projects, edited step by step, against an oracle that knows what was planted."""

import random
import shutil
from dataclasses import dataclass, field

import pytest

MODULES = ["Demo.A", "Demo.B", "Demo.«C.1»", "Demo.D"]
FILES = ["Demo/A.lean", "Demo/B.lean", "Demo/C.1.lean", "Demo/D.lean"]
PLANTS = ["proof", "proof", "proof", "sorry", "axiom", "unchecked", "native", "example"]
PROOFS = {
    "sorry": "sorry",
    "unchecked": "by decide +kernel",
    "native": "by native_decide",
    "proof": "rfl",
    "example": "rfl",
}


@dataclass
class Planted:
    """A declaration. It lies in a module no earlier than those that it uses."""

    name: str
    module: int
    plant: str
    uses: list["Planted"] = field(default_factory=list)

    def source(self):
        if self.plant == "axiom":
            return f"axiom {self.name} : 1 = 1\n"
        if self.plant == "unchecked":
            head = f"set_option debug.skipKernelTC true in\ntheorem {self.name} : 1 = 2"
        else:
            head = f"theorem {self.name} : 1 = 1"
        uses = "".join(f"  let _u := {used.name}\n" for used in self.uses)
        example = "example : 2 = 3 := sorry\n" * (self.plant == "example")
        return f"{head} :=\n{uses}  {PROOFS[self.plant]}\n{example}"

    def plants_below(self):
        uses = [] if self.plant == "axiom" else self.uses
        return {self.plant}.union(*(used.plants_below() for used in uses))

    def state(self):
        below = self.plants_below()
        if below & {"axiom", "unchecked", "native"}:
            return "untrusted"
        if self.plant == "sorry":
            return "sorry"
        return "inherits-sorry" if "sorry" in below else "proved"


def add(planted, chance, name):
    module = chance.randrange(len(MODULES))
    earlier = [other for other in planted if other.module <= module]
    uses = chance.sample(earlier, min(len(earlier), chance.randrange(3)))
    planted.append(Planted(name, module, chance.choice(PLANTS), uses))


def edit(planted, chance, name):
    chosen = chance.choice(planted)
    users = [other for other in planted if any(used is chosen for used in other.uses)]
    match chance.choice(["replant", "replant", "move", "remove", "add"]):
        case "replant":
            chosen.plant = chance.choice(PLANTS)
        case "move":
            first = max((used.module for used in chosen.uses), default=0)
            last = min((user.module for user in users), default=len(MODULES) - 1)
            chosen.module = chance.randint(first, last)
        case "remove":
            planted.remove(chosen)
            for user in users:
                user.uses.remove(chosen)
        case "add":
            add(planted, chance, name)


def write(demo, planted):
    """A module with no declarations has no file, so its compiled form is left behind."""
    for number, file in enumerate(FILES):
        own = [one for one in planted if one.module == number]
        imported = sorted({used.module for one in own for used in one.uses} - {number})
        header = "".join(f"import {MODULES[other]}\n" for other in imported)
        (demo.root / file).unlink(missing_ok=True)
        if own:
            demo.write({file: header + "".join(one.source() for one in own)})


@pytest.mark.parametrize("seed", range(2))
def test_a_warm_run_agrees_with_the_oracle_and_with_a_clean_clone(project, seed):
    chance, planted, demo = random.Random(seed), [], project({})
    for number in range(14):
        add(planted, chance, f"first{number}")
    for step in range(4):
        write(demo, planted)
        warm = demo.json("build")
        assert warm.states == {one.name: one.state() for one in planted}
        assert warm.json["sorry_count"] == sum(one.plant in ("sorry", "example") for one in planted)
        if step % 2:
            clone = project({}, f"clone{step}")
            shutil.copytree(demo.root / "Demo", clone.root / "Demo")
            assert clone.json("build").json == warm.json
        for number in range(3):
            edit(planted, chance, f"later{step}_{number}")
