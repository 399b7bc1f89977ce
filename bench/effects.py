#!/usr/bin/env python3
"""Checks that each lab, run at its defaults on a GPU, shows the effect that its lesson promises."""

import json
from dataclasses import dataclass
from pathlib import Path

from gpulab import Record, Run, Targets, print_table, run_on_gpu


@dataclass
class Effect:
    """Rows are named as in the table: a variant, and those parameters that tell its rows apart."""

    lab: str
    worse: str
    better: str
    least_ratio: float
    metric: str = ""  # What is compared, if not the time.


def promised_effects() -> list[Effect]:
    catalogue = json.loads((Path(__file__).parent.parent / "labs.json").read_text())
    labs = catalogue["labs"]
    return [Effect(lab["id"], **effect) for lab in labs for effect in lab.get("effects", [])]


def row_named(run: Run, lab: str, name: str) -> Record:
    variant, *settings = name.split()
    wanted = dict(setting.split("=") for setting in settings)
    (found,) = (
        row
        for row in run.results
        if (row["lab"], row["variant"]) == (lab, variant)
        and all(str(row["params"][key]).removesuffix(".0") == wanted[key] for key in wanted)
    )
    return found


def figure_of(row: Record, metric: str) -> tuple[float, str]:
    """The number, and how the table shows it."""
    if metric:
        (found,) = (each for each in row["metrics"] if each["name"] == metric)
        return found["value"], f"{metric} {found['value']:.3g}"
    time = row["time_us"]
    spilled = sum(kernel["spill_bytes"] for kernel in row["kernels"])
    text = f"{time['median']:.0f} us ±{time['noise']:.1%}"
    return time["median"], text + (f", {spilled} B spilled" if spilled else "")


def main() -> None:
    targets, rows = Targets(), []
    run = run_on_gpu("all")
    skipped = sum(row["status"] == "skipped" for row in run.results)
    took = targets.judge(f"{run.seconds:.0f} s", run.seconds < 180)
    print(f"{run.machine()}.")
    print(
        f"`gpulab run all` passed {len(run.results) - skipped} rows and skipped {skipped},", end=" "
    )
    print(f"in {took} (target 180 s).\n")

    for effect in promised_effects():
        (slow, slow_text), (quick, quick_text) = (
            figure_of(row_named(run, effect.lab, name), effect.metric)
            for name in (effect.worse, effect.better)
        )
        judged = targets.judge(f"{slow / quick:.2f}", slow / quick >= effect.least_ratio)
        cells = [f"{effect.worse}: {slow_text}", f"{effect.better}: {quick_text}"]
        rows.append([f"`{effect.lab}`", *cells, judged, str(effect.least_ratio)])
    print_table(["Lab", "Worse", "Better", "Ratio", "Target"], rows)
    targets.exit()


if __name__ == "__main__":
    main()
