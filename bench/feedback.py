#!/usr/bin/env python3
"""Times what learners and teachers wait for: `exec`, `check`, `grade` and the shell.

Needs no GPU.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from gpulab import GPULAB, ROOT, Targets, empty_cache, print_table

CORPUS = sorted((ROOT / "tests" / "data" / "exercises").glob("*/*.cu"))


def seconds_of(*words: str, typed: str = "") -> float:
    """A wrong kernel ends with code 1, and is timed like any other."""
    command = [GPULAB, *words, "--device", "emu"]
    start = time.monotonic()
    finished = subprocess.run(command, input=typed, text=True, capture_output=True, check=False)
    if finished.returncode not in (0, 1):
        sys.exit(finished.stderr)
    return time.monotonic() - start


@empty_cache()
def checking(file: Path) -> float:
    return seconds_of("check", str(file))


@empty_cache()
def marking(students: int) -> float:
    with TemporaryDirectory() as folder:
        for student, file in zip(range(students), cycle(CORPUS)):
            shutil.copy(file, f"{folder}/{student}.cu")
        marks = Path(folder, "marks.json")
        seconds = seconds_of("grade", folder, "--json", str(marks))
        if len(json.loads(marks.read_text())["results"]) != students:
            sys.exit("some submissions have no row")
        return seconds


def repeating(line: str, times: int = 10) -> float:
    once, often = (seconds_of("shell", typed=f"{line}\n" * n) for n in (1, 1 + times))
    return (often - once) / times


@empty_cache()
def executing() -> tuple[float, float]:
    """From the command to the summary, with nothing cached and then again."""
    first, again = (seconds_of("exec", str(ROOT / "examples" / "add.cu")) for _ in range(2))
    return first, again


def main() -> None:
    first_exec, next_exec = executing()
    checks = [checking(file) for file in CORPUS]
    small_run = "run transpose --n 256"
    waits = [
        ("`exec examples/add.cu`, the first time", first_exec, 4),
        ("The same again", next_exec, 1),
        (f"`check`, the slowest of {len(checks)} right and wrong kernels", max(checks), 5),
        ("`grade`, 100 submissions drawn from them", marking(100), 300),
        (f"`{small_run}` again, in the shell", repeating(small_run), 0.5),
    ]

    targets = Targets()
    print(f"{len(os.sched_getaffinity(0))} cores.\n")
    print_table(
        ["Wait", "Time", "Target"],
        [
            [wait, targets.judge(f"{seconds:.2f} s", seconds < limit), f"{limit} s"]
            for wait, seconds, limit in waits
        ],
    )
    targets.exit()


if __name__ == "__main__":
    main()
