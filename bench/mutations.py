"""Small changes to a kernel's source, of the kinds that learners make by mistake."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

# They stand in for the atomics, and go on the first line so that no line moves.
PLAIN_ATOMICS = " ".join(
    f"template <class T, class V> __device__ T plain{name}(T* p, V v)"
    f" {{ const T old = *p; *p = {update}; return old; }}"
    for name, update in [
        ("Add", "old + v"),
        ("Min", "v < old ? v : old"),
        ("Max", "v > old ? v : old"),
        ("Exch", "v"),
        ("Inc", "old >= v ? 0 : old + 1"),
    ]
)
TYPE = r"(?:float|double|int|unsigned|size_t|bool|auto|T|Sum|float4|uint4)"
WHOLE_WARP = r"(?<=_sync\()(?:0xffffffff|whole_warp)"

# For each kind of change: a pattern, and what replaces one match of it.
RULES: dict[str, list[tuple[str, str | None]]] = {
    "barrier": [(r"__sync(?:threads|warp)\(\)", "(void)0"), (r"__threadfence\(\)", "(void)0")],
    "wait": [(r"\b(?:wait_for_copies|__pipeline_wait_prior)(?:<[^>]*>)?\([^()]*\);", ";")],
    "initialiser": [
        (rf"(?<!const )(?<!constexpr )\b({TYPE} \w+(?:\[[^\]]*\])*) = [^;,]+;", r"\1;"),
        (r"(?<=\] = )(?:0|0\.0f)(?=;)", None),
    ],
    "atomic": [(r"\batomic(?=(?:Add|Min|Max|Exch|Inc)\()", "plain")],
    "guard": [
        (r"\bif \((?=.*\) (?:return|continue|break))", "if (false && ("),
        (r"\bif \((?!.*\) (?:return|continue|break))", "if (true || ("),
    ],
    "bound": [
        (" < ", " <= "),
        (" <= ", " < "),
        (" > ", " >= "),
        (" >= ", " > "),
        (r"(?<=for \(int \w = )0;", "1;"),
    ],
    "mask": [(WHOLE_WARP, "0x7fffffff"), (WHOLE_WARP, "0xffff")],
}


@dataclass(frozen=True)
class Mutant:
    kind: str
    label: str  # The changed line, numbered if another mutant of the file reads the same.
    source: str


def closed(line: str, start: int) -> str:
    """Closes the bracket that a guard's rule has opened at `start`."""
    depth = 0
    for at in range(start, len(line)):
        depth += {"(": 1, ")": -1}.get(line[at], 0)
        if depth < 0:
            return line[:at] + ")" + line[at:]
    return line


def changed_lines(kind: str, code: str) -> Iterator[str]:
    for pattern, replacement in RULES[kind]:
        for match in re.finditer(pattern, code):
            if replacement is None:
                # The whole assignment goes, and its guard or loop stays.
                yield re.sub(r"[\w.]+(?:\[[^=;]*\])+ = 0(?:\.0f)?;", ";", code, count=1)
                continue
            head = code[: match.start()] + match.expand(replacement)
            line = head + code[match.end() :]
            yield closed(line, len(head)) if kind == "guard" else line


def mutants_of(source: str) -> Iterator[Mutant]:
    lines = source.split("\n")
    seen: Counter[str] = Counter()
    for number, line in enumerate(lines):
        code = line.split("//")[0].rstrip()
        if re.match(r"\s*(#|template|static_assert)", code):
            continue
        for kind in RULES:
            for changed in changed_lines(kind, code):
                text = "\n".join([*lines[:number], changed, *lines[number + 1 :]])
                if kind == "atomic":
                    text = PLAIN_ATOMICS + " " + text
                label = f"drop {code.strip()}" if kind in ("barrier", "wait") else changed.strip()
                seen[label] += 1
                yield Mutant(kind, f"{label} #{seen[label]}".removesuffix(" #1"), text)
