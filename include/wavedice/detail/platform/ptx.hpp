// Single NVIDIA instructions, from the PTX ISA manual.
// CUDA's own __log2f and exp2f wrap these in three more instructions for subnormals, which the
// library never passes.
#pragma once

#include "compiler.hpp"

#if defined(WAVEDICE_NVIDIA_GPU)
namespace wavedice::detail::ptx {

#define WAVEDICE_PTX(name, instruction, Result, result_register, Argument, argument_register) \
    __device__ __forceinline__ Result name(Argument x) {                                      \
        Result result;                                                                        \
        asm(instruction " %0, %1;" : "=" result_register(result) : argument_register(x));     \
        return result;                                                                        \
    }

WAVEDICE_PTX(lg2, "lg2.approx.ftz.f32", float, "f", float, "f")
WAVEDICE_PTX(ex2, "ex2.approx.ftz.f32", float, "f", float, "f")
WAVEDICE_PTX(sqrt, "sqrt.approx.ftz.f32", float, "f", float, "f")
WAVEDICE_PTX(rsqrt, "rsqrt.approx.ftz.f32", float, "f", float, "f")
WAVEDICE_PTX(rcp, "rcp.approx.ftz.f32", float, "f", float, "f")
WAVEDICE_PTX(sin, "sin.approx.ftz.f32", float, "f", float, "f")
WAVEDICE_PTX(cos, "cos.approx.ftz.f32", float, "f", float, "f")
WAVEDICE_PTX(rsqrt, "rsqrt.approx.ftz.f64", double, "d", double, "d")
WAVEDICE_PTX(rcp, "rcp.approx.ftz.f64", double, "d", double, "d")
WAVEDICE_PTX(bfind, "bfind.u32", int, "r", uint32_t, "r")
WAVEDICE_PTX(from_half, "cvt.f32.f16", float, "f", uint16_t, "h")
WAVEDICE_PTX(to_half, "cvt.rn.f16.f32", uint16_t, "h", float, "f")

#undef WAVEDICE_PTX

// Conversions to narrow floats that saturate, and give the NaN with every bit of the magnitude set.
// PTX ISA 8.1 has them all, from sm_80 for 16 bits and sm_89 for 8.
// The forms for pairs run at the integer unit's rate.
#if !defined(__clang__) && __CUDA_ARCH__ >= 800 && \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1201
#define WAVEDICE_PTX_CONVERSION(name, instruction, Pair, pair_register)             \
    __device__ __forceinline__ Pair name(float x) {                                 \
        Pair pair;                                                                  \
        asm(instruction " %0, 0f00000000, %1;" : "=" pair_register(pair) : "f"(x)); \
        return pair;                                                                \
    }
#define WAVEDICE_PTX_16_BIT_CONVERSIONS 1
WAVEDICE_PTX_CONVERSION(round_to_bfloat16, "cvt.rn.bf16x2.f32", uint32_t, "r")
WAVEDICE_PTX_CONVERSION(saturate_to_bfloat16, "cvt.rn.satfinite.bf16x2.f32", uint32_t, "r")
WAVEDICE_PTX_CONVERSION(saturate_to_half, "cvt.rn.satfinite.f16x2.f32", uint32_t, "r")
#if __CUDA_ARCH__ >= 890
#define WAVEDICE_PTX_8_BIT_CONVERSIONS 1
WAVEDICE_PTX_CONVERSION(saturate_to_e4m3, "cvt.rn.satfinite.e4m3x2.f32", uint16_t, "h")
WAVEDICE_PTX_CONVERSION(saturate_to_e5m2, "cvt.rn.satfinite.e5m2x2.f32", uint16_t, "h")
#endif
#undef WAVEDICE_PTX_CONVERSION
#endif

__device__ __forceinline__ uint64_t mul_wide(uint32_t a, uint32_t b) {
    uint64_t product;
    asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
    return product;
}

// Products that keep subnormals and are not reassociated, even under fast math.
__device__ __forceinline__ double mul_subnormal(double a, double b) {
    double product;
    asm("mul.rn.f64 %0, %1, %2;" : "=d"(product) : "d"(a), "d"(b));
    return product;
}
__device__ __forceinline__ float mul_subnormal(float a, float b) {
    float product;
    asm("mul.rn.f32 %0, %1, %2;" : "=f"(product) : "f"(a), "f"(b));
    return product;
}

// The three words of (x + 2^32 y) factor + addend. Two separate multiply-adds would take one more
// instruction, to clear the upper half of an addend.
__device__ __forceinline__ void multiply_add_pair(uint32_t x, uint32_t y, uint32_t factor,
                                                  uint32_t addend, uint32_t* words) {
    const uint64_t upper = mul_wide(y, factor);
    asm("mad.lo.cc.u32 %0, %3, %4, %5;\n\tmadc.hi.cc.u32 %1, %3, %4, %6;\n\taddc.u32 %2, %7, 0;"
        : "=&r"(words[0]), "=&r"(words[1]), "=&r"(words[2])
        : "r"(x), "r"(factor), "r"(addend), "r"(static_cast<uint32_t>(upper)),
          "r"(static_cast<uint32_t>(upper >> 32)));
}

}  // namespace wavedice::detail::ptx
#endif
