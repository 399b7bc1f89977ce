#!/usr/bin/env python3
"""Sets the emulator's estimates beside the times that a real GPU gave, for docs/estimate.md.

It needs no GPU, except to record those times anew.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import mean, median

from gpulab import Record, Targets, gpulab, print_table
from recording import (
    KERNEL_SETS,
    TIMED_MODEL,
    Recording,
    at_full_size,
    cases_of,
    launch,
    record,
    recorded,
)


@dataclass
class Case:
    group: str
    name: str
    measured: float
    estimated: float
    limiter: str

    @property
    def error(self) -> float:
        return abs(self.estimated / self.measured - 1)

    @property
    def is_far_off(self) -> bool:
        return not 0.5 <= self.estimated / self.measured <= 2


def lab_cases(recording: Recording, model: str) -> list[Case]:
    rows = [row for row in gpulab("run", "all", "--gpu", model).results if row["full_size"]]

    def case_of(row: Record) -> Case:
        full = at_full_size(row)
        (real,) = (
            each
            for each in recording.labs
            if all(each[key] == full[key] for key in ("lab", "variant", "params"))
        )
        siblings = [at_full_size(each)["params"] for each in rows if each["lab"] == row["lab"]]
        own = [
            f"{key}={value}"
            for key, value in full["params"].items()
            if any(other.get(key, value) != value for other in siblings)
        ]
        name, limiter = " ".join([row["variant"], *own]), row["full_size"]["limiter"]
        return Case(row["lab"], name, real["time_us"], full["time_us"], limiter)

    return [case_of(row) for row in rows]


def kernel_cases(recording: Recording, model: str, kernel_set: str) -> list[Case]:
    def case_of(case: Record) -> Case:
        result = launch(kernel_set, case, "--gpu", model)
        guess = result["estimate"] or result["full_size"]
        measured = recording.kernels[kernel_set][case["name"]]
        return Case(case["kind"], case["name"], measured, guess["time_us"], guess["limiter"])

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(case_of, cases_of(kernel_set)))


def print_cases(cases: list[Case]) -> None:
    print_table(
        ["Of", "Case", "Measured, us", "Estimated, us", "Ratio", "Limiter"],
        (
            [
                c.group,
                c.name,
                f"{c.measured:.1f}",
                f"{c.estimated:.1f}",
                f"{c.estimated / c.measured:.2f}",
                c.limiter,
            ]
            for c in cases
        ),
    )


def summary(name: str, cases: list[Case], most_error: float, targets: Targets) -> list[str]:
    error, far_off = mean(case.error for case in cases), sum(case.is_far_off for case in cases)
    return [
        name,
        str(len(cases)),
        targets.judge(f"{error:.1%} (target {most_error:.0%})", error <= most_error),
        f"{median(case.error for case in cases):.1%}",
        targets.judge(str(far_off), far_off <= len(cases) / 24),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["labs", *KERNEL_SETS], metavar="SET")
    parser.add_argument("--gpu", default=TIMED_MODEL, help="the card whose recorded times to use")
    parser.add_argument("--record", action="store_true", help="only time this machine's GPU")
    arguments = parser.parse_args()
    if arguments.record:
        print(f"Recorded the {record()}.")
        return

    recording, targets, rows = recorded(arguments.gpu), Targets(), []
    print(f"{recording.machine}, on {recording.date}, against `--gpu {arguments.gpu}`.\n")
    for name in arguments.sets:
        is_labs = name == "labs"
        cases = (
            lab_cases(recording, arguments.gpu)
            if is_labs
            else kernel_cases(recording, arguments.gpu, name)
        )
        print_cases(cases)
        rows.append(summary(name, cases, 0.15 if is_labs else 0.25, targets))
    print_table(["Set", "Cases", "Mean error", "Median error", "Off by over 2 times"], rows)
    targets.exit()


if __name__ == "__main__":
    main()
