#!/usr/bin/python3
"""Prints the registers that ptxas gives each headline kernel on sm_90.

Fails if one of ours uses scratch memory, or over a quarter more registers than cuRAND's on the same
engine.
"""

import os
import re
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from assembly import ROOT, TARGETS, Kernel

MAX_RATIO_TO_VENDOR = 1.25
LIBRARY_FLAGS = {
    "wavedice": ["-DNATIVE_KERNELS"],
    "drop-in": [f"-I{ROOT}/include/wavedice/compat"],
    "vendor": list[str](),
}


def compile_suite(flags: list[str]) -> list[Kernel]:
    target = TARGETS["sm_90"]
    return target.kernels(ROOT / "benchmark/kernels/cases.cpp", target.fast_math, *flags)


def main() -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = dict(zip(LIBRARY_FLAGS, pool.map(compile_suite, LIBRARY_FLAGS.values())))
    rows: dict[str, dict[tuple[str, str], Kernel]] = defaultdict(dict)
    for library, kernels in builds.items():
        for kernel in kernels:
            found = re.search(r"kernels::(\w+)<.*?(mwc128x|xorwow|philox)", kernel.name, re.I)
            if found and found[1] != "seed_states":
                rows[found[1]][library, found[2].lower()] = kernel

    columns = list(rows["integrate_sde"])
    print("\nThe suite: registers on sm_90\n")
    print("| kernel |", " | ".join(" ".join(column) for column in columns), "|")
    print("|---|" + "--:|" * len(columns))
    failures = []
    for name, row in sorted(rows.items()):
        cells = (str(row[column].registers) if column in row else "" for column in columns)
        print(f"| {name} |", " | ".join(cells), "|")
        for (library, engine), kernel in row.items():
            limit = MAX_RATIO_TO_VENDOR * row.get(("vendor", engine), kernel).registers
            if library != "vendor" and (kernel.registers > limit or kernel.scratch_bytes):
                failures.append(
                    f"{name}, {library} {engine}: {kernel.registers} registers (at most {limit}), "
                    f"{kernel.scratch_bytes} bytes of scratch memory"
                )
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
