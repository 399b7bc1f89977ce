#!/usr/bin/env python3
"""Times what learners and teachers wait for: `exec`, `check`, `grade` and the shell.

Needs no GPU.
"""

import json
import os
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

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
def marking(students: int) -> tuple[float, float]:
    """From a Moodle download in which no two files are the same, and then again."""
    with TemporaryDirectory() as folder:
        download, marks = Path(folder, "class.zip"), Path(folder, "marks.json")
        with ZipFile(download, "w") as archive:
            for k, file in zip(range(students), cycle(CORPUS)):
                name = f"Student {k}_{k}_assignsubmission_file_/{file.name}"
                archive.writestr(name, f"{file.read_text()}// By student {k}.\n")
        words = ("grade", str(download), "--json", str(marks), "--feedback", f"{folder}/pages")
        first, again = (seconds_of(*words) for _ in range(2))
        if (
            sum(row["mark"] is not None for row in json.loads(marks.read_text())["results"])
            != students
        ):
            sys.exit("some submissions have no mark")
        return first, again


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
    first_grade, next_grade = marking(300)
    small_run = "run transpose --n 256"
    waits = [
        ("`exec examples/add.cu`, the first time", first_exec, 4),
        ("The same again", next_exec, 1),
        (f"`check`, the slowest of {len(checks)} right and wrong kernels", max(checks), 5),
        ("`grade`, 300 submissions drawn from them, each a different file", first_grade, 180),
        ("The same again, with none changed", next_grade, 18),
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
