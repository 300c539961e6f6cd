#!/usr/bin/python3
"""Fails if a header includes one from a higher layer. docs/architecture.md describes the layers."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[1] / "include/wavedice"

# From the top. A folder belongs to the nearest listed one above it. The folders of one layer
# may not include each other.
LAYERS = [
    ["compat"],
    ["."],
    ["fill/cpu", "fill/gpu"],
    ["fill", "io"],
    ["stream"],
    ["stream/detail"],
    ["distribution", "engine", "quasi"],
    ["distribution/detail", "engine/detail", "quasi/detail"],
    ["detail/simd"],
    ["detail/math"],
    ["detail"],
    ["detail/platform"],
]
DEPTHS = {folder: depth for depth, folders in enumerate(LAYERS) for folder in folders}


def folder_of(header: Path) -> str:
    return next(str(folder) for folder in header.parents if str(folder) in DEPTHS)


def may_include(user: str, used: str) -> bool:
    families = {folder.split("/")[0] for folder in (user, used)}
    are_strangers = len(families & {"distribution", "engine", "quasi"}) == 2
    return user == used or (DEPTHS[user] < DEPTHS[used] and not are_strangers)


def faults() -> Iterator[str]:
    for path in sorted(HEADERS.rglob("*.h*")):
        header = path.relative_to(HEADERS)
        text = path.read_text()
        if len(header.parts) > 1 and header.parts[0] not in DEPTHS:
            yield f"{header} is in no layer"
        if re.search(r"^#\s*include <wavedice/", text, re.M):
            yield f"{header} must include the library's headers by relative path"
        for name in re.findall(r'^#\s*include "(.+?)"', text, re.M):
            used = Path(os.path.normpath(header.parent / name))
            if not may_include(folder_of(header), folder_of(used)):
                yield f"{header} may not include {used}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
