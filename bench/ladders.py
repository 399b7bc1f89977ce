#!/usr/bin/env python3
"""Sets each ladder's top rung against the vendor's library, for docs/performance.md."""

from gpulab import Targets, print_table, run_on_gpu

# A problem, its top rung, and the least ratio of the baseline's time to that rung's.
TOP_RUNGS = [
    ("vector-add --n 2^28", "tuned", "cub", 0.99),
    ("reduction --n 2^28", "tuned", "cub", 0.99),
    ("reduction --n 2^20", "tuned", "cub", 1.2),
    ("transpose --n 8192", "tuned", "cublas", 0.98),
    ("histogram --n 2^28 --data uniform", "tuned", "cub", 0.9),
    ("histogram --n 2^28 --data constant", "tuned", "cub", 0.9),
    ("scan --n 2^28", "tuned", "cub", 0.9),
    ("compaction --n 2^28", "tuned", "cub", 0.9),
    ("matmul --n 4096", "vectorised", "cublas", None),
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
    run = run_on_gpu("reduction --block 256")
    took = targets.judge(f"{run.seconds:.1f} s", run.seconds < 10)
    print(f"{run.machine()}.\n`gpulab run reduction --block 256` took {took} (target 10 s).\n")

    top_rungs(targets)
    agreement(targets)
    targets.exit()


if __name__ == "__main__":
    main()
