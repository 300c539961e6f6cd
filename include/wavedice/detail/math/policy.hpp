// The last template argument of a distribution that needs a log, an exponential or a sine.
#pragma once

#include "../platform/instructions.hpp"
#include "software.hpp"

namespace wavedice {

/// The same bits on AMD, NVIDIA and every CPU, whatever the contraction flags.
struct portable : detail::software_math {};

/// The default: the processor's own instruction where it has one, else the portable function.
struct hardware : detail::software_math {
#if defined(WAVEDICE_GPU_INSTRUCTIONS)
    using software_math::exp2;
    using software_math::sincos;

    static constexpr bool is_exact = false;

    // Turns 0 into -0. A compiler then simplifies fma(a, b, -0) to a b, and may contract that with
    // the caller's sum, which saves an instruction.
    template <class RealT>
    WAVEDICE_FN static RealT addend(RealT x) {
        return -(0 - x);
    }

    // A constant expression has no instructions, so it gets the host's results.
    WAVEDICE_CONSTEXPR_FN static float sqrt(float x) {
        return WAVEDICE_AT_COMPILE_TIME ? detail::compile_time::sqrt(x)
                                        : detail::instruction::sqrt(x);
    }
    WAVEDICE_CONSTEXPR_FN static float log2(float x) {
        return WAVEDICE_AT_COMPILE_TIME ? software_math::log2(x) : detail::instruction::log2(x);
    }
    WAVEDICE_CONSTEXPR_FN static float exp2(float x) {
        return WAVEDICE_AT_COMPILE_TIME ? software_math::exp2(x) : detail::instruction::exp2(x);
    }
    WAVEDICE_FN static detail::sine_cosine<float> sincos(uint32_t turn) {
        return detail::instruction::sincos(turn);
    }

    WAVEDICE_CONSTEXPR_FN static float divide(float a, float b) {
        if (WAVEDICE_AT_COMPILE_TIME) return a / b;
        return a * detail::instruction::reciprocal(b);
    }

    // 1 / b = r (1 + e + e^2 + ...), where r is the estimate and e = 1 - b r.
    WAVEDICE_CONSTEXPR_FN static double divide(double a, double b) {
        if (WAVEDICE_AT_COMPILE_TIME) return a / b;
        const double r = detail::instruction::reciprocal(b);
        const double residual = detail::fma(-b, r, 1.0);
        const double quotient = a * r;
        return detail::fma(quotient, detail::fma(residual, residual, residual), quotient);
    }
    WAVEDICE_FN static double log2(double x) { return detail::log2_by_series<hardware>(x); }

    WAVEDICE_FN static double estimate_inverse_sqrt(double x) {
        return detail::instruction::inverse_sqrt(x);
    }

    // The tiny addend keeps the estimate finite at 0.
    WAVEDICE_CONSTEXPR_FN static double sqrt(double x) {
        if (WAVEDICE_AT_COMPILE_TIME) return detail::compile_time::sqrt(x);
        return detail::refine_sqrt<1>(x, detail::instruction::inverse_sqrt(x + 0x1p-1000));
    }
#else
    template <class RealT>
    WAVEDICE_CONSTEXPR_FN static RealT sqrt(RealT x) {
        if constexpr (!detail::is_lanes<RealT>) {
            if (WAVEDICE_AT_COMPILE_TIME) return detail::compile_time::sqrt(x);
        }
        using detail::instruction::sqrt;
        return sqrt(x);
    }
#endif
};

}  // namespace wavedice
