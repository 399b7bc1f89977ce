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
    n: int
    must_reach: float
    goal: float


HEADLINES = [
    Headline("vector-add", 2**28, 0.99, 1.02),
    Headline("reduction", 2**28, 1.00, 1.02),
    Headline("reduction", 2**20, 1.2, 1.5),
    Headline("transpose", 8192, 1.00, 1.05),
    Headline("histogram --data uniform", 2**28, 1.6, 1.8),
    Headline("histogram --data constant", 2**28, 1.0, 1.2),
    Headline("scan", 2**28, 1.10, 1.20),
    Headline("compaction", 2**28, 1.05, 1.25),
    Headline("matmul", 4096, 0.90, 1.02),
    Headline("tensor-cores", 4096, 0.95, 1.05),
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


def headlines(targets: Targets) -> None:
    names = [
        f"{each.problem} --n {each.n if each.n < 2**16 else power(each.n)}" for each in HEADLINES
    ]
    libraries = ["cublas" if each.n < 2**16 else "cub" for each in HEADLINES]
    run = run_in_shell(
        f"{name} --variant tuned,{library}" for name, library in zip(names, libraries)
    )
    print(f"{run.machine()}.\n")
    rows = []
    for each, name, ours, theirs in zip(HEADLINES, names, run.results[::2], run.results[1::2]):
        ratio = median(theirs) / median(ours)
        # On an H100, more would be beyond the peak of its memory.
        least = min(each.must_reach, 1.35) if "H100" in run.device["name"] else each.must_reach
        rows.append(
            [
                f"`{name}`",
                *(f"{median(row):.1f} us" for row in (ours, theirs)),
                rate_and_share(ours, run.device),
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
    points = {lab: measure(draw(options.seed, lab, options.count)) for lab in options.labs}
    rows = [summary(f"`{lab}`", own, 0.97, targets) for lab, own in points.items()]
    rows.append(summary("All", [point for own in points.values() for point in own], 1.10, targets))
    print()
    print_table(["Ladder", "Geometric mean", "Least", "Most", "Most behind another variant"], rows)
    if options.chart:
        dots = {lab: [(p.problem.size, p.ratio) for p in own] for lab, own in points.items()}
        options.chart.write_text(chart(dots))


def power(n: int) -> str:
    return f"2^{n.bit_length() - 1}"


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
    parser.add_argument("--labs", nargs="+", default=LABS, choices=LABS, metavar="LAB")
    parser.add_argument("--seed", type=int, default=1, help="draws the sizes")
    parser.add_argument("--count", type=int, default=20, help="sizes for each ladder")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    options, targets = parser.parse_args(), Targets()
    if options.only in (None, "headlines"):
        headlines(targets)
    if options.only in (None, "sizes"):
        fresh_sizes(options, targets)
    if options.only in (None, "steadiness"):
        steadiness(targets)
    targets.exit()


if __name__ == "__main__":
    main()
