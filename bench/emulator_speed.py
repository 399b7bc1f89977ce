#!/usr/bin/env python3
"""Times the emulator, with all its checks: beside Oclgrind, on more cores, and as its work grows.

It needs no GPU. The part "oclgrind" needs oclgrind-kernel, from Debian's oclgrind package.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass

from gpulab import GPULAB, ROOT, Targets, empty_cache, print_table

FOLDER = ROOT / "bench" / "emulator-speed"

# At these sizes, compiling is a small part of the time on 2 cores, and on 16.
LARGE, LARGEST = 2048, 3072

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
    nowhere = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=FOLDER, stdout=nowhere, stderr=nowhere)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return Cost(time.monotonic() - start, usage.ru_maxrss / 1024)


def median_cost_of(command: list[str]) -> Cost:
    return sorted((cost_of(command) for _ in range(3)), key=lambda cost: cost.seconds)[1]


def matmul(n: int) -> list[str]:
    geometry = f"--grid {n // 16}x{n // 16} --block 16x16"
    arguments = [f"f32[{n * n}]={value}" for value in (1, 2, 0)]
    launch = f"launch matmul.cu --device emu --timeout 600 {geometry} --arg"
    return [GPULAB, *launch.split(), *arguments, f"i32={n}"]


def oclgrind(targets: Targets) -> None:
    if not shutil.which("oclgrind-kernel"):
        sys.exit("this needs oclgrind-kernel: sudo apt-get install oclgrind")
    theirs = median_cost_of(["oclgrind-kernel", "--data-races", "--uninitialized", "matmul.sim"])
    their_rate = 128**3 / theirs.seconds
    rows = [["Oclgrind", "128", f"{theirs.seconds:.1f} s", f"{their_rate / 1e6:.2f} million", "1"]]
    for n in (512, LARGE):
        seconds = median_cost_of(matmul(n)).seconds
        rate = n**3 / seconds
        ratio = f"{rate / their_rate:.0f}"
        if n == LARGE:
            ratio = targets.judge(f"{ratio} (target 1500)", rate >= 1500 * their_rate)
        rows.append(["gpulab", str(n), f"{seconds:.1f} s", f"{rate / 1e6:.0f} million", ratio])
    print_table(["Tiled matmul", "n", "Time", "Multiply-adds a second", "Ratio"], rows)


def cores(targets: Targets) -> None:
    """Each core must bring half of what the first does."""
    allowed = sorted(os.sched_getaffinity(0))
    on_all = median_cost_of(matmul(LARGEST)).seconds
    on_one = cost_of(["taskset", "--cpu-list", str(allowed[0]), *matmul(LARGEST)]).seconds
    ratio = targets.judge(f"{on_one / on_all:.1f}", on_one / on_all >= len(allowed) / 2)
    print(
        f"At n = {LARGEST}, one core takes {on_one:.1f} s and {len(allowed)} take {on_all:.1f} s:"
    )
    print(f"{ratio} times as fast (target {len(allowed) / 2:g}).\n")


def growth(targets: Targets) -> None:
    rows = []
    for lab, larger in GROWTH:
        command = [GPULAB, "run", lab, "--device", "emu"]
        small, large = cost_of(command), cost_of(command + larger.split())
        slower, bigger = large.seconds / small.seconds, large.mebibytes / small.mebibytes
        rows.append(
            [
                f"`{lab}`",
                targets.judge(f"{small.seconds:.1f} s", small.seconds <= 6),
                f"{small.mebibytes:.0f} MiB",
                f"`{larger}`",
                targets.judge(f"{slower:.1f}", slower <= 10),
                targets.judge(f"{bigger:.1f}", bigger <= 10),
            ]
        )
    print_table(
        ["Lab", "Default run", "Memory", "Ten times the work", "Time grows", "Memory grows"], rows
    )


def defaults(targets: Targets) -> None:
    listing = json.loads(subprocess.check_output([GPULAB, "list", "--json"]))
    seconds = {
        lab["id"]: cost_of([GPULAB, "run", lab["id"], "--device", "emu"]).seconds
        for lab in listing["labs"]
    }
    slowest = max(seconds, key=seconds.__getitem__)
    took = targets.judge(f"{seconds[slowest]:.1f} s", seconds[slowest] <= 6)
    print(f"Of {len(seconds)} default runs, `{slowest}` is the slowest: {took} (target 6 s).")


def main() -> None:
    parts = {part.__name__: part for part in (oclgrind, cores, growth, defaults)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    targets = Targets()
    print(f"{len(os.sched_getaffinity(0))} cores.\n")
    for name in parser.parse_args().parts:
        parts[name](targets)
    targets.exit()


if __name__ == "__main__":
    main()
