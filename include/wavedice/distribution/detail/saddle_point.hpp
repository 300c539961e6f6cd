// Log-probabilities of counts in which nothing cancels: C. Loader, "Fast and accurate computation
// of binomial probabilities" (2000).
#pragma once

#include "../../detail/math/elementary.hpp"
#include "tables/stirling_errors.hpp"

namespace wavedice::detail {

// ln Gamma(x) - (x - 1/2) ln x + x - ln(2 pi) / 2, for a whole x >= 1.
WAVEDICE_FN double stirling_error(double x) {
    if (x < 16) return tables::stirling_errors()[static_cast<int>(x) - 1];
    static constexpr double series[] = {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188};
    const double inverse = 1 / x;
    return unfused_product(horner<4, unrolled::no>(inverse * inverse, series), inverse);
}

// (x - 1) ln(mean) - ln Gamma(x), without the terms that are constant or cancel between successes
// and failures. Its deviance is x ln(x / mean) - excess, where excess = x - mean; near the mean,
// that log is 2 atanh(v).
WAVEDICE_FN double saddle_point_term(double x, double mean, double excess) {
    static constexpr double series[] = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,
                                        2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17};
    const double log_ratio = natural_log<portable>(x / mean);
    const double v = excess / (x + mean);
    const double deviance =
        absolute(v) >= 0.1
            ? fma(x, log_ratio, -excess)
            : unfused_product(v, fma(x * (v * v), horner<7, unrolled::no>(v * v, series), excess));
    return fma(log_ratio, 0.5, -deviance) - stirling_error(x);
}

// The same to within 3e-4, and 1e-4 of its size, even in floats with hardware instructions.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT approximate_saddle_point_term(RealT x, same<RealT> mean,
                                                          same<RealT> excess) {
    const RealT log_ratio = hardware::log2(hardware::divide(x, mean)) * ln_2<RealT>;
    const RealT v = hardware::divide(excess, x + mean);
    const RealT series = (v * v * (2.0f / 7) + 0.4f) * (v * v) + 2.0f / 3;
    const RealT deviance =
        select(absolute(v) >= 0.1f, x * log_ratio - excess, v * (x * (v * v) * series + excess));
    return log_ratio * 0.5f - deviance - hardware::divide(RealT(1), x * 12 + 0.3f);
}

// floor(x), saturated at 2^62.
WAVEDICE_CONSTEXPR_FN int64_t floor_of(double x) {
    const auto whole = truncated<int64_t>(clamped(x, -0x1p62, 0x1p62));
    return whole - (x < static_cast<double>(whole) ? 1 : 0);
}

}  // namespace wavedice::detail
