"""Draws each ladder's ratios against size, as one SVG picture."""

import math
from collections.abc import Iterator

WIDTH, HEIGHT, LEFT, TOP = 200, 170, 34, 24  # Of a panel, and of its margins.
PLOT_WIDTH, PLOT_HEIGHT = WIDTH - LEFT - 14, HEIGHT - TOP - 36
COLUMNS = 5
Dots = list[tuple[int, float]]


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def panel(title: str, unit: str, dots: Dots) -> Iterator[str]:
    first = math.floor(min(math.log10(size) for size, _ in dots))
    last = math.floor(max(math.log10(size) for size, _ in dots)) + 1
    top = max(1, math.ceil(max(math.log2(ratio) for _, ratio in dots)))

    def x_of(size: float) -> float:
        return LEFT + PLOT_WIDTH * (math.log10(size) - first) / (last - first)

    def y_of(ratio: float) -> float:
        return TOP + PLOT_HEIGHT * (top - math.log2(ratio)) / (top + 1)

    yield text(LEFT, 15, f'<tspan font-weight="bold">{title}</tspan>', "start")
    for ratio in (2.0**power for power in range(-1, top + 1)):
        colour = "#444" if ratio == 1 else "#ddd"
        yield f'<path d="M{LEFT} {y_of(ratio):.0f}h{PLOT_WIDTH}" stroke="{colour}"/>'
        yield text(LEFT - 5, y_of(ratio) + 4, f"{ratio:g}", "end")
    for power in range(first, last + 1, 2):
        yield text(x_of(10**power), TOP + PLOT_HEIGHT + 14, f"1e{power}")
    yield text(LEFT + PLOT_WIDTH / 2, TOP + PLOT_HEIGHT + 27, unit)
    for size, ratio in dots:
        yield f'<circle cx="{x_of(size):.1f}" cy="{y_of(ratio):.1f}" r="2.5" fill="#0b6bcb"/>'


def chart(ladders: dict[str, Dots]) -> str:
    width, height = COLUMNS * WIDTH, math.ceil(len(ladders) / COLUMNS) * HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        ' font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for index, (lab, dots) in enumerate(ladders.items()):
        unit = "multiply-adds" if lab in ("matmul", "tensor-cores") else "elements"
        x, y = index % COLUMNS * WIDTH, index // COLUMNS * HEIGHT
        lines += [f'<g transform="translate({x} {y})">', *panel(lab, unit, dots), "</g>"]
    return "\n".join([*lines, "</svg>\n"])
