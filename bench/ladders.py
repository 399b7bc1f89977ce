#!/usr/bin/env python3
"""Sets each ladder's top rung against the vendor's library, for docs/performance.md."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from subprocess import run as run_process

from gpulab import GPULAB, Record, Targets, print_table, run_in_shell, run_on_gpu
from ladder_chart import chart
from ladder_sizes import LABS, Problem, draw


@dataclass
class Headline:
    """Ratios are the baseline's median time over that of `tuned`."""

    problem: str
    baseline: str
    must_reach: float
    goal: float
    kinds: str = ""  # Of data. The ratio is then the geometric mean over them.

    def runs(self) -> list[str]:
        run = f"{self.problem} --variant tuned,{self.baseline}"
        return [f"{run} --data {kind}" for kind in self.kinds.split()] or [run]


HEADLINES = [
    Headline("vector-add --n 2^28", "cub", 0.99, 1.02),
    Headline("reduction --n 2^28", "cub", 1.00, 1.02),
    Headline("reduction --n 2^20", "cub", 1.2, 1.5),
    Headline("transpose --n 8192", "cublas", 1.00, 1.05),
    Headline("histogram --data uniform --n 2^28", "cub", 1.6, 1.8),
    Headline("histogram --data constant --n 2^28", "cub", 1.0, 1.2),
    Headline("scan --n 2^28", "cub", 1.10, 1.20),
    Headline("compaction --n 2^28", "cub", 1.05, 1.25),
    Headline("matmul --n 4096", "cublas", 0.90, 1.02),
    Headline("tensor-cores --n 4096", "cublas", 0.95, 1.05),
    Headline("sort --n 2^26", "cub", 1.00, 1.15),
    Headline("spmv --n 2^22", "cusparse", 1.05, 1.5, "banded uniform power-law"),
    *(
        Headline(f"softmax --rows {2**28 // cols} --cols {cols}", "copy", 0.88, 0.97)
        for cols in (1024, 8192, 32768, 50257, 131072)
    ),
]

HOPPER_TENSOR_FLOPS_PER_SM_CYCLE = 4096  # FP16 in, FP32 out.

REPEATED = [
    "vector-add --variant tuned",
    "particles --variant update --layout soa",
    "transpose --variant tuned",
    "reduction --variant sequential",
    "reduction --variant tuned",
    "matmul --variant vectorised",
]


def rate_and_share(row: Record, device: Record) -> str:
    if not row["gflops"]:
        rate = row["bandwidth_gbs"]
        return f"{rate:.0f} GB/s, {rate / device['peak_bandwidth_gbs']:.0%}"
    peak = device["peak_gflops"]
    if row["lab"] == "tensor-cores":
        peak = HOPPER_TENSOR_FLOPS_PER_SM_CYCLE * device["sm_count"] * device["clock_ghz"]
    return f"{row['gflops'] / 1e3:.1f} TFLOP/s, {row['gflops'] / peak:.0%}"


def median(row: Record) -> float:
    return float(row["time_us"]["median"])


def headlines(labs: list[str], targets: Targets) -> None:
    chosen = [each for each in HEADLINES if each.problem.split()[0] in labs]
    run = run_in_shell(arguments for each in chosen for arguments in each.runs())
    print(f"{run.machine()}.\n")
    results, rows = iter(run.results), []
    for each in chosen:
        pairs = [(next(results), next(results)) for _ in each.runs()]
        ratio = geometric_mean(median(theirs) / median(ours) for ours, theirs in pairs)
        # On an H100, more would be beyond the peak of its memory.
        least = min(each.must_reach, 1.35) if "H100" in run.device["name"] else each.must_reach
        rows.append(
            [
                ", ".join([f"`{each.problem}`", *each.kinds.split()]),
                *(", ".join(f"{median(row):.1f}" for row in side) + " us" for side in zip(*pairs)),
                "; ".join(rate_and_share(ours, run.device) for ours, _ in pairs),
                targets.judge(f"{ratio:.3f}", ratio >= least),
                f"{least:.2f}",
                f"{each.goal:.2f}" + (", met" if ratio >= each.goal else ""),
            ]
        )
    print_table(
        ["Problem", "`tuned`", "Library", "Rate, of the limit", "Ratio", "Must reach", "Goal"], rows
    )


@dataclass
class Point:
    problem: Problem
    ratio: float  # The library's time over that of `tuned`.
    lag: float  # The time of `tuned` over that of the fastest rung.


def compile_ahead(problem: Problem) -> None:
    command = [GPULAB, "asm", problem.lab, "--variant", "tuned", *problem.flags.split()]
    run_process(command, capture_output=True, check=False)


def measure(problems: list[Problem]) -> list[Point]:
    with ThreadPoolExecutor() as pool:
        pool.map(compile_ahead, problems)
    rows = iter(run_in_shell(f"{each.lab} {each.flags}" for each in problems).results)
    points = []
    for problem in problems:
        times = {}
        while not (row := next(rows))["baseline"]:  # The library's row is the last.
            times[row["variant"]] = median(row) if row["time_us"] else float("inf")
        tuned, fastest = times["tuned"], min(times, key=times.__getitem__)
        points.append(Point(problem, median(row) / tuned, tuned / times[fastest]))
        print(
            f"{problem.lab} {problem.flags}: {tuned:.2f} us, the library {median(row):.2f},",
            f"{fastest} {times[fastest]:.2f}",
        )
    return points


def summary(name: str, points: list[Point], least_mean: float, targets: Targets) -> list[str]:
    ratios, lag = [point.ratio for point in points], max(point.lag for point in points)
    return [
        name,
        targets.judge(f"{geometric_mean(ratios):.2f}", geometric_mean(ratios) >= least_mean),
        targets.judge(f"{min(ratios):.2f}", min(ratios) >= 0.8),
        f"{max(ratios):.2f}",
        targets.judge(f"{lag - 1:.1%}", lag <= 1.05),
    ]


def fresh_sizes(options: argparse.Namespace, targets: Targets) -> None:
    labs = [lab for lab in options.labs if lab in LABS]
    points = {lab: measure(draw(options.seed, lab, options.count)) for lab in labs}
    rows = [summary(f"`{lab}`", own, 0.97, targets) for lab, own in points.items()]
    rows.append(summary("All", [point for own in points.values() for point in own], 1.10, targets))
    print()
    print_table(["Ladder", "Geometric mean", "Least", "Most", "Most behind another variant"], rows)
    if options.chart:
        dots = {lab: [(p.problem.size, p.ratio) for p in own] for lab, own in points.items()}
        options.chart.write_text(chart(dots))


def steadiness(targets: Targets) -> None:
    run = run_on_gpu("reduction --block 256")
    took = targets.judge(f"{run.seconds:.1f} s", run.seconds < 10)
    print(f"`gpulab run reduction --block 256` took {took} (target 10 s).\n")
    rows = []
    both = (run_in_shell(REPEATED).results for _ in range(2))
    for arguments, *pair in zip(REPEATED, *both):
        first, second = map(median, pair)
        apart = abs(first - second) / min(first, second)
        judged = targets.judge(f"{apart:.2%}", apart <= 0.02)
        rows.append([f"`{arguments}`", f"{first:.1f} us", f"{second:.1f} us", judged, "2%"])
    print_table(["Run twice", "First", "Second", "Apart", "Target"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["headlines", "sizes", "steadiness"])
    labs = [*LABS, "softmax"]
    parser.add_argument("--labs", nargs="+", default=labs, choices=labs, metavar="LAB")
    parser.add_argument("--seed", type=int, default=1, help="draws the sizes")
    parser.add_argument("--count", type=int, default=20, help="sizes for each ladder")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    options, targets = parser.parse_args(), Targets()
    if options.only in (None, "headlines"):
        headlines(options.labs, targets)
    if options.only in (None, "sizes"):
        fresh_sizes(options, targets)
    if options.only in (None, "steadiness"):
        steadiness(targets)
    targets.exit()


if __name__ == "__main__":
    main()
