#!/usr/bin/python3
"""Compiles a HIP file so that the interpreter runs Clang's optimised AMD IR.

CMake calls it in place of the compiler: compile_for_amd.py VERSION TARGET COMPILER ARGUMENT...

LLVM lowers that IR to PTX with no further optimisation, so one interpreter serves both vendors.
Each of AMD's intrinsics stays one instruction, under its own name. The same IR also goes through
AMD's code generator, and with --forbid-scratch a kernel that uses scratch memory is an error.
"""

import re
import subprocess
import sys
from pathlib import Path

HIP_CLANG = Path(__file__).resolve().parents[2] / "scripts/hip-clang"
REGISTER_OF_TYPE = {"float": "f", "double": "d", "i32": "r", "i64": "l", "ptr": "l"}
# Besides AMD's own, these have no lowering to PTX, or one that is not AMD's.
INTRINSIC = r"llvm\.(?:amdgcn|exp|exp2|log|log2|sin|cos|ldexp|frexp)\.[\w.]+"


def run(*command: object) -> None:
    if subprocess.run([str(word) for word in command]).returncode != 0:
        sys.exit(1)


def as_instruction(call: re.Match[str]) -> str:
    """An intrinsic's call as inline assembly."""
    result, name, arguments = call.groups()
    results = re.findall(r"\w+", result)
    sources = [argument.split()[0] for argument in arguments.split(", ") if argument]
    constraints = [f"={REGISTER_OF_TYPE[kind]}" for kind in results]
    constraints += [REGISTER_OF_TYPE[kind] for kind in sources]
    text = name + " " + ", ".join(f"${i}" for i in range(len(constraints)))
    if name == "llvm.amdgcn.implicitarg.ptr":
        text = "mov.b64 $0, %implicitarg"
    return f'{result} asm "{text};", "{",".join(constraints)}"({arguments})'


def as_move(barrier: re.Match[str]) -> str:
    """An empty asm statement, which only hides a value from the optimiser."""
    kind, argument = barrier.groups()
    register = REGISTER_OF_TYPE[kind]
    return f'{kind} asm "mov.b64 $0, $1;", "={register},{register}"({argument})'


def retargeted(ir: str) -> str:
    if found := re.search(r' asm (?:\w+ )*"([^"]+)"', ir):
        sys.exit(f"AMD's hazard passes cannot see into this inline assembly: {found[1]}")
    # Pointers to shared and private memory have 32 bits, but all get 64 here.
    if found := re.search(
        r"addrspacecast \(?ptr addrspace\(3\)|(load|store) ptr addrspace\([35]\)", ir
    ):
        sys.exit(f"the interpreter cannot run '{found[0]}'")
    for pattern, replacement in (
        (r"(?m)^target .*\n", ""),
        (r"(?m)^(attributes #\d+ = ).*", r'\1{ nounwind "no-jump-tables"="true" }'),
        (r",? addrspace\((?!3\))\d+\)| inreg", ""),  # shared memory is number 3 in both
        (r"(?m)^\s+fence syncscope\(.workgroup.*\n", ""),
        (r"(call void) @llvm\.amdgcn\.s\.barrier\(\)", r'\1 asm sideeffect "bar.sync 0;", ""()'),
        (r"\baddrspacecast\b", "bitcast"),
        (r"\bamdgpu_kernel\b", "ptx_kernel"),
        (r"\bbyref\(", '"nvvm.grid_constant" byval('),
        (r"llvm\.amdgcn\.workitem\.id", "llvm.nvvm.read.ptx.sreg.tid"),
        (r"llvm\.amdgcn\.workgroup\.id", "llvm.nvvm.read.ptx.sreg.ctaid"),
        (rf"(?m)^declare .*@{INTRINSIC}\(.*\n", ""),
    ):
        ir = re.sub(pattern, replacement, ir)
    ir = re.sub(r'(\w+) asm (?:\w+ )*"", "=[sv],0"\((.*?)\)', as_move, ir)
    return re.sub(rf"(\w+|{{ [\w, ]+ }}) @({INTRINSIC})\((.*?)\)", as_instruction, ir)


def refuse_scratch(assembly: str) -> None:
    sizes = re.findall(r"\.amdhsa_kernel (\S+).*?private_segment_fixed_size (\d+)", assembly, re.S)
    users = [f"{size} bytes of scratch memory in {name}" for name, size in sizes if size != "0"]
    if users:
        sys.exit("\n".join(users))


def main() -> None:
    version, target, _, *arguments = sys.argv[1:]
    flags = [word for word in arguments if word != "--forbid-scratch"]
    output = flags[flags.index("-o") + 1]
    ir, assembly, lowered, ptx = (Path(output + end) for end in (".ll", ".s", ".ptx.ll", ".ptx"))
    # Both passes must agree on the names of static kernels. The last -o counts.
    clang = [HIP_CLANG, version, target, f"-cuid={output}", *flags]

    printing = ["-include", Path(__file__).with_name("amd_printf.hpp")]
    run(*clang, *printing, "--cuda-device-only", "-emit-llvm", "-S", "-Qunused-arguments", "-o", ir)
    run(f"llc-{version}", "-O3", f"-mcpu={target}", ir, "-o", assembly)
    if flags != arguments:
        refuse_scratch(assembly.read_text())

    # Clang 19 leaves some of these casts for the code generator, which starts with this pass.
    if "addrspacecast (ptr addrspace(3)" in ir.read_text():
        run(f"opt-{version}", "-S", "-passes=infer-address-spaces", ir, "-o", ir)
    lowered.write_text(retargeted(ir.read_text()))
    nvidia = ["-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_75", "-mattr=+ptx80", "-nvptx-no-f16-math"]
    run("llc-22", "-O0", *nvidia, lowered, "-o", ptx)
    ptx.write_text(ptx.read_text() + "\0")
    run(*clang, "--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", ptx)


if __name__ == "__main__":
    main()
