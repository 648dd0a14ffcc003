"""Changes the rules, the engine and the event store one spot at a time, to see if a test notices.

It fails unless the changes that survive are those explained in surviving_mutants.toml.
Arguments go to mutmut instead: `results`, `show NAME`, or `run NAME`.
"""

import os
import subprocess
import sys
import tomllib

from environment import PYTHON, ROOT, hand_over, prepare

EXPLAINED = ROOT / "scripts" / "surviving_mutants.toml"


def not_killed() -> dict[str, str]:
    """What became of each. A mutant that only slows the tests may survive or time out."""
    command = [str(PYTHON), "-m", "mutmut"]
    subprocess.run([*command, "run"], check=True)
    results = subprocess.check_output([*command, "results"], encoding="utf-8")
    lines = (line.strip().partition(": ") for line in results.splitlines())
    return {name: outcome for name, _, outcome in lines if outcome}


def explained() -> set[str]:
    groups = tomllib.loads(EXPLAINED.read_text(encoding="utf-8"))["survivors"]
    return {name for group in groups for name in group["mutants"]}


prepare("test", "mutation")
os.chdir(ROOT)
if sys.argv[1:]:
    hand_over("-m", "mutmut", *sys.argv[1:])
outcomes, known = not_killed(), explained()
alive = {name for name, outcome in outcomes.items() if outcome != "timeout"}
faults = [f"{name}: no test notices it" for name in sorted(alive - known)]
faults += [f"{name}: it no longer survives" for name in sorted(known - outcomes.keys())]
if faults:
    sys.exit("\n".join([*faults, f"Add a test, or bring {EXPLAINED.name} up to date."]))
print(f"{len(alive)} survive, and each is explained in {EXPLAINED.name}.")
