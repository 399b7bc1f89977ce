"""Times that a real GPU gave, kept in bench/measured/ so that estimates can be judged with none."""

import json
import re
import shlex
import sys
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from gpulab import ROOT, Record, gpulab, run_on_gpu, shell_on_gpu

KERNEL_SETS = ["everyday", "held-out"]
# Rounding errors grow with the size, and only the small size is computed by the emulator.
SMALL_RUN = "tensor-cores --n 256"
FOLDER = ROOT / "bench" / "measured"
TIMED_MODEL = "h100"


@dataclass
class Recording:
    machine: str
    date: str
    labs: list[Record]  # Each row's lab, variant, params, time_us and metrics.
    small: list[Record]  # The same for SMALL_RUN.
    kernels: dict[str, dict[str, float]]  # Microseconds, by set and by name.


def cases_of(kernel_set: str) -> list[Record]:
    return list(json.loads((ROOT / "bench" / kernel_set / "cases.json").read_text()))


def launch(kernel_set: str, case: Record, *flags: str) -> Record:
    file = ROOT / "bench" / kernel_set / case["file"]
    return gpulab("launch", str(file), *shlex.split(case["launch"]), *flags).results[0]


def model_of(card: str) -> str:
    found = re.search(r"t4|a100|h[12]00|rtx\d{4}", card.lower().replace(" ", ""))
    return found[0] if found else re.sub(r"\W+", "-", card.lower())


def at_full_size(row: Record) -> Record:
    """What a recording keeps of a row: its size and its time on a GPU, measured or estimated."""
    full = row["full_size"]
    return {
        "lab": row["lab"],
        "variant": row["variant"],
        "params": (full or row)["params"],
        "time_us": round(full["time_us"] if full else row["time_us"]["median"], 2),
        "metrics": {metric["name"]: metric["value"] for metric in row["metrics"]},
    }


def times_of(kernel_set: str) -> dict[str, float]:
    cases, folder = cases_of(kernel_set), ROOT / "bench" / kernel_set
    run = shell_on_gpu(f"launch '{folder / case['file']}' {case['launch']}" for case in cases)
    return {
        case["name"]: round(row["time_us"]["median"], 2)
        for case, row in zip(cases, run.results, strict=True)
    }


def record() -> str:
    """Times every lab and both sets of kernels on this machine's GPU, and names its model."""
    run = run_on_gpu("all")
    kernels = {name: times_of(name) for name in KERNEL_SETS}
    labs = [at_full_size(row) for row in run.results if row["time_us"]]
    small = [at_full_size(row) for row in run_on_gpu(SMALL_RUN).results]
    recording = Recording(run.machine(), f"{datetime.now(UTC):%Y-%m-%d}", labs, small, kernels)
    model = model_of(run.device["name"])
    FOLDER.mkdir(exist_ok=True)
    # One row a line, so that a new recording makes a readable change.
    text = (
        json.dumps(asdict(recording))
        .replace('{"lab"', '\n{"lab"')
        .replace('"kernels"', '\n"kernels"')
    )
    (FOLDER / f"{model}.json").write_text(text.replace(" \n", "\n") + "\n")
    return model


def is_recorded(model: str) -> bool:
    return (FOLDER / f"{model}.json").exists()


def recorded(model: str) -> Recording:
    if not is_recorded(model):
        sys.exit(f"no {model} has been timed; on one, run bench/estimates.py --record")
    return Recording(**json.loads((FOLDER / f"{model}.json").read_text()))
