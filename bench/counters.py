#!/usr/bin/env python3
"""Sets `--counters` beside Nsight Compute for each rung of the ladders, for docs/performance.md."""

import csv
import subprocess
import sys
from collections import defaultdict

from gpulab import GPULAB, Record, Targets, print_table, run_on_gpu, written_labs
from ladder_sizes import LABS

TIME = "gpu__time_duration.sum"
METRICS = {
    "achieved_occupancy": "sm__warps_active.avg.pct_of_peak_sustained_active",
    "dram_bytes": "dram__bytes.sum",
    "global_load_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "global_store_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
}

# ncu empties L2 between launches, and gpulab does not. So a chain of them needs large arrays.
SIZES = {"sort": "--n 2^28", "attention": "--n 4096"}


def problem_of(lab: str) -> str:
    return f"{lab} {SIZES.get(lab, '')} --once --no-counts"


def launches_by_ncu(lab: str, variants: set[str]) -> dict[str, list[Record]]:
    """Each variant's launches, in the order in which they were made."""
    ranges = [word for name in variants for word in ("--nvtx-include", f"{lab}.{name}/")]
    flags = "--clock-control none --csv --page raw --print-units base --nvtx".split()
    metrics = ",".join([TIME, *METRICS.values()])
    run = [GPULAB, "run", *problem_of(lab).split(), "--variant", ",".join(variants)]
    command = ["ncu", *flags, *ranges, "--metrics", metrics, *run]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    launches = defaultdict(list)
    for launch in csv.DictReader(line for line in lines if line.startswith('"')):
        for name in variants:
            if any(f"{lab}.{name}:" in cell for cell in launch.values()):
                launches[name].append(launch)
    return launches


def total(launches: list[Record], key: str) -> float:
    def figures(metric: str) -> list[float]:
        return [float(launch[metric].replace(",", "")) for launch in launches]

    values, times = figures(METRICS[key]), figures(TIME)
    if key != "achieved_occupancy":
        return sum(values)
    return sum(value * time for value, time in zip(values, times)) / sum(times) / 100


def compare(lab: str, targets: Targets) -> list[str]:
    (entry,) = (each for each in written_labs() if each["id"] == lab)
    rungs = ",".join(each["id"] for each in entry["variants"] if not each.get("baseline"))
    rows = run_on_gpu(f"{problem_of(lab)} --counters --variant {rungs}").results
    variants = [row["variant"] for row in rows]
    launches = launches_by_ncu(lab, set(variants))
    worst: dict[str, tuple[float, str]] = {}
    for index, row in enumerate(rows):
        name = row["variant"]
        each = len(launches[name]) // variants.count(name)
        own = launches[name][variants[:index].count(name) * each :][:each]
        for key in METRICS:
            ours, theirs = row["hardware_counters"][key], total(own, key)
            apart = abs(ours - theirs) / (max(ours, theirs) or 1)
            worst[key] = max(worst.get(key, (0, "")), (apart, name))
    cells = (
        targets.judge(f"{apart:.1%}" + (f" ({name})" if apart > 0.01 else ""), apart <= 0.05)
        for apart, name in worst.values()
    )
    return [f"`{lab}`", str(len(rows)), *cells]


def main() -> None:
    targets = Targets()
    run_on_gpu("reduction --once")  # So that neither of the next two has to compile.
    plain, counted = run_on_gpu("reduction"), run_on_gpu("reduction --counters")
    added = counted.seconds - plain.seconds
    took = targets.judge(f"{added:.1f} s", added < 10)
    print(f"{plain.machine()}.\n`--counters` adds {took} to `run reduction` (target 10 s).\n")
    headings = ["Lab", "Rows", "Occupancy", "DRAM bytes", "Load sectors", "Store sectors"]
    labs = sys.argv[1:] or [*LABS, "softmax", "attention"]
    print_table(headings, (compare(lab, targets) for lab in labs))
    targets.exit()


if __name__ == "__main__":
    main()
