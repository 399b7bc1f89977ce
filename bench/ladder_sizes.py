"""Draws problems for a ladder: log-uniform, from a few thousand elements to the headline size."""

import math
import random
from dataclasses import dataclass

LABS = [
    *("vector-add", "reduction", "transpose", "histogram", "scan", "compaction"),
    *("matmul", "tensor-cores", "sort", "spmv"),
]
KINDS_OF_DATA = {
    "histogram": ["uniform", "skewed", "constant"],
    "sort": ["uniform", "sorted", "few-keys"],
    "spmv": ["banded", "uniform", "power-law"],
}


@dataclass
class Problem:
    lab: str
    flags: str
    size: int  # Elements, or the multiply-adds of a product.


class Drawing:
    """Problems take turns at being square, thin and so on, and at being odd or multiples of 8."""

    def __init__(self, seed: int, lab: str, turn: int) -> None:
        self.random, self.lab, self.turn = random.Random(f"{seed} {lab} {turn}"), lab, turn

    def between(self, least: float, most: float) -> int:
        value = round(math.exp(self.random.uniform(math.log(least), math.log(most))))
        return value // 8 * 8 if self.turn % 2 == 0 and value >= 8 else value

    def either_way(self, first: int, second: int) -> tuple[int, int]:
        return (first, second) if self.random.random() < 0.5 else (second, first)

    def matrix(self) -> tuple[int, int]:
        match self.turn % 3:
            case 0:
                return (side := self.between(64, 8192)), side
            case 1:
                return self.between(48, 8192), self.between(48, 8192)
            case _:
                return self.either_way(self.between(1, 32), self.between(2**12, 2**18))

    def product(self) -> tuple[int, int, int]:
        match self.turn % 5:
            case 0:
                return (side := self.between(64, 4096)), side, side
            case 1:
                return self.between(32, 4096), self.between(32, 4096), self.between(32, 4096)
            case 2:
                m, n = self.either_way(self.between(1, 32), self.between(256, 4096))
                return m, n, self.between(256, 4096)
            case 3:
                return self.between(8, 256), self.between(8, 256), self.between(2**12, 2**17)
            case _:
                return self.between(256, 4096), self.between(256, 4096), self.between(2, 64)

    def problem(self) -> Problem:
        if self.lab == "transpose":
            rows, cols = self.matrix()
            return Problem(self.lab, f"--rows {rows} --cols {cols} --pad on", rows * cols)
        if self.lab == "matmul":
            m, n, k = self.product()
            return Problem(self.lab, f"--m {m} --n {n} --k {k}", m * n * k)
        if self.lab == "tensor-cores":
            n = self.between(64, 4096)
            return Problem(self.lab, f"--n {n}", n**3)
        # A row of spmv has 16 non-zeros.
        per_n, most = {"spmv": (16, 2**26), "sort": (1, 2**26)}.get(self.lab, (1, 2**28))
        n = self.between(2**12 / per_n, most / per_n)
        kinds = KINDS_OF_DATA.get(self.lab)
        data = f" --data {kinds[self.turn % 3]}" if kinds else ""
        return Problem(self.lab, f"--n {n}{data}", n * per_n)


def draw(seed: int, lab: str, count: int) -> list[Problem]:
    return [Drawing(seed, lab, turn).problem() for turn in range(count)]
