#!/usr/bin/env python3
"""Draws docs/exec.svg: what `gpulab exec` prints for examples/reverse.cu, before and after its fix.

Needs no GPU.
"""

import re
import subprocess
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from gpulab import GPULAB, ROOT

COLUMNS, CHARACTER, LINE, MARGIN = 120, 7.3, 15, 14
COLOURS = {"1": "#ffffff", "2": "#8b949e", "31": "#ff7b72", "32": "#7ee787", "33": "#e3b341"}
PLAIN = "#c9d1d9"


def screen_of(source: str, *flags: str) -> list[str]:
    """The command's paragraphs, as a terminal shows them."""
    with TemporaryDirectory() as folder:
        Path(folder, "reverse.cu").write_text(source)
        line = f"stty cols {COLUMNS}; '{GPULAB}' exec reverse.cu --device emu {' '.join(flags)}"
        command = ["script", "--quiet", "--command", line, "/dev/null"]
        run = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    lines = [line.split("\r")[-1] for line in run.stdout.decode().split("\r\n")]
    return "\n".join(lines).replace("\x1b[K", "").split("\n\n")


def part_with(word: str, paragraphs: list[str]) -> str:
    return next(paragraph for paragraph in paragraphs if word in paragraph)


def drawn(line: str, row: int) -> str:
    parts = re.split("\x1b\\[([0-9]+)m", "\x1b[0m" + line)[1:]
    spans = "".join(
        f'<tspan fill="{COLOURS.get(code, PLAIN)}">{escape(text).replace(" ", "&#160;")}</tspan>'
        for code, text in zip(parts[::2], parts[1::2], strict=True)
    )
    return f'<text x="{MARGIN}" y="{MARGIN + LINE * (row + 1)}">{spans}</text>'


def main() -> None:
    source = (ROOT / "examples" / "reverse.cu").read_text()
    fixed = source.replace("  data[i] = tile", "  __syncthreads();\n  data[i] = tile")
    before, after = screen_of(source), screen_of(fixed, "--profile")
    gap = "\x1b[2m...\x1b[0m"
    lines = "\n".join(
        [
            "\x1b[1m$ gpulab exec reverse.cu\x1b[0m",
            before[0],
            gap,
            part_with("shared-race", before),
            "\n\x1b[1m$ gpulab exec reverse.cu --profile\x1b[2m    # after adding __syncthreads()",
            after[0],
            gap,
            part_with("marks an estimate", after) + "\n",
            part_with("launches", after) + "\n",
            part_with("wait for", after),
        ]
    ).split("\n")
    width, height = COLUMNS * CHARACTER + 2 * MARGIN, LINE * len(lines) + 2 * MARGIN + 6
    svg = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height}"',
        ' font-size="12" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
        '<rect width="100%" height="100%" rx="8" fill="#0d1117"/>',
        *(drawn(line, row) for row, line in enumerate(lines)),
        "</svg>\n",
    ]
    (ROOT / "docs" / "exec.svg").write_text("\n".join(svg))


if __name__ == "__main__":
    main()
