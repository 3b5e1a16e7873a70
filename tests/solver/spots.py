"""The reference spots, with the values that postflop-solver found for them."""

import json
from pathlib import Path

from sidepot.solver import spot_from_dict

FILE = Path(__file__).parents[1] / "data" / "spots.jsonl"
REFERENCE = {line["name"]: line for line in map(json.loads, FILE.read_text("utf-8").splitlines())}


def reference(name, **changes):
    return spot_from_dict(REFERENCE[name]["spot"] | changes)
