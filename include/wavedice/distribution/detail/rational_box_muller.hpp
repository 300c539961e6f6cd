// Box-Muller in doubles for a GPU, whose double unit bounds it. The logarithm is a quotient
// -log2(u) = A / D, and the direction is a vector (P, Q) that is not normalised. One inverse root
// then does the division, the normalisation and the radius's root:
//
//     sqrt(-log2(u)) (sine, cosine) = (P, Q) A / sqrt(A D (P^2 + Q^2))
#pragma once

#include "../../detail/math/software.hpp"

namespace wavedice::detail {

// The two normals are scale * sine and scale * cosine.
struct scaled_direction {
    double scale;
    double sine;
    double cosine;
};

// For u in (0, 1], and the angle 2 pi turn / 2^64. The scale is never 0.
template <class MathT>
WAVEDICE_FN scaled_direction compute_rational_box_muller(double u, uint64_t turn) {
    const auto [exponent, mantissa] = split_exponent(u);
    const double x = as_rounded(mantissa - 1);
    const double denominator = tables::log2_denominator(x);
    const double numerator =
        as_rounded(fma(-exponent, denominator, fma(x, tables::log2_numerator(x), 0x1p-108)));

    // The angle is n pi + t pi / 2^64, and both results take the sign (-1)^n.
    const uint64_t doubled = shift_left_once(turn) | 1;
    const double t = is_nvidia_code ? static_cast<double>(static_cast<int64_t>(doubled))
                                    : fma(static_cast<double>(static_cast<int32_t>(high(doubled))),
                                          0x1p32, static_cast<double>(low(doubled)));
    const double sine = as_rounded(t * tables::scaled_sine_ratio(t * t));
    const double cosine = tables::scaled_cosine(t * t);
    const uint32_t sign = (high(turn) ^ high(doubled)) & top_bit<uint32_t>;

    // 1 / sqrt(a) = y (1 + e / 2 + 3 e^2 / 8 + ...), where y is the estimate and e = 1 - a y^2.
    constexpr double root_of_2_ln_2 = 1.177410022515474691012;
    const double radicand = numerator * denominator * fma(sine, sine, cosine * cosine);
    const double estimate = MathT::estimate_inverse_sqrt(radicand);
    const double residual = as_rounded(fma(-radicand * estimate, estimate, 1.0));
    const double series =
        fma(fma(residual, 0.375 * root_of_2_ln_2, 0.5 * root_of_2_ln_2), residual, root_of_2_ln_2);
    const uint64_t scale = bits_of(numerator * estimate * series);
    return {bit_cast<double>(join(low(scale), high(scale) ^ sign)), sine, cosine};
}

}  // namespace wavedice::detail
