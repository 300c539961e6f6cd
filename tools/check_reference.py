#!/usr/bin/python3
"""Fails if docs/reference.md lacks a public name, or shows a type from namespace detail.

The public names are those in namespace wavedice, the public members of its classes, inherited ones
too, and the headers that users include. It also fails if the tests' list of distributions lacks one
that the reference has.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, CursorKind, Index

ROOT = Path(__file__).resolve().parents[1]
HEADERS = sorted(path.name for path in (ROOT / "include/wavedice").glob("*.hpp"))
DISTRIBUTION_LIST = "test/support/distribution_list.hpp"
CLASSES = (
    CursorKind.CLASS_DECL,
    CursorKind.STRUCT_DECL,
    CursorKind.CLASS_TEMPLATE,
    CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION,
    CursorKind.ENUM_DECL,
)
ALIASES = (CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPE_ALIAS_TEMPLATE_DECL)
UNNAMED = (
    CursorKind.TEMPLATE_TYPE_PARAMETER,
    CursorKind.TEMPLATE_NON_TYPE_PARAMETER,
    CursorKind.CONSTRUCTOR,
    CursorKind.STATIC_ASSERT,
)


def parsed_headers() -> Cursor:
    builtins = subprocess.check_output(["clang-19", "-print-resource-dir"], text=True).strip()
    flags = ["-std=c++17", f"-resource-dir={builtins}", "-DWAVEDICE_HOST_KERNELS"]
    flags += [f"-I{ROOT}/include", f"-I{ROOT}/backend/cpu"]
    source = "".join(f"#include <wavedice/{name}>\n" for name in HEADERS)
    unit = Index.create().parse("all.cpp", flags, [("all.cpp", source)])
    if unit.diagnostics:
        sys.exit("\n".join(map(str, unit.diagnostics)))
    return unit.cursor


def class_named_by(declaration: Cursor) -> Iterator[str]:
    """The members of the class that a base specifier or an alias names."""
    for part in declaration.walk_preorder():
        if part.kind in (CursorKind.TEMPLATE_REF, CursorKind.TYPE_REF):
            yield from members(part.referenced.get_definition() or part.referenced)
            return


def members(declaration: Cursor) -> Iterator[str]:
    if declaration.kind in ALIASES:
        yield from class_named_by(declaration)
    if declaration.kind not in CLASSES:
        return
    for member in declaration.get_children():
        if member.access_specifier in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED):
            continue
        if member.kind == CursorKind.CXX_BASE_SPECIFIER:
            yield from class_named_by(member)
        elif member.kind.is_declaration() and member.kind not in UNNAMED:
            yield member.spelling


def public_names() -> Iterator[str]:
    for namespace in parsed_headers().get_children():
        if namespace.kind == CursorKind.NAMESPACE and namespace.spelling == "wavedice":
            for declaration in namespace.get_children():
                if declaration.kind != CursorKind.NAMESPACE:
                    yield declaration.spelling
                    yield from members(declaration)


def find_unlisted_distributions(words: set[str]) -> Iterator[str]:
    """The distributions among the reference's `words` that no entry of the list constructs."""
    source = re.sub(r"//.*", "", (ROOT / DISTRIBUTION_LIST).read_text())
    listed = {re.sub("_table$", "_distribution", name) for name in re.findall(r"wd::(\w+)", source)}
    for name in sorted(words - listed - {"fixed_cost_distribution"}):
        if name.endswith(("_distribution", "_rounding")):
            yield name


def faults() -> Iterator[str]:
    page = (ROOT / "docs/reference.md").read_text()
    code = " ".join(re.findall(r"`([^`\n]+)`", page))
    words = set(re.findall(r"\w+", code))
    for name in sorted(set(filter(str.isidentifier, public_names())) - words):
        yield f"docs/reference.md lacks {name}"
    yield from (f"docs/reference.md lacks {name}" for name in HEADERS if name not in code)
    yield from (f"{DISTRIBUTION_LIST} lacks {name}" for name in find_unlisted_distributions(words))
    if "detail" in words:
        yield "docs/reference.md shows a name from namespace detail"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
