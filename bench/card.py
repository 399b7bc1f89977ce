#!/usr/bin/env python3
"""Measures this machine's GPU, and prints its entry for src/hardware/timings.cpp."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from gpulab import ROOT

# In the order of the members of Timings.
PARTS = ["launches", "latencies", "arithmetic", "bandwidths", "bus"]


def build(part: str, folder: Path) -> Path:
    source = ROOT / "bench" / "card" / f"{part}.cu"
    flags = ["-std=c++17", "-O3", "-arch=native", f"-rdc={str(part == 'launches').lower()}"]
    subprocess.run(["nvcc", *flags, source, "-o", folder / part], check=True)
    return folder / part


def main() -> None:
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        for program in list(pool.map(lambda part: build(part, Path(folder)), PARTS)):
            subprocess.run([program], check=True)


if __name__ == "__main__":
    main()
