#!/usr/bin/env python3
"""Sets each ladder's top rung against the vendor's library, for docs/performance.md."""

from dataclasses import dataclass

from gpulab import Record, Targets, print_table, run_on_gpu


@dataclass
class Ladder:
    """Ratios are the baseline's median time over that of `tuned`."""

    problem: str
    n: int
    baseline: str
    must_reach: float
    goal: float

    def sizes(self) -> list[int]:
        """Its own, half, double, and an odd one that no tile divides."""
        return [self.n, self.n // 2, self.n * 2, self.n - self.n // 40 * 2 - 1]


LADDERS = [
    Ladder("vector-add", 2**28, "cub", 0.99, 1.02),
    Ladder("reduction", 2**28, "cub", 1.00, 1.02),
    Ladder("reduction", 2**20, "cub", 1.2, 1.5),
    Ladder("transpose", 8192, "cublas", 1.00, 1.05),
    Ladder("histogram --data uniform", 2**28, "cub", 1.6, 1.8),
    Ladder("histogram --data constant", 2**28, "cub", 1.0, 1.2),
    Ladder("scan", 2**28, "cub", 1.10, 1.20),
    Ladder("compaction", 2**28, "cub", 1.05, 1.25),
    Ladder("matmul", 4096, "cublas", 0.90, 1.02),
    Ladder("tensor-cores", 4096, "cublas", 0.95, 1.05),
]
LABS = list(dict.fromkeys(ladder.problem.split()[0] for ladder in LADDERS))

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


def top_rungs(targets: Targets) -> None:
    rows, other_rows = [], []
    for ladder in LADDERS:
        sizes, baseline = ladder.sizes(), ladder.baseline
        sweep = ",".join(map(str, sizes))
        run = run_on_gpu(f"{ladder.problem} --n {sweep} --variant tuned,{baseline}")
        key = "rows" if ladder.problem == "transpose" else "n"
        ours, theirs = (
            [run.result(variant, **{key: n}) for n in sizes] for variant in ("tuned", baseline)
        )
        times = [[row["time_us"]["median"] for row in pair] for pair in zip(ours, theirs)]
        ratio, *other_ratios = (theirs_us / ours_us for ours_us, theirs_us in times)

        name = f"`{ladder.problem} --n {ladder.n if ladder.n < 2**16 else power(ladder.n)}`"
        rows.append(
            [
                name,
                *(f"{us:.1f} us" for us in times[0]),
                rate_and_share(ours[0], run.device),
                targets.judge(f"{ratio:.3f}", ratio >= ladder.must_reach),
                f"{ladder.must_reach:.2f}",
                f"{ladder.goal:.2f}" + (", met" if ratio >= ladder.goal else ""),
            ]
        )
        other_rows.append([name, *(f"{each:.3f}" for each in other_ratios), str(sizes[-1])])
    print_table(
        ["Problem", "`tuned`", "Library", "Rate, of the limit", "Ratio", "Must reach", "Goal"], rows
    )
    print_table(["Ratio at other sizes", "Half", "Double", "Awkward", "Awkward n"], other_rows)


def power(n: int) -> str:
    return f"2^{n.bit_length() - 1}"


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
