#!/usr/bin/env python3
"""Checks that each lab, run at its defaults on a GPU, shows the effect that its lesson promises."""

import sys
from dataclasses import dataclass
from functools import cache

from gpulab import Record, Run, Targets, print_table, run_on_gpu


@dataclass
class Effect:
    """Rows are named as in the table: a variant, and those parameters that tell its rows apart."""

    lab: str
    slow: str
    quick: str
    least_ratio: float


EFFECTS = [
    Effect("scheduling", "one-more", "one-wave", 1.3),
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
    Effect("registers", "capped max-registers=32", "capped max-registers=128", 2),
    Effect("registers", "indexed", "capped max-registers=128", 2),
]


@cache
def at_defaults(lab: str) -> Run:
    return run_on_gpu(lab)


def row_named(lab: str, name: str) -> Record:
    variant, *settings = name.split()
    pairs = (setting.split("=") for setting in settings)
    params = {key: int(value) if value.isdigit() else value for key, value in pairs}
    return at_defaults(lab).result(variant, **params)


def described(effect: Effect, name: str) -> str:
    row = row_named(effect.lab, name)
    spilled = sum(kernel["spill_bytes"] for kernel in row["kernels"])
    time = f"{row['time_us']['median']:.0f} us ±{row['time_us']['noise']:.1%}"
    return f"{name}: {time}" + (f", {spilled} B spilled" if spilled else "")


def main() -> None:
    chosen = [effect for effect in EFFECTS if effect.lab in sys.argv[1:] or len(sys.argv) == 1]
    targets, rows = Targets(), []
    for effect in chosen:
        names = (effect.slow, effect.quick)
        slow, quick = (row_named(effect.lab, name)["time_us"]["median"] for name in names)
        judged = targets.judge(f"{slow / quick:.2f}", slow / quick >= effect.least_ratio)
        cells = [described(effect, name) for name in names]
        rows.append([f"`{effect.lab}`", *cells, judged, str(effect.least_ratio)])
    print(f"{at_defaults(chosen[0].lab).machine()}.\n")
    print_table(["Lab", "Slow", "Quick", "Ratio", "Target"], rows)
    targets.exit()


if __name__ == "__main__":
    main()
