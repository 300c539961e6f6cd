#!/usr/bin/python3
"""Tests the GPU bundle's `run` on the interpreter and on mock programs, and the report tool.

Usage: bundle_test.py BUILD_DIRECTORY CURAND_LIBRARY [UNITTEST_ARGUMENT...]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

SOURCE_DIRECTORY = Path(__file__).resolve().parent
REPORT_TOOL = SOURCE_DIRECTORY.parent / "gpu_report.py"
BUILD_DIRECTORY, CURAND_LIBRARY = (Path(argument).resolve() for argument in sys.argv[1:3])
MARKERS = ["kernels", "headline", "fills", "samplers", "recipes", "generators", "tests"]
INTERPRETED_PARTS = [
    "golden_test",
    "kernel_timings",
    "gpu_fill_timings",
    "recipe_timings",
    "generators_gpu_timings",
]
# `run` may use only bash and these programs of coreutils.
ALLOWED_PROGRAMS = "bash cat date dirname mktemp mv nproc realpath rm sleep tail tee timeout tr"


def make_record(row: str, column: str, value: float) -> dict[str, object]:
    return {"table": "kernels", "row": row, "column": column, "value": value, "unit": "ps"}


class BundleTest(unittest.TestCase):
    def setUp(self) -> None:
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="gpu bundle ")))
        self.bundle = self.directory / "bundle"
        self.results_path = self.directory / "results.json"
        self.page = self.directory / "page.md"
        self.search_path = self.directory / "path"
        self.search_path.mkdir()
        for program in ALLOWED_PROGRAMS.split():
            (self.search_path / program).symlink_to(str(shutil.which(program)))

    def stage_bundle(self, name_filter: str) -> None:
        script = SOURCE_DIRECTORY / "stage"
        subprocess.run([script, BUILD_DIRECTORY, self.bundle, name_filter], check=True)

    def stage_mocks(self, *parts: tuple[str, str, int, str]) -> None:
        """Each part is a name, a mode, a timeout in seconds and a bash script."""
        self.stage_bundle("")
        with (self.bundle / "parts.txt").open("w") as manifest:
            for name, mode, timeout, script in parts:
                manifest.write(f"{name}|{mode}|{timeout}|full size|small size\n")
                program = self.bundle / "bin" / name
                program.write_text(f"#!/usr/bin/env bash\n{script}\n")
                program.chmod(0o755)

    def run_bundle(self, *arguments: str, **environment: str) -> int:
        environment = {**os.environ, "PATH": str(self.search_path), **environment}
        command = [str(self.bundle / "run"), *arguments]
        return subprocess.run(command, cwd=self.directory, env=environment).returncode

    def run_report(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [str(REPORT_TOOL), str(self.results_path), "--page", str(self.page), *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    def load_results(self) -> Any:
        return json.loads(self.results_path.read_text())

    def get_statuses(self) -> list[str]:
        return [part["status"] for part in self.load_results()["parts"]]

    def test_quick_pass_fills_every_table(self) -> None:
        self.stage_bundle("|".join(INTERPRETED_PARTS))
        (self.bundle / "lib").mkdir()
        (self.bundle / "lib/libcurand.so.10").symlink_to(CURAND_LIBRARY)
        # The timeouts are for a GPU, and a loaded machine interprets far more slowly.
        manifest = self.bundle / "parts.txt"
        lines = [line.split("|") for line in manifest.read_text().splitlines()]
        manifest.write_text("".join("|".join([*f[:2], "600", *f[3:]]) + "\n" for f in lines))
        exit_code = self.run_bundle("--quick", WAVEDICE_DEADLINE="1200")
        results = self.load_results()
        self.assertEqual(exit_code, 0, results["parts"])
        self.assertEqual([part["name"] for part in results["parts"]], INTERPRETED_PARTS)
        self.assertIn("interpreted", results["device"]["name"])
        keys = [(r["table"], r["row"], r["column"]) for r in results["records"]]
        self.assertEqual(len(keys), len(set(keys)))

        self.page.write_text("".join(f"<!-- begin {m} -->\n<!-- end {m} -->\n" for m in MARKERS))
        self.assertIn("out of date", self.run_report("--check").stderr)
        self.assertEqual(self.run_report().returncode, 0)
        for option in ("--check", "--print", "--print-records", "--chart-data"):
            report = self.run_report(option)
            self.assertEqual(report.returncode, 0, report.stderr)
            self.assertNotIn("NaN", report.stdout)
        self.assertNotIn("Not measured", self.page.read_text())
        self.assertIn("5 of 5 programs passed", self.page.read_text())

    def test_failures_and_timeouts_are_recorded(self) -> None:
        record = make_record("SDE", "vendor xorwow", 1.5)
        self.stage_mocks(
            ("fails", "shared", 60, r"""printf 'a "b" \\ \t\033\377 &\nend' >&2; exit 3"""),
            (
                "hangs",
                "shared",
                1,
                f"echo '{json.dumps(record)}'; printf '{{\"table\": '; sleep 60",
            ),
            ("ignores_sigterm", "shared", 1, "trap '' TERM; sleep 60"),
            ("exits_like_timeout", "shared", 60, "exit 124"),
            ("passes", "exclusive", 60, '[[ $# == 2 && $1 == full ]] && cat "results.json" >copy'),
        )
        self.assertEqual(self.run_bundle(WAVEDICE_JOBS="4"), 1)
        self.assertEqual(self.get_statuses(), ["failed", "timeout", "timeout", "failed", "passed"])
        results = self.load_results()
        self.assertEqual(results["parts"][0]["exit_code"], 3)
        self.assertEqual(results["parts"][0]["output"], 'a "b" \\   &\nend')
        self.assertEqual(results["records"], [record])
        # The exclusive part started after the others had been written.
        partial_results = json.loads((self.directory / "copy").read_text())
        self.assertEqual(partial_results["parts"][:4], results["parts"][:4])
        self.assertIn("`hangs` (timeout)", self.run_report("--print").stdout)

    def test_deadline_stops_and_skips_parts(self) -> None:
        self.stage_mocks(("hangs", "exclusive", 60, "sleep 60"), ("late", "shared", 60, "true"))
        self.assertEqual(self.run_bundle(WAVEDICE_DEADLINE="3"), 1)
        self.assertEqual(self.get_statuses(), ["timeout", "skipped"])

    def test_filter_matches_whole_names(self) -> None:
        self.stage_mocks(
            ("one", "shared", 60, "[[ $1 == small ]]"), ("ones", "shared", 60, "false")
        )
        self.assertEqual(self.run_bundle("--quick", "results.json", "one|two"), 0)
        self.assertEqual(self.get_statuses(), ["passed"])
        self.assertEqual(self.run_bundle("results.json", "two"), 2)

    def test_report_computes_ratios_and_checks_markers(self) -> None:
        columns = ["wavedice mwc128x", "wavedice philox4x32", "vendor xorwow", "vendor philox4x32"]
        times = {"A": [1, 2, 2, 6], "A, variant": [1, 1, 50, 50], "B": [1, 4, 9, 8]}
        records = [make_record(row, *cell) for row in times for cell in zip(columns, times[row])]
        script = "\n".join(f"echo '{json.dumps(record)}'" for record in records)
        self.stage_mocks(("timings", "exclusive", 60, script))
        self.assertEqual(self.run_bundle(), 0)
        self.page.write_text("before\n<!-- begin headline -->\nold\n<!-- end headline -->\nafter\n")
        self.assertEqual(self.run_report().returncode, 0)
        text = self.page.read_text()
        self.assertIn("its best engine | 2.00 | 8.00 | 4.00 |", text)
        self.assertIn("its Philox | 3.00 | 2.00 | 2.45 |", text)
        self.assertTrue(text.startswith("before\n") and text.endswith("after\n"))
        for text, expected_exit_code in (
            ("no marker\n", 0),
            ("<!-- begin fills -->\n", 1),
            ("<!-- begin unknown --><!-- end unknown -->\n", 1),
        ):
            self.page.write_text(text)
            self.assertEqual(self.run_report().returncode, expected_exit_code)
            self.assertEqual(self.page.read_text(), text)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
