// Compiles kernels.cpp with NVRTC or hipRTC, with no standard header and no warning. The argument
// is the checkout, if that is not the current folder.
#include <cstdio>
#include <fstream>
#include <string>

#if defined(__NVCC__)
#include <nvrtc.h>
#define RTC(name) nvrtc##name
constexpr const char* target = "--gpu-architecture=sm_90";
#else
#include <hip/hiprtc.h>
#define RTC(name) hiprtc##name
constexpr const char* target = "--gpu-architecture=gfx90a";
#endif

int main(int argc, char** argv) {
    const std::string checkout = argc > 1 ? argv[1] : ".";
    std::string source;
    if (!std::getline(std::ifstream(checkout + "/test/compile/kernels.cpp"), source, '\0'))
        return 1;
    const std::string include = "-I" + checkout + "/include";
    const std::string compat = include + "/wavedice/compat";
    const std::string macros = "-I" + checkout + "/test/compile";
    const char* options[] = {"-std=c++17",   target,         include.c_str(),
                             compat.c_str(), macros.c_str(), "-Dreal=double"};
    RTC(Program) program = nullptr;
    if (RTC(CreateProgram)(&program, source.c_str(), "kernel.cu", 0, nullptr, nullptr) != 0)
        return 1;
    const bool compiled = RTC(CompileProgram)(program, 6, options) == 0;
    std::size_t size = 0;
    RTC(GetProgramLogSize)(program, &size);
    std::string log(size, '\0');
    RTC(GetProgramLog)(program, log.data());
    std::puts(log.c_str());
    RTC(DestroyProgram)(&program);
    return compiled && log.find("warning") == std::string::npos ? 0 : 1;
}
