#!/usr/bin/env python3
"""Checks that reading, comparing and reporting take time in step with the size of their files.

Needs no GPU.
"""

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from gpulab import GPULAB, ROOT, Record, Targets, print_table

SAMPLE: Record = json.loads((ROOT / "tests/data/released/emulator-results.json").read_text())
ROWS, GROWTH, MOST_TIME_GROWTH = 2_500, 8, 12
Maker = Callable[[int], object]


def sweep(change: Callable[[int], Record]) -> Maker:
    first = SAMPLE["results"][0]
    return lambda rows: SAMPLE | {"results": [first | change(k) for k in range(rows)]}


def params(**values: int) -> Record:
    return {"params": SAMPLE["results"][0]["params"] | values}


FILES: dict[str, Maker] = {
    "a sweep of sizes": sweep(lambda k: params(rows=1 + k)),
    "a sweep of three parameters": sweep(lambda k: params(a=k % 50, b=k // 50 % 10, c=k // 500)),
    "a variant in each row": sweep(lambda k: {"variant": f"student {k}"}),
    "empty objects": lambda rows: [{}] * (100 * rows),
    "one object with many keys": lambda rows: dict.fromkeys(map(str, range(50 * rows))),
}
COMMANDS = {"compare": "compare r.json r.json", "report": "report r.json -o r.html"}


def seconds_of(command: str, content: object) -> float:
    """The best of three. A file with no results is refused, but only once it has been read."""
    expected = 0 if isinstance(content, dict) and "results" in content else 2
    times = []
    with TemporaryDirectory() as folder:
        Path(folder, "r.json").write_text(json.dumps(content))
        for _ in range(3):
            start = time.monotonic()
            words = [GPULAB, *command.split()]
            finished = subprocess.run(words, cwd=folder, capture_output=True, check=False)
            times.append(time.monotonic() - start)
            if finished.returncode != expected:
                raise SystemExit(finished.stderr.decode())
    return min(times)


def main() -> None:
    targets, rows = Targets(), []
    for file, make in FILES.items():
        for name, command in COMMANDS.items():
            small, large = (seconds_of(command, make(size)) for size in (ROWS, GROWTH * ROWS))
            growth = targets.judge(f"{large / small:.1f}", large / small <= MOST_TIME_GROWTH)
            rows.append([file, f"`{name}`", f"{large:.2f} s", growth])
    print_table(["File", "Command", "Time", f"Times that of 1/{GROWTH} of the file"], rows)
    targets.exit()


if __name__ == "__main__":
    main()
