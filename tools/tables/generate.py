#!/usr/bin/python3
"""Writes the tables under include/wavedice, or checks that they are current."""

import argparse
import sys
from pathlib import Path

import jumps
from poisson import poisson
from polynomials import polynomials
from sobol import sobol
from stirling import stirling

FOLDER = Path(__file__).resolve().parents[2] / "include/wavedice"
GENERATORS = {
    "engine/detail/tables/lfsr113_jumps.hpp": jumps.lfsr113,
    "engine/detail/tables/mrg31k3p_jumps.hpp": jumps.mrg31k3p,
    "engine/detail/tables/mrg32k3a_jumps.hpp": jumps.mrg32k3a,
    "engine/detail/tables/mwc128x_jumps.hpp": jumps.mwc128x,
    "engine/detail/tables/mwc128x_segments.hpp": jumps.mwc128x_segments,
    "engine/detail/tables/taus_lcg_jumps.hpp": jumps.taus_lcg,
    "engine/detail/tables/xorwow_jumps.hpp": jumps.xorwow,
    "distribution/detail/tables/poisson_terms.hpp": poisson,
    "detail/math/polynomials.hpp": polynomials,
    "quasi/detail/tables/sobol_numbers.hpp": sobol,
    "distribution/detail/tables/stirling_errors.hpp": stirling,
}
SIZE_LIMITS = {"*_jumps.hpp": 100_000, "sobol_numbers.hpp": 1_000_000}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a difference")
    check = parser.parse_args().check
    for name, generate in GENERATORS.items():
        if not check:
            (FOLDER / name).write_text(generate())
        elif (FOLDER / name).read_text() != generate():
            sys.exit(f"{name} differs from its generator: run tools/tables/generate.py")
    for pattern, limit in SIZE_LIMITS.items():
        size = sum(path.stat().st_size for path in FOLDER.rglob(pattern))
        print(f"{pattern}: {size:,} bytes of source")
        if size >= limit:
            sys.exit(f"{pattern} must stay under {limit:,} bytes")


if __name__ == "__main__":
    main()
