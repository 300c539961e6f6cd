"""Compiles a source file for a GPU, with no GPU present, and reads its kernels' assembly."""

import re
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

ROOT = Path(__file__).resolve().parents[1]
FLAGS = ["-std=c++17", "-O3", f"-I{ROOT}/include", f"-I{ROOT}/backend"]


@dataclass
class Instruction:
    text: str
    target: str | None  # the label that it may jump to
    falls_through: bool


@dataclass
class Kernel:
    name: str
    code: list[Instruction]
    labels: dict[str, int]
    registers: int
    scratch_bytes: int

    def loop(self, without: str | None = None) -> list[Instruction]:
        """The largest set of instructions that can all reach each other.

        To find an inner loop, give a pattern for an instruction that only the outer one has.
        """
        kept = [
            (i, op)
            for i, op in enumerate(self.code)
            if not (without and re.search(without, op.text))
        ]
        edges = [(i, i + 1) for i, op in kept if op.falls_through]
        edges += [(i, self.labels[op.target]) for i, op in kept if op.target]
        size = len(self.code) + 1
        graph = csr_matrix((numpy.ones(len(edges)), tuple(zip(*edges))), shape=(size, size))
        _, components = connected_components(graph, connection="strong")
        largest = numpy.bincount(components).argmax()
        return [op for op, component in zip(self.code, components) if component == largest]

    def innermost_loop(self, pattern: str) -> list[Instruction]:
        """The shortest stretch that ends in a jump to its start, and holds the pattern."""
        stretches = (
            self.code[self.labels[op.target] : i + 1] for i, op in enumerate(self.code) if op.target
        )
        return min(
            (ops for ops in stretches if any(re.search(pattern, op.text) for op in ops)), key=len
        )


def output_of(command: list[str]) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        raise SystemExit(f"{' '.join(command)}\n{result.stdout}")
    return result.stdout


def parse(name: str, body: str, statement: str, jump: str, end: str, usage: str) -> Kernel:
    """`statement`, `jump` and `end` are patterns; `usage` holds the registers and the scratch."""
    code: list[Instruction] = []
    labels = {}
    for line in body.splitlines():
        if label := re.match(r"(\.L\w+):", line):
            labels[label[1]] = len(code)
        elif found := re.match(statement, line):
            target = re.search(jump, found[1])
            code.append(
                Instruction(found[1], target[1] if target else None, not re.match(end, found[1]))
            )
    registers, scratch = map(int, usage.split())
    return Kernel(name, code, labels, registers, scratch)


def demangled(kernels: list[Kernel]) -> list[Kernel]:
    names = output_of(["c++filt", *(kernel.name for kernel in kernels)]).splitlines()
    return [replace(kernel, name=name) for kernel, name in zip(kernels, names)]


def nvidia_kernels(source: Path, *flags: str) -> list[Kernel]:
    with tempfile.NamedTemporaryFile(suffix=".cubin") as cubin:
        command = [
            "nvcc",
            *FLAGS,
            *flags,
            f"-I{ROOT}/backend/cuda",
            "-arch=sm_90",
            "-x",
            "cu",
            "-cubin",
        ]
        log = output_of([*command, "-Xptxas=-v", "-o", cubin.name, str(source)])
        listing = output_of(["nvdisasm", "--print-code", cubin.name])
    report = r"entry function '(\w+)'.*?(\d+) bytes stack frame.*?Used (\d+) registers"
    usage = {name: f"{used} {stack}" for name, stack, used in re.findall(report, log, re.S)}
    return [
        parse(
            name,
            body,
            r"\s+/\*[0-9a-f]+\*/\s+(.*?) ?;",
            r"BRA.*`\((\.L\w+)\)",
            r"BRA `|EXIT|RET",
            usage[name],
        )
        for name, body in re.findall(r"^\.text\.(\w+):(.*?)(?=^//-----|\Z)", listing, re.S | re.M)
        if name in usage
    ]


def amd_kernels(target: str, source: Path, *flags: str) -> list[Kernel]:
    with tempfile.NamedTemporaryFile(suffix=".s") as file:
        command = [f"{ROOT}/scripts/hip-clang", "22", target, *FLAGS, *flags, "--cuda-device-only"]
        output_of([*command, "-S", "-o", file.name, str(source)])
        listing = Path(file.name).read_text()
    kernel = r"^(\w+): +; @\1$(.*?)^; NumVgprs: (\d+).*?^; ScratchSize: (\d+)"
    return [
        parse(
            name,
            body,
            r"\t([a-z]\w+.*)",
            r"^s_c?branch\w* (\.L\w+)",
            r"s_branch|s_endpgm",
            f"{registers} {scratch}",
        )
        for name, body, registers, scratch in re.findall(kernel, listing, re.S | re.M)
    ]


# For each unit of an sm_90, the cycles for which one warp's instruction holds it, from the
# throughput table of the CUDA programming guide. A wide multiplication is assumed to count twice.
SM_90_UNITS = (
    {r"MUFU|FLO|POPC|BREV|I2F\b|F2I|F2F\b": 8},
    {r"IADD|VIADD|LOP|SHF|LEA|[IF]SETP|F?SEL|\w*MNMX|PRMT|I2FP|F2FP": 2},
    {r"IMAD": 2, r"IMAD\.(WIDE|HI)": 2},
    {r"DFMA|DMUL|DADD|DSETP": 2},
)


def least_cycles(code: list[Instruction]) -> int:
    """The cycles of an sm_90's busiest unit, and at least one for each instruction."""
    opcodes = [re.sub(r"^@\S+ ", "", op.text) for op in code]
    busy = (
        sum(cycles for op in opcodes for name, cycles in unit.items() if re.match(name, op))
        for unit in SM_90_UNITS
    )
    return max(len(code), *busy)


@dataclass
class Target:
    vendor: str
    wave_size: int
    fast_math: str
    slow: str  # a pattern for multiplies, conversions and searches at a quarter of the rate or less
    special: str  # and for the special-function unit
    build: Callable[..., list[Kernel]]

    def kernels(self, source: Path, *flags: str) -> list[Kernel]:
        return demangled(self.build(source, *flags))


TARGETS = {
    "sm_90": Target(
        "cuRAND",
        32,
        "--use_fast_math",
        r"\bIMAD\.(WIDE|HI)|\b(I2F|F2I|F2F|FLO|POPC|BREV)\b",
        "MUFU",
        nvidia_kernels,
    ),
    **{
        name: Target(
            "rocRAND",
            64 if name.startswith("gfx9") else 32,
            "-ffast-math",
            r"^v_(mul_(hi|lo)_[ui]32\b|mad_(co_)?[ui]64|cvt_\w*f64|\w+rev_[bi]64)",
            r"^v_(log|exp|sin|cos|sqrt|rcp|rsq)_",
            partial(amd_kernels, name),
        )
        for name in ("gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201")
    },
}
