#pragma once

#include "../../detail/math/elementary.hpp"

namespace wavedice::detail {

// A scale turns an entry into a weight, such that the sum of the weights cannot overflow. `top` is
// the largest entry, which weight() needs to be finite. allows() tells whether the entries are
// valid.
//
// For a GPU's search in floats, approximate_weight() is within 5e-7 of weight(), up to a common
// factor and an absolute error of 2^-100. It needs every entry's approximate_key() to be below
// approximate_key_limit.
struct weight_scale {
    template <class RealT, class SumT>
    WAVEDICE_FN static bool allows(RealT least, RealT top, SumT get_positive_sum) {
        if (!is_finite(top)) return counts_as_not_negative(least);
        return least >= 0 || (is_finite(least) && is_weight(least, get_positive_sum()));
    }
    template <class RealT>
    WAVEDICE_FN static double weight(RealT x, RealT top) {
        return unfused_product(static_cast<double>(x), not_speculated(top > 1 ? 0x1p-64 : 0x1p900));
    }

    static constexpr bool needs_top = false;
    static constexpr uint32_t approximate_key_limit = 0x71800000;  // 2^100
    WAVEDICE_FN static uint32_t approximate_key(float x) { return testable(bits_of(x)); }
    WAVEDICE_FN static float approximate_weight(float x, float /*top*/) { return x; }
};

struct logit_scale {
    template <class RealT, class SumT>
    WAVEDICE_FN static bool allows(RealT /*least*/, RealT top, SumT /*get_positive_sum*/) {
        return is_finite(top) || top > 0;
    }
    template <class RealT>
    WAVEDICE_FN static double weight(RealT x, RealT top) {
        const auto exponent = quiet_fma(quiet_sum(x, -top), log2_e<RealT>, RealT(0));
        return is_finite(x) && exponent > -100
                   ? static_cast<double>(portable::exp2(not_speculated(exponent)))
                   : 0;
    }

    // Only a NaN is above the limit.
    static constexpr bool needs_top = true;
    static constexpr uint32_t approximate_key_limit = (real_traits<float>::infinity_bits << 1) + 1;
    WAVEDICE_FN static uint32_t approximate_key(float x) { return testable(bits_of(x)) << 1; }
    WAVEDICE_FN static float approximate_weight(float x, float top) {
        return hardware::exp2(at_least((x - top) * log2_e<float>, -100.0f));
    }
};

}  // namespace wavedice::detail
