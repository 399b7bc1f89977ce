#!/usr/bin/env python3
"""Makes one small change at a time to every solution and emulable kernel, and checks each.

A mutant that passes must be listed in mutants-equivalent.txt, with the reason that it does no harm.
Needs no GPU.
"""

import argparse
import json
import os
import random
import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from gpulab import GPULAB, ROOT, Record, Targets, print_table, written_labs
from mutations import Mutant, mutants_of

KERNELS = ROOT / "src" / "kernels"
EQUIVALENT = ROOT / "bench" / "mutants-equivalent.txt"


@dataclass(frozen=True)
class Trial:
    file: Path
    mutant: Mutant
    runs: tuple[str, ...] = ()  # For a lab's kernel, the words after `gpulab run`.

    def name(self) -> str:
        file = str(self.file.relative_to(ROOT)).removeprefix("src/kernels/")
        return f"{file}: {self.mutant.label}"


@dataclass
class Verdict:
    outcome: str  # "caught", "warned", "survived" or "invalid".
    cause: str = ""


def with_headers(file: Path) -> set[Path]:
    headers = re.findall(r'#include "(.*)"', file.read_text())
    return {file}.union(*(with_headers((file.parent / name).resolve()) for name in headers))


def runs_by_kernel_file() -> dict[Path, list[str]]:
    runs: dict[Path, list[str]] = {}
    for lab in written_labs():
        for variant in lab.get("variants", []):
            is_emulable = variant.get("emulable", True)
            if not is_emulable or variant.get("baseline") or "demonstrates" in variant:
                continue
            source = KERNELS / variant.get("source", f"{lab['id']}/{variant['id']}.cu")
            for sizes in [*lab["awkward_sizes"], ""]:
                settings = dict(setting.split("=") for setting in sizes.split())
                if variant["id"] not in settings.pop("variant", variant["id"]).split(","):
                    continue
                flags = " ".join(f"--{name}={value}" for name, value in settings.items())
                for file in with_headers(source):
                    run = f"{lab['id']} --variant {variant['id']} {flags}"
                    cards = ["h100", "t4"] if "__CUDA_ARCH__" in file.read_text() else ["h100"]
                    runs.setdefault(file, []).extend(f"{run} --gpu {card}" for card in cards)
    return runs


def all_trials() -> list[Trial]:
    runs = runs_by_kernel_file()
    solutions = [*ROOT.glob("exercises/*/solution.cu"), *KERNELS.glob("*/solution.cu")]
    of_kernels = [file for file in solutions if "int main(" not in file.read_text()]
    files = [*sorted(of_kernels), *sorted(runs)]
    return [
        Trial(file, mutant, tuple(runs.get(file, ())))
        for file in files
        for mutant in mutants_of(file.read_text())
    ]


def rows_of(folder: str, words: str) -> list[Record]:
    command = [GPULAB, *words.split(), "--device", "emu", "--timeout", "20", "--json", "-"]
    output = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
    return json.loads(output)["results"] if output else []


def verdict_on(trial: Trial) -> Verdict:
    with TemporaryDirectory() as folder:
        Path(folder, "mutant.cu").write_text(trial.mutant.source)
        commands = ["check mutant.cu"]
        if trial.runs:
            labs = sorted({run.split()[0] for run in trial.runs})
            kernels = {str(trial.file.relative_to(KERNELS)): "mutant.cu"}
            Path(folder, "course.json").write_text(json.dumps({"labs": labs, "kernels": kernels}))
            commands = [
                f"run {run} --labs course.json" + " --other-orders" * ("tuned" in run)
                for run in trial.runs
            ]
        outcome = "invalid"
        for command in commands:
            for row in rows_of(folder, command):
                if row["fail_cause"] == "does-not-compile":
                    return Verdict("invalid")
                if row["status"] == "fail":
                    return Verdict("caught", (row["diagnosis"] or {}).get("cause", ""))
                if row["status"] == "pass" and outcome != "warned":
                    outcome = "warned" if row["findings"] else "survived"
        return Verdict(outcome)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, help="try only so many, drawn by the seed")
    parser.add_argument("--only", default="", help="a pattern for the mutants' names")
    parser.add_argument("--verbose", action="store_true", help="print each verdict")
    options = parser.parse_args()

    trials = [trial for trial in all_trials() if re.search(options.only, trial.name())]
    random.Random(options.seed).shuffle(trials)
    trials = trials[: options.count]
    equivalent = {
        line.strip() for line in EQUIVALENT.read_text().splitlines() if line.startswith(" ")
    }
    tally: Counter[tuple[str, str]] = Counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        controls = {
            each.file: Trial(each.file, Mutant("none", "", each.file.read_text()), each.runs)
            for each in trials
        }
        for file, verdict in zip(controls, pool.map(verdict_on, controls.values()), strict=True):
            if verdict.outcome != "survived":
                raise SystemExit(f"{file} does not pass cleanly even unchanged")
        for trial, verdict in zip(trials, pool.map(verdict_on, trials), strict=True):
            is_excused = verdict.outcome == "survived" and trial.name() in equivalent
            outcome = "equivalent" if is_excused else verdict.outcome
            tally[trial.mutant.kind, outcome] += 1
            if options.verbose or outcome == "survived":
                print(outcome, trial.mutant.kind, verdict.cause or "-", trial.name(), flush=True)

    targets = Targets()
    outcomes = ["caught", "warned", "equivalent", "survived", "invalid"]
    print_table(
        ["Change", *(outcome.capitalize() for outcome in outcomes)],
        [
            [kind]
            + [
                targets.judge(str(tally[kind, each]), each != "survived" or not tally[kind, each])
                for each in outcomes
            ]
            for kind in sorted({kind for kind, _ in tally})
        ],
    )
    targets.exit()


if __name__ == "__main__":
    main()
