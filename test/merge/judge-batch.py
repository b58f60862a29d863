"""Reads cases as JSON lines and prints the faults of each. The argument is the folder that holds judge.py."""
import json
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
import judge


def read(path):
    with open(path, "rb") as file:
        return judge.decode(file.read())


for line in sys.stdin:
    case = json.loads(line)
    base, ours, theirs, merged = map(read, case["files"])
    if case["isClean"]:
        faults = judge.judge(base, ours, theirs, merged)
    else:
        faults = sorted(judge.structural_faults(merged) - judge.structural_faults(ours) - judge.structural_faults(theirs))
    for fault in faults:
        print(f"{case['name']}: {fault}")
