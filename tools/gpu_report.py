#!/usr/bin/python3
"""Writes the results of the GPU bundle into the marked tables of the docs.

The text between `<!-- begin NAME -->` and `<!-- end NAME -->` is replaced. The names are kernels,
headline, fills, samplers, recipes, generators and tests. A ratio is the peer's time over ours.
"""

import argparse
import json
import math
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parents[1]
DEFAULT_RESULTS = ROOT / "docs/gpu_results.json"
DEFAULT_PAGES = [ROOT / "docs/performance.md", ROOT / "README.md"]
MARKED_BLOCK = re.compile(r"(<!-- begin (\S+) -->)((?:(?!<!-- begin ).)*?)(<!-- end \2 -->)", re.S)
NOT_MEASURED = "Not measured."

Cells = dict[str, float]  # by column
Table = dict[str, Cells]  # by row

# The title of each of our columns in the table `kernels`, and its name in the records.
KERNEL_COLUMNS = {
    "`mwc128x`": "wavedice mwc128x",
    "`philox4x32`": "wavedice philox4x32",
    "`xorwow`": "wavedice xorwow",
    "drop-in Philox": "drop-in philox4x32",
    "drop-in XORWOW": "drop-in xorwow",
}
ENGINE_TITLES = {"philox4x32": "Philox", "mrg32k3a": "MRG32k3a"}
# The vendors have no such call, so these fills are compared with their aligned float normals.
FILL_PEERS = {"normal, at address + 4": "normal", "normal, after 1,001 values": "normal"}


class Results:
    """The contents of a results file, with its records grouped into tables."""

    def __init__(self, path: Path) -> None:
        document = json.loads(path.read_text())
        if not isinstance(document, dict) or document.get("format") != 1:
            raise ValueError(f"{path}: expected an object whose format is 1")
        self.document = document
        self.device = document["device"] or {"name": "an unknown GPU", "vendor_library": "vendor"}
        self.vendor: str = self.device["vendor_library"]
        self.tables: dict[str, Table] = {}
        self.units: dict[str, str] = {}
        for record in document["records"]:
            table = self.tables.setdefault(record["table"], {})
            table.setdefault(record["row"], {})[record["column"]] = record["value"]
            self.units[record["table"]] = record["unit"]

    def get_table(self, name: str) -> Table:
        return self.tables.get(name, {})


def format_number(value: float | None) -> str:
    """Three significant digits, or all of the integer part."""
    if value is None:
        return ""
    if value <= 0:
        return "0"
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def format_ratio(ratio: float | None) -> str:
    if ratio is None:
        return ""
    return f"{ratio:.2f}" if ratio < 10 else format_number(ratio)


def format_engine(column: str) -> str:
    engine, separator, ordering = column.removeprefix("vendor ").partition(",")
    return ENGINE_TITLES.get(engine, engine.upper()) + separator + ordering


def format_table(header: Sequence[str], rows: Iterable[Sequence[str]], label_count: int = 1) -> str:
    """The first label_count columns are aligned left, and the others right."""

    def format_row(cells: Sequence[str]) -> str:
        return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)

    lines = [format_row(row) for row in rows]
    rule = "|" + "---|" * label_count + "--:|" * (len(header) - label_count)
    return "\n".join([format_row(header), rule, *lines]) if lines else NOT_MEASURED


def divide_times(numerator: float | None, denominator: float | None) -> float | None:
    return numerator / denominator if numerator and denominator else None


def find_best_vendor(cells: Cells) -> tuple[str, float | None]:
    """The engine's title and the time of the fastest vendor column."""
    columns = [column for column in cells if column.startswith("vendor ")]
    if not columns:
        return "", None
    best_column = min(columns, key=lambda column: cells[column])
    return format_engine(best_column), cells[best_column]


def compare_with_best(cells: Cells, column: str) -> float | None:
    return divide_times(find_best_vendor(cells)[1], cells.get(column))


def compare_with_same_engine(cells: Cells, column: str) -> float | None:
    return divide_times(cells.get("vendor " + column.split()[1]), cells.get(column))


def compute_kernel_ratios(
    results: Results, comparisons: Sequence[tuple[Callable[[Cells, str], float | None], str]]
) -> dict[str, list[float | None]]:
    """The ratios of each kernel, their geometric means, then those of the kernels' variants.

    A variant has a comma in its name. It is not in the mean, which would count its kernel twice.
    """
    ratios = {
        kernel: [compare(cells, column) for compare, column in comparisons]
        for kernel, cells in results.get_table("kernels").items()
    }
    rows = {kernel: values for kernel, values in ratios.items() if "," not in kernel}
    if rows:
        rows["Geometric mean"] = [
            geometric_mean(value for value in column if value) if all(column) else None
            for column in zip(*rows.values())
        ]
    return rows | ratios


def render_kernels(results: Results) -> str:
    table = results.get_table("kernels")
    if not table:
        return NOT_MEASURED
    time_rows = []
    for kernel, cells in table.items():
        engine, best_time = find_best_vendor(cells)
        times = [best_time, *(cells.get(column) for column in KERNEL_COLUMNS.values())]
        time_rows.append([kernel, engine, *map(format_number, times)])
    header = ["picoseconds a step", f"{results.vendor}'s best", "its time", *KERNEL_COLUMNS]
    sections = [format_table(header, time_rows, label_count=2)]
    for title, compare, titles in (
        (f"{results.vendor}'s best over ours", compare_with_best, list(KERNEL_COLUMNS)),
        ("the same engine over ours", compare_with_same_engine, list(KERNEL_COLUMNS)[1:]),
    ):
        ratios = compute_kernel_ratios(results, [(compare, KERNEL_COLUMNS[t]) for t in titles])
        rows = ([kernel, *map(format_ratio, values)] for kernel, values in ratios.items())
        sections.append(format_table([title, *titles], rows))
    return "\n\n".join(sections)


def render_headline(results: Results) -> str:
    comparisons = {
        "`mwc128x`, against its best engine": (compare_with_best, "wavedice mwc128x"),
        "`philox4x32`, against its Philox": (compare_with_same_engine, "wavedice philox4x32"),
        "the drop-in's XORWOW, against its own": (compare_with_same_engine, "drop-in xorwow"),
    }
    ratios = compute_kernel_ratios(results, list(comparisons.values()))
    kernels = [kernel for kernel in ratios if "," not in kernel]
    if not kernels:
        return NOT_MEASURED
    rows = (
        [title, *(format_ratio(ratios[kernel][index]) for kernel in kernels)]
        for index, title in enumerate(comparisons)
    )
    return format_table([f"{results.vendor}'s time over ours", *kernels], rows)


def render_fills(results: Results) -> str:
    """The Philox fill's ratio at each size, then the times at the largest size."""
    cases: dict[str, dict[int, Cells]] = defaultdict(dict)
    for row, cells in results.get_table("fills").items():
        name, _, count_text = row.rpartition(": ")
        cases[name][int(count_text)] = dict(cells)
    if not cases:
        return NOT_MEASURED
    for name, peer_name in FILL_PEERS.items():
        for count, cells in cases.get(name, {}).items():
            peer_cells = cases.get(peer_name, {}).get(count, {})
            cells.update({c: time for c, time in peer_cells.items() if c.startswith("vendor ")})
    counts = sorted({count for by_count in cases.values() for count in by_count})
    engines = ["philox4x32", "mwc128x", "xorwow"]
    ratio_rows, time_rows = [], []
    for name, by_count in cases.items():
        ratios = [compare_with_best(by_count.get(n, {}), "wavedice philox4x32") for n in counts]
        if any(ratios):
            ratio_rows.append([name, *map(format_ratio, ratios)])
        cells = by_count.get(counts[-1], {})
        engine, best_time = find_best_vendor(cells)
        times = [best_time, *(cells.get(f"wavedice {e}") for e in engines), cells.get("memset")]
        share = divide_times(cells.get("memset"), cells.get("wavedice philox4x32"))
        time_rows.append(
            [name, engine, *map(format_number, times), f"{share:.0%}" if share else ""]
        )
    ratio_header = [f"{results.vendor}'s best over `philox4x32`", *(f"{n:,}" for n in counts)]
    time_header = [f"microseconds for {counts[-1]:,}", f"{results.vendor}'s best", "its time"]
    time_header += [*(f"`{e}`" for e in engines), "memset", "`philox4x32` of memset's rate"]
    return f"{format_table(ratio_header, ratio_rows)}\n\n{format_table(time_header, time_rows, 2)}"


def render_samplers(results: Results) -> str:
    """Two samplers on each line, to halve the table's length."""
    entries = [
        [name, format_number(divide_times(1000, cells["wavedice"]))]
        for name, cells in results.get_table("samplers").items()
    ]
    line_count = (len(entries) + 1) // 2
    rows = (a + b for a, b in zip(entries[:line_count], entries[line_count:] + [["", ""]]))
    table = format_table(["Philox fill", "billions a second"] * 2, rows)
    return table.replace("|---|--:|--:|--:|", "|---|--:|---|--:|")


def render_recipes(results: Results) -> str:
    """A job's ratio is the geometric mean of its kernels'. A row with no job is a slower form."""
    rows = []
    job_ratios: dict[str, list[float]] = defaultdict(list)
    for row, cells in results.get_table("recipes").items():
        job, _, item = row.partition(": ")
        ours, peer = cells.get("wavedice"), cells.get("peer")
        ratio = divide_times(peer, ours)
        if job and ratio:
            job_ratios[job].append(ratio)
        share = divide_times(cells.get("memory"), ours)
        figures = [format_number(ours), format_number(peer), format_ratio(ratio)]
        rows.append([job, item, *figures, f"{share:.0%}" if share else ""])
    if job_ratios:
        mean = geometric_mean(map(geometric_mean, job_ratios.values()))
        rows.append(["Geometric mean of the jobs", "", "", "", format_ratio(mean), ""])
    header = ["job", "picoseconds for", "wavedice", "peer", "ratio", "of the memory's rate"]
    return format_table(header, rows, 2)


def render_generators(results: Results) -> str:
    calls = {
        "first call": "first call",
        "100 uniforms": "GenerateUniform: 100",
        "10^6 uniforms": "GenerateUniform: 1000000",
        "10^8 uniforms": "GenerateUniform: 100000000",
        "10^8 normals": "GenerateNormal: 100000000",
        "10^8 Poisson": "GeneratePoisson: 100000000",
    }
    table = results.get_table("generators")
    rows = []
    for generator in dict.fromkeys(row.partition(": ")[0] for row in table):
        row_cells = (table.get(f"{generator}: {call}", {}) for call in calls.values())
        ratios = (divide_times(cells.get("vendor"), cells.get("wavedice")) for cells in row_cells)
        rows.append([generator.partition("_")[2], *map(format_ratio, ratios)])
    return format_table([f"{results.vendor}'s time over ours", *calls], rows)


def render_tests(results: Results) -> str:
    document = results.document
    build, parts = document["build"], document["parts"]
    others = [f"`{p['name']}` ({p['status']})" for p in parts if p["status"] != "passed"]
    driver = f" with driver {document['driver']}" if document["driver"] else ""
    return (
        f"On {document['date'][:10]}, {len(parts) - len(others)} of {len(parts)} programs passed in"
        f" {document['seconds']:.0f} seconds on {results.device['name']}{driver}"
        f" (wavedice {build['version']} at {build['commit']}, built by {build['compiler']})."
        + (f" The others: {', '.join(others)}." if others else "")
    )


RENDERERS = {
    "kernels": render_kernels,
    "headline": render_headline,
    "fills": render_fills,
    "samplers": render_samplers,
    "recipes": render_recipes,
    "generators": render_generators,
    "tests": render_tests,
}


def render_records(results: Results, name: str) -> str:
    table = results.get_table(name)
    columns = list(dict.fromkeys(column for cells in table.values() for column in cells))
    rows = ([row, *(format_number(cells.get(c)) for c in columns)] for row, cells in table.items())
    return format_table([f"{name}, in {results.units[name]}", *columns], rows)


def render_chart_data(results: Results) -> str:
    """Gnuplot rows: a kernel, then the vendor's best time over philox4x32's and over mwc128x's."""
    columns = ("wavedice philox4x32", "wavedice mwc128x")
    ratios = compute_kernel_ratios(results, [(compare_with_best, column) for column in columns])
    if not ratios:
        raise ValueError("the results have no records in the table 'kernels'")
    return "\n".join(
        f'"{kernel}" ' + " ".join(f"{ratio:.3f}" if ratio else "NaN" for ratio in values)
        for kernel, values in ratios.items()
        if "," not in kernel
    )


def render_page(results: Results, page: Path) -> str:
    def render_block(match: re.Match[str]) -> str:
        if match[2] not in RENDERERS:
            raise ValueError(f"{page}: marker '{match[2]}' is not one of {', '.join(RENDERERS)}")
        return f"{match[1]}\n\n{RENDERERS[match[2]](results)}\n\n{match[4]}"

    text = page.read_text()
    if marker := re.search(r"<!-- (begin|end) \S+ -->", MARKED_BLOCK.sub("", text)):
        raise ValueError(f"{page}: {marker[0]} has no matching marker")
    return MARKED_BLOCK.sub(render_block, text)


def update_pages(results: Results, pages: Sequence[Path], is_check: bool) -> None:
    texts = {page: render_page(results, page) for page in pages}
    stale_pages = [page for page, text in texts.items() if text != page.read_text()]
    if is_check and stale_pages:
        sys.exit(f"out of date: {', '.join(map(str, stale_pages))}; run tools/gpu_report.py")
    for page in stale_pages:
        page.write_text(texts[page])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="?", type=Path, default=DEFAULT_RESULTS)
    parser.add_argument("--page", action="append", type=Path, help="instead of the docs' pages")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="fail if a page is out of date")
    mode.add_argument("--print", action="store_true", help="print the docs' tables")
    mode.add_argument("--print-records", action="store_true", help="print every measurement")
    mode.add_argument("--chart-data", action="store_true", help="print scripts/plot-speed's rows")
    options = parser.parse_args()
    try:
        results = Results(options.results)
        if options.print:
            print(*(f"## {n}\n\n{render(results)}" for n, render in RENDERERS.items()), sep="\n\n")
        elif options.print_records:
            print(*(render_records(results, name) for name in results.tables), sep="\n\n")
        elif options.chart_data:
            print(render_chart_data(results))
        elif results.document["quick"] and not options.page:
            raise ValueError(f"{options.results} is from a --quick run, which measures nothing")
        else:
            update_pages(results, options.page or DEFAULT_PAGES, options.check)
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
