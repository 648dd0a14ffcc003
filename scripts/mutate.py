"""Changes the rules, the engine and the event store one spot at a time, to see if a test notices.

It fails unless the changes that survive are exactly those explained in surviving_mutants.toml.
Arguments go to mutmut instead: `results`, `show NAME`, or `run NAME`.
"""

import os
import subprocess
import sys
import tomllib

from environment import PYTHON, ROOT, hand_over, prepare

EXPLAINED = ROOT / "scripts" / "surviving_mutants.toml"
NOTICED = ("killed", "timeout")


def unnoticed() -> set[str]:
    command = [str(PYTHON), "-m", "mutmut"]
    subprocess.run([*command, "run"], check=True)
    results = subprocess.check_output([*command, "results"], encoding="utf-8")
    outcomes = (line.strip().partition(": ") for line in results.splitlines())
    return {name for name, _, outcome in outcomes if outcome and outcome not in NOTICED}


def explained() -> set[str]:
    groups = tomllib.loads(EXPLAINED.read_text(encoding="utf-8"))["survivors"]
    return {name for group in groups for name in group["mutants"]}


prepare("test", "mutation")
os.chdir(ROOT)
if sys.argv[1:]:
    hand_over("-m", "mutmut", *sys.argv[1:])
alive, known = unnoticed(), explained()
for name in sorted(alive ^ known):
    print(f"{name}: {'no test notices it' if name in alive else 'it no longer survives'}")
if alive != known:
    sys.exit(f"Add a test for each that survives, or bring {EXPLAINED.name} up to date.")
print(f"{len(alive)} survive, and each is explained in {EXPLAINED.name}.")
