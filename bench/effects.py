#!/usr/bin/env python3
"""Checks that each lab, run at its defaults, shows the effect that its lesson promises.

Each ratio must reach the least that labs.json states. On the model of a card that has been timed,
it must instead be within a factor of 1.5 of the ratio in bench/measured/; where the CPU or the bus
takes part, above 1.
"""

import argparse
import json
import subprocess
from dataclasses import dataclass, field

from gpulab import GPULAB, ROOT, Record, Run, Targets, gpulab, print_table
from recording import TIMED_MODEL, Recording, at_full_size, is_recorded, model_of, recorded

LABS_OF_THE_HOST = {"cpu-vs-gpu", "transfers", "streams", "launch-overhead"}


@dataclass
class Effect:
    """Rows are named as in the table: a variant, and those parameters that tell its rows apart."""

    lab: str
    worse: str
    better: str
    least_ratio: float
    metric: str = ""  # What is compared, if not the time.
    weaker_on: list[str] = field(default_factory=list)  # The lesson says why.

    def figure(self, rows: list[Record], name: str) -> float:
        variant, *settings = name.split()
        wanted = dict(setting.split("=") for setting in settings)
        (row,) = (
            row
            for row in rows
            if (row["lab"], row["variant"]) == (self.lab, variant)
            and all(str(row["params"][key]).removesuffix(".0") == wanted[key] for key in wanted)
        )
        return float(row["metrics"][self.metric] if self.metric else row["time_us"])

    def ratio(self, rows: list[Record]) -> float:
        return self.figure(rows, self.worse) / self.figure(rows, self.better)

    def cells(self, rows: list[Record]) -> list[str]:
        shown = f"{self.metric} {{:.3g}}" if self.metric else "{:.0f} us"
        both = (
            f"{name}: {shown.format(self.figure(rows, name))}" for name in (self.worse, self.better)
        )
        return [f"`{self.lab}`", *both]


def promised_effects() -> list[Effect]:
    labs = json.loads((ROOT / "labs.json").read_text())["labs"]
    return [Effect(lab["id"], **effect) for lab in labs for effect in lab.get("effects", [])]


def judge_by_promise(run: Run, rows: list[Record], targets: Targets) -> None:
    took = targets.judge(f"{run.seconds:.0f} s", run.seconds < 180)
    print(f"{run.machine()}. `gpulab run all` took {took} (target 180 s).\n")
    table = []
    for effect in promised_effects():
        if model_of(run.device["name"]) in effect.weaker_on:
            continue
        ratio = effect.ratio(rows)
        judged = targets.judge(f"{ratio:.2f}", ratio >= effect.least_ratio)
        table.append([*effect.cells(rows), judged, str(effect.least_ratio)])
    print_table(["Lab", "Worse", "Better", "Ratio", "Target"], table)


def judge_by_recording(recording: Recording, rows: list[Record], targets: Targets) -> None:
    print(f"The emulator, against the {recording.machine}.\n")
    table = []
    for effect in promised_effects():
        ratio = effect.ratio(rows)
        real = effect.ratio(recording.small if effect.metric == "max_error" else recording.labs)
        is_met = ratio > 1 and (effect.lab in LABS_OF_THE_HOST or 1 / 1.5 <= ratio / real <= 1.5)
        table.append([*effect.cells(rows), targets.judge(f"{ratio:.2f}", is_met), f"{real:.2f}"])
    print_table(["Lab", "Worse", "Better", "Ratio", "On the GPU"], table)


def has_gpu() -> bool:
    devices = json.loads(subprocess.check_output([GPULAB, "devices", "--json"]))["devices"]
    return any(device["kind"] == "cuda" for device in devices)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", help="the card to emulate, even where there is a real one")
    model = parser.parse_args().gpu or (None if has_gpu() else TIMED_MODEL)
    run = gpulab("run", "all", *(["--gpu", model] if model else []))
    rows = [at_full_size(row) for row in run.results if row["time_us"] or row["full_size"]]
    targets = Targets()
    model = model_of(run.device["name"])
    if run.device["kind"] == "emulator" and is_recorded(model):
        judge_by_recording(recorded(model), rows, targets)
    else:
        judge_by_promise(run, rows, targets)
    targets.exit()


if __name__ == "__main__":
    main()
