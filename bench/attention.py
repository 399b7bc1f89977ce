#!/usr/bin/env python3
"""Sets attention's `tuned` against PyTorch's back ends, for docs/performance.md. Needs PyTorch."""

from statistics import median

import torch  # type: ignore[import-not-found]
from gpulab import Targets, print_table, run_in_shell
from torch.nn.attention import SDPBackend, sdpa_kernel  # type: ignore[import-not-found]

N, HEADS, DIM = 16384, 4, 128
LEAST_OF_FLASH, GOAL_OF_CUDNN = 1.3, 1.05


def microseconds(backend: SDPBackend, is_causal: bool) -> float:
    """As gpulab times a variant: on data of the same ranges, with a cold L2, by events."""
    q, k, v = (
        torch.empty(1, HEADS, N, DIM, device="cuda", dtype=torch.half).uniform_(-size, size)
        for size in (3, 3, 1)
    )
    q[..., 0] *= DIM**0.5
    k[..., 0] = 32 + k[..., 0] / DIM**0.5
    larger_than_l2 = torch.zeros(2**27, device="cuda", dtype=torch.uint8)
    times = []
    with sdpa_kernel(backend):
        for _ in range(40):
            start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            larger_than_l2.sum()
            start.record()
            torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=is_causal)
            stop.record()
            stop.synchronize()
            times.append(1e3 * start.elapsed_time(stop))
    return float(median(times[10:]))


def main() -> None:
    flags = ["", " --causal"]
    problem = f"attention --n {N} --heads {HEADS} --dim {DIM}"
    run = run_in_shell(f"{problem}{each} --variant tuned,cublas" for each in flags)
    print(f"{run.machine()}, PyTorch {torch.__version__}. `{problem}`.\n")
    targets, rows = Targets(), []
    for each, ours, cublas in zip(flags, run.results[::2], run.results[1::2], strict=True):
        time = ours["time_us"]["median"]
        of_flash = microseconds(SDPBackend.FLASH_ATTENTION, bool(each)) / time
        of_cudnn = microseconds(SDPBackend.CUDNN_ATTENTION, bool(each)) / time
        rows.append(
            [
                "Causal" if each else "Full",
                f"{time:.0f} us, {ours['gflops'] / 1e3:.0f} TFLOP/s",
                f"{cublas['time_us']['median'] / time:.2f}",
                targets.judge(f"{of_flash:.2f}", of_flash >= LEAST_OF_FLASH),
                f"{of_cudnn:.2f}",
            ]
        )
    peers = [f"Flash (must reach {LEAST_OF_FLASH})", f"cuDNN (goal {GOAL_OF_CUDNN})"]
    print_table(["", "`tuned`", "`cublas`", *peers], rows)
    targets.exit()


if __name__ == "__main__":
    main()
