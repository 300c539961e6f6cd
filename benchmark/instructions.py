#!/usr/bin/python3
"""Counts instructions per sample in the benchmarks' GPU loops, ours beside the vendor's.

The count is a proxy for time. It is every instruction of a loop of eight draws, the sum and the
loop's own included, over eight. Fails if a target is missed, if a kernel of ours uses scratch
memory, or if one is more than 5% longer than instruction_counts.json says.
"""

import argparse
import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from scipy.stats import binom

from assembly import ROOT, TARGETS, Kernel, least_cycles

DRAWS_PER_ROUND = 8
BASELINE = ROOT / "benchmark/instruction_counts.json"
MOST_GROWTH = 1.05

# For NVIDIA, then AMD.
LEAST_RATIOS = {
    "philox4x32 bits": (1.2, 1.25),
    "philox4x32 normal_float": (2.3, 1.75),
    "philox4x32 lognormal_float": (2.5, 2.1),
    "philox4x32 normal_portable": (1, 0),
    "xorwow normal_float": (2.5, 1.7),
    "mrg32k3a bits": (1.5, 1.6),
    "mwc128x bits": (1.6, 2),
    "mwc128x normal_float": (3, 2.5),
    "mwc128x normal_double": (2.4, 2.4),
    "sobol32 normal_float": (2, 2),
}
MOST_DROP_IN_NORMAL_SHARE = {"cuRAND": 0.60, "rocRAND": 0.75}
LEAST_MASK_RATIO = 3
# Targets that are missed. They are printed, and the baseline alone guards them.
NOT_REACHED = (
    r"sm_90 (mwc128x|philox4x32) \w*normal_float(, loaded)?: \S+ with fast math",
    r"gfx1\d+ fill of normal: 25",
    r"gfx1201 fill of normal: 26\.25 ",
    r"sm_90 (xorwow normal_float|mwc128x bits):",
    r"gfx\w+ (mrg32k3a bits|philox4x32 bits|mwc128x normal_double|masks):",
    r"gfx(9\w+|1100) philox4x32 normal_float:",
    r"gfx(9\w+|1201) drop-in sobol32 normal_double,",
    r"gfx1201 drop-in philox4x32 uniform_float, loaded, 1-wide:",
)
# Instructions for each value in the main loop of an aligned Philox fill, for NVIDIA and then AMD.
MOST_IN_A_FILL = {
    "bits_distribution<unsigned int>": (14, 18),
    ":normal_distribution<float": (21, 24),
}
MOST_FILL_REGISTERS = 32
STORE = r"STG|global_store"
WIDE_STORE = r"STG\S*\.128|store_(dwordx4|b128)"

Forms = dict[str, dict[int, Kernel]]  # by library, then by values a call


def per_sample(kernel: Kernel, pattern: str = "") -> float:
    return sum(1 for op in kernel.loop() if re.search(pattern, op.text)) / DRAWS_PER_ROUND


def short_name(kernel: Kernel) -> str:
    side = "drop-in " if "with_drop_in" in kernel.name or "compat::" in kernel.name else ""
    return side + re.sub(r"^void |\w+::|\(.*| (?=>)", "", kernel.name)


def rows_of(kernels: list[Kernel]) -> dict[str, Forms]:
    """Leaves out Poisson, whose branches make a static count meaningless."""
    rows: dict[str, Forms] = defaultdict(lambda: defaultdict(dict))
    for kernel in kernels:
        name = short_name(kernel)
        if case := re.search(r"draw_loop<(\w+), (\w+), (\w+)<(\d+)>, (\w+), 8>", name):
            engine, workload, library, width, origin = case.groups()
            mark = ", loaded" if origin == "loaded" and re.match("philox|threefry", engine) else ""
            library = "drop-in" if name.startswith("drop-in") else library
            rows[f"{engine} {workload}{mark}"][library][int(width)] = kernel
    return dict(sorted(rows.items()))


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in cells), "|")


def print_head(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row("case", *columns)
    print("|---|" + "--:|" * len(columns))


def native_table(target: str, rows: dict[str, Forms], fast_math: dict[str, Forms]) -> Iterator[str]:
    """Prints the table and yields what failed."""
    card = TARGETS[target]
    columns = ["`draw<8>`", card.vendor, "ratio", "both with fast math", "ratio", "one at a time"]
    columns += ["quarter rate", "special", "registers"]
    print_head(f"{target}: instructions per sample (a proxy for time)", *columns)
    for row, forms in rows.items():
        ours = forms["ours"][DRAWS_PER_ROUND]
        theirs = min(forms["vendor"].values(), key=per_sample)
        fast = min(map(per_sample, fast_math[row]["vendor"].values()))
        ours_fast = per_sample(fast_math[row]["ours"][DRAWS_PER_ROUND])
        ratio = per_sample(theirs) / per_sample(ours)
        print_row(
            row,
            per_sample(ours),
            per_sample(theirs),
            f"{ratio:.2f}",
            f"{ours_fast:.1f} / {fast:.1f}",
            f"{fast / ours_fast:.2f}",
            f"{per_sample(forms['ours'][1]):.1f} / {per_sample(forms['vendor'][1]):.1f}",
            *(
                f"{per_sample(ours, p):.1f} / {per_sample(theirs, p):.1f}"
                for p in (card.slow, card.special)
            ),
            f"{ours.registers} / {theirs.registers}",
        )
        least = LEAST_RATIOS.get(row, (0, 0))[target != "sm_90"]
        if ratio < least:
            yield f"{row}: the ratio is {ratio:.2f}, below {least}"
        if ours_fast > MOST_GROWTH * per_sample(ours):
            yield f"{row}: {ours_fast:.1f} with fast math, but {per_sample(ours):.1f} without"


def cycle_table(rows: dict[str, Forms], fast_math: dict[str, Forms]) -> None:
    title = "sm_90: cycles of the busiest unit per sample (a proxy for time)"
    print_head(title, "`draw<8>`", "cuRAND", "ratio", "with fast math", "ratio")
    for row, forms in rows.items():
        ours, theirs, fast = (
            min(least_cycles(kernel.loop()) for kernel in kernels) / DRAWS_PER_ROUND
            for kernels in (
                [forms["ours"][DRAWS_PER_ROUND]],
                [*forms["vendor"].values()],
                [*fast_math[row]["vendor"].values()],
            )
        )
        print_row(row, ours, theirs, f"{theirs / ours:.2f}", fast, f"{fast / ours:.2f}")


def drop_in_table(target: str, rows: dict[str, Forms]) -> Iterator[str]:
    """Prints the table and yields what failed."""
    title = (
        f"{target}: the drop-in's instructions per sample / {TARGETS[target].vendor}'s, same call"
    )
    print_head(title, "1-wide", "2-wide", "4-wide")
    for row, forms in rows.items():
        most = MOST_DROP_IN_NORMAL_SHARE[TARGETS[target].vendor] if "normal" in row else 1
        cells = dict.fromkeys((1, 2, 4), "")
        for width, kernel in forms["drop-in"].items():
            ours, theirs = per_sample(kernel), per_sample(forms["vendor"][width])
            cells[width] = f"{ours:.1f} / {theirs:.1f} = {ours / theirs:.0%}"
            if ours > most * theirs:
                yield f"drop-in {row}, {width}-wide: {cells[width]}, above {most:.0%}"
        if forms["drop-in"]:
            print_row(row, *cells.values())


def kernel_table(target: str, kernels: list[Kernel]) -> Iterator[str]:
    """Prints the table and yields what failed.

    A wave runs a mask's inner loop for the k-th time if any lane has more than 4 k - 2 open
    decisions.
    """

    def named(pattern: str) -> Kernel:
        return next(k for k in kernels if re.match(pattern, short_name(k), re.IGNORECASE))

    def add(row: str, ours: float, theirs: float) -> float:
        print_row(row, ours, theirs, f"{theirs / ours:.2f}")
        return theirs / ours

    card = TARGETS[target]
    print_head(f"{target}: instructions in whole kernels", "wavedice", card.vendor, "ratio")
    masks = named("our_masks")
    turns = sum(1 - binom.cdf(most, 32, 1 / 64) ** card.wave_size for most in range(2, 32, 4))
    executed = len(masks.loop()) + (turns - 1) * len(masks.loop(without="STG|global_store"))
    ratio = add("a decision of a mask", executed / 32, len(named("vendor_masks").loop()) / 32)
    if ratio < LEAST_MASK_RATIO:
        yield f"masks: the ratio is {ratio:.2f}, below {LEAST_MASK_RATIO}"
    add(
        "one normal by index",
        *(float(length(named(f"{side}_normal_at"))) for side in ("our", "vendor")),
    )
    for ours, theirs in (("philox", "philox"), ("mwc128x", "xorwow")):
        sources = (f"pseudo_random<.*{ours}", f"vendor_paths<.*{theirs}")
        add(
            f"a time step of the option, {ours}",
            *(length(named(f"simulate<{s}")) / DRAWS_PER_ROUND for s in sources),
        )


def length(kernel: Kernel) -> int:
    """Of its main loop, or of all of it if it makes one value."""
    if "simulate<" in kernel.name:
        return len(kernel.innermost_loop("MUFU.EX2|v_exp_f32"))
    if "_normal_at" in kernel.name:
        return sum(1 for op in kernel.code if op.text != "NOP")
    return len(kernel.loop())


def fill_table(target: str, kernels: list[Kernel]) -> Iterator[str]:
    """Prints the main loops of aligned Philox fills, and yields what failed."""
    print_head(f"{target}: the loop of an aligned fill", "instructions per value", "registers")
    for source, limits in MOST_IN_A_FILL.items():
        kernel = next(k for k in kernels if "lean_grid_kernel" in k.name and source in k.name)
        loop = kernel.innermost_loop(WIDE_STORE)
        stores = [op.text for op in loop if re.search(STORE, op.text)]
        row, per_value = source.strip(":").split("_")[0], len(loop) / (4 * len(stores))
        print_row(row, per_value, kernel.registers)
        if not all(re.search(WIDE_STORE, store) for store in stores):
            yield f"fill of {row}: a store has fewer than 16 bytes"
        if per_value > limits[target != "sm_90"] or kernel.registers > MOST_FILL_REGISTERS:
            yield f"fill of {row}: {per_value} instructions, and {kernel.registers} registers"


def is_ours(kernel: Kernel) -> bool:
    return bool(
        re.search("^drop-in|ours<|^our_|(job|grid)_kernel|pseudo_random", short_name(kernel))
    )


def scratch_users(kernels: list[Kernel]) -> Iterator[str]:
    """The drop-in's Sobol states hold their vectors, so they alone may use scratch memory."""
    for kernel in filter(is_ours, kernels):
        if kernel.scratch_bytes and not re.match("drop-in.*sobol", short_name(kernel), re.I):
            yield f"scratch memory in {kernel.name}"


def growth(counts: dict[str, int], baseline: dict[str, int]) -> Iterator[str]:
    for name, count in counts.items():
        if count > MOST_GROWTH * baseline.get(name, 0):
            yield f"{name}: {count} instructions, and the baseline is {baseline.get(name)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", choices=TARGETS, help="only this one")
    parser.add_argument("--show", metavar="REGEX", help="print the loops of matching kernels")
    parser.add_argument("--update", action="store_true", help="make these counts the baseline")
    options = parser.parse_args()
    targets = [options.target] if options.target else list(TARGETS)
    baseline = json.loads(BASELINE.read_text())
    cases = ROOT / "benchmark/gpu_cases.cpp"
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        builds = {
            target: [
                pool.submit(TARGETS[target].kernels, source, "-DASSEMBLY_ONLY", *flags)
                for source, flags in (
                    (cases, [TARGETS[target].fast_math]),
                    (cases, list[str]()),
                    (cases, [f"-I{ROOT}/include/wavedice/compat"]),
                    (ROOT / "benchmark/gpu_fill_timings.cpp", list[str]()),
                )
            ]
            for target in targets
        }
    failures = []
    for target, (fast_math, *others) in builds.items():
        kernels = [kernel for build in others for kernel in build.result()]
        for kernel in kernels:
            if options.show and re.search(options.show, short_name(kernel)):
                print(short_name(kernel), *(op.text for op in kernel.loop()), sep="\n    ")
        counts = {short_name(kernel): length(kernel) for kernel in filter(is_ours, kernels)}
        if options.update:
            baseline[target] = counts
        rows = rows_of(kernels)
        found = [*native_table(target, rows, rows_of(fast_math.result()))]
        if target == "sm_90":
            cycle_table(rows, rows_of(fast_math.result()))
        found += [*drop_in_table(target, rows), *kernel_table(target, kernels)]
        found += [*scratch_users(kernels), *fill_table(target, kernels)]
        found += growth(counts, baseline[target])
        failures += [f"{target} {failure}" for failure in found]
    if options.update:
        BASELINE.write_text(json.dumps(baseline, indent=0, sort_keys=True) + "\n")
    missed = [failure for failure in failures if re.match("|".join(NOT_REACHED), failure)]
    print("\nTargets not reached", *missed, sep="\n    ")
    sys.exit("\n".join(failure for failure in failures if failure not in missed) or None)


if __name__ == "__main__":
    main()
