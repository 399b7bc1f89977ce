"""Runs gpulab and reads its results, for the benchmarks in this folder."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
GPULAB = str(ROOT / "build" / "gpulab")
Record = dict[str, Any]


@contextmanager
def empty_cache() -> Iterator[None]:
    """So that a command's time includes its compiling."""
    with TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        yield
        del os.environ["XDG_CACHE_HOME"]


@dataclass
class Run:
    device: Record
    results: list[Record]
    seconds: float  # Of the whole command.

    def result(self, variant: str, **params: object) -> Record:
        (found,) = (
            result
            for result in self.results
            if result["variant"] == variant and params.items() <= result["params"].items()
        )
        return found

    def time(self, variant: str, **params: object) -> float:
        return float(self.result(variant, **params)["time_us"]["median"])

    def machine(self) -> str:
        device = self.device
        return f"{device['name']}, driver for CUDA {device['driver']}, toolkit {device['toolkit']}"


def gpulab(*words: str) -> Run:
    """Ends the benchmark unless everything that ran was correct."""
    command = [GPULAB, *words, "--json", "-"]
    start = time.monotonic()
    finished = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if finished.returncode != 0:
        sys.exit(f"gpulab {' '.join(words)} ended with exit code {finished.returncode}")
    document = json.loads(finished.stdout)
    return Run(document["device"], document["results"], time.monotonic() - start)


def run_on_gpu(arguments: str) -> Run:
    return gpulab("run", *arguments.split(), "--device", "cuda")


def run_in_shell(runs: Iterable[str]) -> Run:
    """Times many problems on the GPU, in one process. Ends the benchmark if one is wrong."""
    return shell_on_gpu(f"run {arguments} --no-counts" for arguments in runs)


def shell_on_gpu(commands: Iterable[str]) -> Run:
    lines = [f"{command} --device cuda" for command in commands]
    start = time.monotonic()
    with TemporaryDirectory() as folder:
        script = "\n".join([*lines, "save all.json\n"])
        shell = subprocess.run(
            [GPULAB, "shell"], input=script, text=True, cwd=folder, capture_output=True, check=False
        )
        if shell.returncode != 0:
            sys.exit(shell.stdout + shell.stderr)
        document = json.loads(Path(folder, "all.json").read_text())
    return Run(document["device"], document["results"], time.monotonic() - start)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """As Markdown, ready for the docs."""
    for cells in chain([headings, ["---"] * len(headings)], rows):
        print("| " + " | ".join(cells) + " |")
    print()


class Targets:
    """Counts the figures that fall short, so that the exit code can tell."""

    def __init__(self) -> None:
        self.missed = 0

    def judge(self, figure: str, met: bool) -> str:
        self.missed += not met
        return figure if met else f"{figure} **missed**"

    def exit(self) -> None:
        sys.exit(f"{self.missed} targets were missed" if self.missed else 0)


def written_labs() -> list[Record]:
    """The entries of labs.json, each with the keys of its folder's lab.json if it has one."""
    labs: list[Record] = json.loads((ROOT / "labs.json").read_text())["labs"]
    for lab in labs:
        if "folder" in lab:
            lab.update(json.loads((ROOT / lab["folder"] / "lab.json").read_text()))
    return labs
