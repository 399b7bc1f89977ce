#!/usr/bin/env python3
"""Sets the emulator's estimates beside a real GPU's times, for docs/emulator.md.

Of the pairs of a lab's variants that differ by 1.5 times or more on the GPU, the estimate must
order nine in ten rightly. The card must be one that --gpu can model.
"""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import permutations

from gpulab import Record, Targets, gpulab, print_table, run_on_gpu

# The largest powers of two at which a whole lab emulates within a minute.
PROBLEMS = [
    "vector-add --n 2^27",
    "particles --n 2^25",
    "transpose --n 8192",
    "reduction --n 2^25",
    "matmul --n 512",
]


@dataclass
class Rung:
    name: str
    measured: float
    estimated: float
    limiter: str


def name_of(result: Record) -> str:
    choices = [str(value) for key, value in result["params"].items() if key in ("pad", "layout")]
    return " ".join([result["variant"], *choices])


def model_of(card: str) -> str:
    found = re.search(r"t4|a100|h[12]00|rtx\d{4}", card.lower().replace(" ", ""))
    return found[0] if found else sys.exit(f"the emulator has no model of the {card}")


def main() -> None:
    measured = [run_on_gpu(problem) for problem in PROBLEMS]
    model = model_of(measured[0].device["name"])
    with ThreadPoolExecutor() as pool:
        emulated = list(pool.map(lambda p: gpulab("run", *p.split(), "--gpu", model), PROBLEMS))

    rows, misses, pairs = [], [], 0
    for problem, on_gpu, on_emulator in zip(PROBLEMS, measured, emulated, strict=True):
        rungs = [
            Rung(name_of(real), real["time_us"]["median"], guess["time_us"], guess["limiter"])
            for real, result in zip(on_gpu.results, on_emulator.results, strict=True)
            if (guess := result["estimate"])
        ]
        for rung in rungs:
            times = [f"{rung.measured:.1f}", f"{rung.estimated:.1f}"]
            share = f"{rung.estimated / rung.measured:.2f}"
            rows.append([f"`{problem}`", rung.name, *times, share, rung.limiter])
        for slow, quick in permutations(rungs, 2):
            if slow.measured >= 1.5 * quick.measured:
                pairs += 1
                if slow.estimated <= quick.estimated:
                    misses.append(f"- `{problem}`: {slow.name} is slower than {quick.name}")

    print(f"{measured[0].machine()}, against `--gpu {model}`.\n")
    print("Emulating took", ", ".join(f"{run.seconds:.0f} s" for run in emulated) + ".\n")
    print_table(["Problem", "Variant", "Measured, us", "Estimated, us", "Ratio", "Limiter"], rows)
    targets, right = Targets(), pairs - len(misses)
    score = targets.judge(f"{right} of {pairs}", pairs >= 10 and right >= 0.9 * pairs)
    print(f"The estimate orders {score} pairs rightly.", *misses, sep="\n")
    targets.exit()


if __name__ == "__main__":
    main()
