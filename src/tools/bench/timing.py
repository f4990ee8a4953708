"""What one command costs."""

from __future__ import annotations

import os
import shlex
import subprocess
import time
from dataclasses import dataclass

Command = list[str]


class BenchError(Exception):
    """A figure would mean nothing."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int  # of its largest process


def cost_of(command: Command) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise BenchError(f"exit status {child.returncode} from {shlex.join(command)[:300]}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024)


def fastest(rounds: int, *commands: Command) -> list[Cost]:
    """The commands take turns, so that a slow spell of the machine hits them all."""
    runs = [[cost_of(command) for command in commands] for _ in range(rounds)]
    return [min(costs, key=lambda cost: cost.seconds) for costs in zip(*runs)]
