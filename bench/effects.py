#!/usr/bin/env python3
"""Checks that each lab, run at its defaults on a GPU, shows the effect that its lesson promises."""

from dataclasses import dataclass

from gpulab import Record, Run, Targets, print_table, run_on_gpu


@dataclass
class Effect:
    """Rows are named as in the table: a variant, and those parameters that tell its rows apart."""

    lab: str
    slow: str
    quick: str
    least_ratio: float
    metric: str = ""  # What is compared, if not the time.


EFFECTS = [
    Effect("scheduling", "one-more", "one-wave", 1.3),
    Effect("cpu-vs-gpu", "with-transfers work=light", "cpu work=light", 1.5),
    Effect("cpu-vs-gpu", "cpu work=heavy", "with-transfers work=heavy", 1.5),
    Effect("cpu-vs-gpu", "kernel work=serial", "cpu work=serial", 1.5),
    Effect("coalescing", "copy stride=32", "copy stride=1", 5),
    Effect("particles", "update layout=aos", "update layout=soa", 1.2),
    Effect("divergence", "by-lane", "by-warp", 1.7),
    Effect("barriers", "two-launches", "right", 1.2),
    Effect("bank-conflicts", "read stride=32 pad=off", "read stride=1 pad=off", 10),
    Effect("transpose", "tiled pad=off", "tiled pad=on", 1.2),
    Effect("map-reduce", "separate", "fused", 2),
    Effect("histogram", "global", "private", 10),
    Effect("scan", "hillis-steele", "tuned", 2),
    Effect("compaction", "atomic", "tuned", 2),
    Effect("convolution", "global", "constant", 1.1),
    Effect("convolution", "constant", "tiled", 1.1),
    Effect("occupancy", "copy warps=4 loads=1", "copy warps=32 loads=1", 2),
    Effect("occupancy", "copy warps=4 loads=1", "copy warps=4 loads=8", 2),
    Effect("occupancy", "copy warps=16 loads=1", "copy warps=8 loads=8", 1.1),
    Effect("registers", "capped max-registers=32", "capped max-registers=128", 2),
    Effect("registers", "indexed", "capped max-registers=128", 2),
    Effect("memory-latency", "l2", "shared", 3, "latency"),
    Effect("memory-latency", "dram", "l2", 1.5, "latency"),
    Effect("roofline", "kernel intensity=256", "kernel intensity=0.25", 5),
    Effect("precision", "fp64", "fp32", 1.5),
    Effect("precision", "fp32", "fp16", 1.5),
    Effect("precision", "atomic-sum", "tree-sum", 2, "distinct_sums"),
    Effect("tensor-cores", "wmma", "mma", 1.2),
    Effect("tensor-cores", "wmma-fp16", "wmma", 50, "max_error"),
    Effect("transfers", "pageable", "pinned", 1.5),
    Effect("transfers", "unified", "prefetched", 1.5),
    Effect("streams", "serial", "overlapped", 1.3),
    Effect("launch-overhead", "waiting", "queued", 1.5),
    Effect("launch-overhead", "queued", "graph", 1.5),
    Effect("dynamic-parallelism", "per-pixel", "subdivided", 1.2),
]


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

    for effect in EFFECTS:
        (slow, slow_text), (quick, quick_text) = (
            figure_of(row_named(run, effect.lab, name), effect.metric)
            for name in (effect.slow, effect.quick)
        )
        judged = targets.judge(f"{slow / quick:.2f}", slow / quick >= effect.least_ratio)
        cells = [f"{effect.slow}: {slow_text}", f"{effect.quick}: {quick_text}"]
        rows.append([f"`{effect.lab}`", *cells, judged, str(effect.least_ratio)])
    print_table(["Lab", "Worse", "Better", "Ratio", "Target"], rows)
    targets.exit()


if __name__ == "__main__":
    main()
