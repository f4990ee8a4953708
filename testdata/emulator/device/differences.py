"""Says how each NAME.device in a folder differs from NAME.emulated.

Lines are compared in order. For the programs of scalar_programs.py it gives the greatest distance
of each op in units in the last place, where all NaNs count as one value.
"""

from __future__ import annotations

import math
import sys
from collections import defaultdict
from itertools import zip_longest
from pathlib import Path

INFINITIES = {"f16": 0x7C00, "bf16": 0x7F80, "f32": 0xFF << 23, "f64": 0x7FF << 52}


def rank(line: str, kind: str) -> int | None:
    """The place of the line's number among all of its type, where -0 is below 0. None for a NaN."""
    bits, sign = int(line.split()[-1], 16), 1 << INFINITIES[kind].bit_length()
    if bits % sign > INFINITIES[kind]:
        return None
    return bits if bits < sign else sign - bits - 1


def distance(emulated: str, device: str, kind: str) -> float:
    if emulated.split(":")[0] != device.split(":")[0]:
        return math.inf
    left, right = rank(emulated, kind), rank(device, kind)
    if left is None or right is None:
        return 0 if left == right else math.inf
    return abs(left - right)


def distances(pairs: list[tuple[str, str]], kind: str) -> str:
    greatest: dict[str, float] = defaultdict(int)
    for emulated, device in pairs:
        op = emulated.split(".")[0]
        greatest[op] = max(greatest[op], distance(emulated, device, kind))
    apart = ", ".join(f"{op} {units}" for op, units in greatest.items() if units)
    return f"{sum(not units for units in greatest.values())} of {len(greatest)} ops agree; {apart}"


def main(folder: Path) -> None:
    for path in sorted(folder.glob("*.emulated")):
        emulated, device = (file.read_text().splitlines() for file in (path, path.with_suffix(".device")))
        pairs = list(zip_longest(emulated, device, fillvalue=""))
        if path.stem.startswith("scalar-"):
            print(f"{path.stem}: {distances(pairs, path.stem.removeprefix('scalar-'))}")
        else:
            print(f"{path.stem}: {sum(left != right for left, right in pairs)} of {len(pairs)} lines differ")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
