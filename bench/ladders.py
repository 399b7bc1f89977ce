#!/usr/bin/env python3
"""Prints the GPU figures of docs/performance.md, and fails if any misses its target."""

import time

from gpulab import Targets, print_table, run_on_gpu

# A problem, its top rung, and the least ratio of the baseline's time to that rung's.
TOP_RUNGS = [
    ("vector-add --n 2^28", "tuned", "cub", 0.99),
    ("reduction --n 2^28", "tuned", "cub", 0.99),
    ("reduction --n 2^20", "tuned", "cub", 1.2),
    ("transpose --n 8192", "tuned", "cublas", 0.98),
    ("matmul --n 4096", "vectorised", "cublas", None),
]

# A run, the parameter whose effect it shows, its slow and quick values, and the least speed-up.
EFFECTS = [
    ("transpose --variant tiled", "pad", "off", "on", 1.2),
    ("particles --variant update", "layout", "aos", "soa", 1.2),
]

REPEATED = [
    "vector-add --variant tuned",
    "particles --variant update --layout soa",
    "transpose --variant tuned",
    "reduction --variant sequential",
    "reduction --variant tuned",
    "matmul --variant vectorised",
]


def top_rungs(targets: Targets) -> None:
    rows = []
    for problem, rung, baseline, least in TOP_RUNGS:
        run = run_on_gpu(f"{problem} --variant {rung},{baseline}")
        ours = run.result(rung)
        figure, unit, peak = (
            (ours["gflops"], "GFLOP/s", run.device["peak_gflops"])
            if ours["gflops"]
            else (ours["bandwidth_gbs"], "GB/s", run.device["peak_bandwidth_gbs"])
        )
        ratio = run.time(baseline) / run.time(rung)
        rows.append(
            [
                f"`{problem}`",
                f"{rung} {run.time(rung):.1f} us",
                f"{baseline} {run.time(baseline):.1f} us",
                f"{figure:.0f} {unit}, {figure / peak:.0%}",
                targets.judge(f"{ratio:.3f}", ratio >= (least or 0)),
                str(least or "none"),
            ]
        )
    print_table(["Problem", "Top rung", "Baseline", "Rate, of peak", "Ratio", "Target"], rows)


def effects(targets: Targets) -> None:
    rows = []
    for arguments, name, slow, quick, least in EFFECTS:
        run = run_on_gpu(f"{arguments} --{name} {slow},{quick}")
        before, after = (result["time_us"]["median"] for result in run.results)
        rows.append(
            [
                f"`{arguments}`",
                f"`--{name} {slow}` {before:.1f} us",
                f"`--{name} {quick}` {after:.1f} us",
                targets.judge(f"{before / after:.2f}", before / after >= least),
                str(least),
            ]
        )
    print_table(["Run", "Slow", "Quick", "Speed-up", "Target"], rows)


def agreement(targets: Targets) -> None:
    rows = []
    for arguments in REPEATED:
        first, second = (run_on_gpu(arguments).results[0]["time_us"]["median"] for _ in range(2))
        apart = abs(first - second) / min(first, second)
        judged = targets.judge(f"{apart:.2%}", apart <= 0.02)
        rows.append([f"`{arguments}`", f"{first:.1f} us", f"{second:.1f} us", judged, "2%"])
    print_table(["Run twice", "First", "Second", "Apart", "Target"], rows)


def main() -> None:
    targets = Targets()
    start = time.monotonic()
    run = run_on_gpu("reduction --block 256")
    seconds = time.monotonic() - start
    took = targets.judge(f"{seconds:.1f} s", seconds < 10)
    print(f"{run.machine()}.\n`gpulab run reduction --block 256` took {took} (target 10 s).\n")

    top_rungs(targets)
    effects(targets)
    agreement(targets)
    targets.exit()


if __name__ == "__main__":
    main()
