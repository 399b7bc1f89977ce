#!/usr/bin/env python3
"""Times the emulator, with all its checks, beside Oclgrind, and as its work grows tenfold.

Needs no GPU, but needs oclgrind-kernel (Debian's oclgrind package).
"""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass

from gpulab import GPULAB, ROOT, Targets, empty_cache, print_table

FOLDER = ROOT / "bench" / "emulator-speed"

# Each lab at its default size on the emulator, and with ten times the work.
GROWTH = [
    ("vector-add", "--n 10485760"),
    ("particles", "--n 2621440"),
    ("transpose", "--rows 2048 --cols 5120"),
    ("reduction", "--n 10485760"),
    ("matmul", "--m 512 --n 640 --k 512"),
]


@dataclass
class Cost:
    seconds: float
    mebibytes: float


@empty_cache()
def cost_of(command: list[str]) -> Cost:
    """Of the whole command, with its compiling; memory is that of its largest process."""
    start = time.monotonic()
    process = subprocess.Popen(command, cwd=FOLDER, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return Cost(time.monotonic() - start, usage.ru_maxrss / 1024)


def median_cost_of(command: list[str]) -> Cost:
    return sorted((cost_of(command) for _ in range(5)), key=lambda cost: cost.seconds)[2]


def against_oclgrind(targets: Targets) -> None:
    theirs = median_cost_of(["oclgrind-kernel", "--data-races", "--uninitialized", "matmul.sim"])
    arguments = ["f32[2^18]=1", "f32[2^18]=2", "f32[2^18]=0", "i32=512"]
    launch = "launch matmul.cu --device emu --grid 32x32 --block 16x16 --arg"
    ours = median_cost_of([GPULAB, *launch.split(), *arguments])

    their_rate, our_rate = 128**3 / theirs.seconds, 512**3 / ours.seconds
    ratio = our_rate / their_rate
    judged = targets.judge(f"{ratio:.0f} (target 200)", ratio >= 200)
    print_table(
        ["Tiled matmul", "n", "Time", "Multiply-adds a second", "Ratio"],
        [
            ["Oclgrind", "128", f"{theirs.seconds:.1f} s", f"{their_rate / 1e6:.2f} million", "1"],
            ["gpulab", "512", f"{ours.seconds:.2f} s", f"{our_rate / 1e6:.0f} million", judged],
        ],
    )


def growth(targets: Targets) -> None:
    rows = []
    for lab, larger in GROWTH:
        command = [GPULAB, "run", lab, "--device", "emu"]
        small, large = cost_of(command), cost_of(command + larger.split())
        slower, bigger = large.seconds / small.seconds, large.mebibytes / small.mebibytes
        rows.append(
            [
                f"`{lab}`",
                targets.judge(f"{small.seconds:.1f} s", small.seconds < 5),
                f"{small.mebibytes:.0f} MiB",
                f"`{larger}`",
                targets.judge(f"{slower:.1f}", slower <= 10),
                targets.judge(f"{bigger:.1f}", bigger <= 10),
            ]
        )
    print_table(
        ["Lab", "Default run", "Memory", "Ten times the work", "Time grows", "Memory grows"], rows
    )


def default_runs(targets: Targets) -> None:
    listing = json.loads(subprocess.check_output([GPULAB, "list", "--json"]))
    seconds = {
        lab["id"]: cost_of([GPULAB, "run", lab["id"], "--device", "emu"]).seconds
        for lab in listing["labs"]
        if not lab["needs_gpu"]
    }
    slowest = max(seconds, key=seconds.__getitem__)
    took = targets.judge(f"{seconds[slowest]:.1f} s", seconds[slowest] < 5)
    print(f"Of {len(seconds)} default runs, `{slowest}` is the slowest: {took} (target 5 s).")


def main() -> None:
    if not shutil.which("oclgrind-kernel"):
        sys.exit("this needs oclgrind-kernel: sudo apt-get install oclgrind")
    targets = Targets()
    print(f"{len(os.sched_getaffinity(0))} cores.\n")
    against_oclgrind(targets)
    growth(targets)
    default_runs(targets)
    targets.exit()


if __name__ == "__main__":
    main()
