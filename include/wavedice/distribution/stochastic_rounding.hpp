#pragma once

#include "../detail/math/float_format.hpp"
#include "../detail/real_arguments.hpp"
#include "bits.hpp"
#include "draw.hpp"

namespace wavedice {

/// One of the two values of a narrow ValueT around x: the one farther from 0 with the probability
/// that makes the mean x, given 32 uniform bits. A finite x beyond ValueT's range saturates. An
/// infinity stays one if ValueT has it, and NaN stays NaN.
template <class ValueT, class BitsT>
WAVEDICE_FN ValueT stochastic_round(detail::double_argument x, BitsT bits) {
    static_assert(sizeof(BitsT) >= 4 && !detail::is_real_number<BitsT>,
                  "stochastic rounding needs an integer with 32 random bits");
    static_assert(detail::is_narrow_float<ValueT> && detail::is_real<ValueT>,
                  "stochastic rounding is into half, bfloat16 or fp8");
    using format = detail::format<ValueT>;
    const auto random = static_cast<uint32_t>(bits);
    return detail::bit_cast<ValueT>(x.is_float ? format::encode_at_random(x.to_float(), random)
                                               : format::encode_at_random(x.value, random));
}

/// Rounds kCount values with 16 random bits each, so that a word serves two, the low half first.
/// For bfloat16, and for the normal numbers of half, that is as exact as 32 bits. Otherwise the
/// probability of rounding away from 0 is rounded down to a multiple of 2^-16.
template <class ValueT, int kCount, class EngineT>
WAVEDICE_FN array<ValueT, kCount> stochastic_round16(array<float, kCount> x, EngineT&& engine) {
    const auto bits = draw<kCount>(bits_distribution<uint16_t>(), engine);
    if constexpr (detail::is_same<detail::format<ValueT>, detail::brain16>) {
        // A bfloat16 is the top half of a float. Only a NaN, or a sum that could overflow, needs
        // more.
        bool is_ordinary = true;
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i)
            is_ordinary &= detail::is_smaller_than(x[i], detail::brain16::largest());
        if (WAVEDICE_USUALLY(is_ordinary)) {
            return detail::collect<kCount>([&](int i) {
                return detail::bit_cast<ValueT>(
                    static_cast<uint16_t>((detail::bits_of(x[i]) + bits[i]) >> 16));
            });
        }
    }
    return detail::collect<kCount>(
        [&](int i) { return stochastic_round<ValueT>(x[i], uint32_t{bits[i]} << 16); });
}

/// stochastic_round as a distribution. With per_element, a fill rounds a tensor.
template <class ValueT>
class stochastic_rounding : public fixed_cost_distribution<stochastic_rounding<ValueT>, ValueT, 1> {
public:
    WAVEDICE_CONSTEXPR_FN explicit stochastic_rounding(detail::double_argument x) : x_(x) {}

    WAVEDICE_FN constexpr double x() const { return x_.value; }
    WAVEDICE_FN ValueT(min)() const { return stochastic_round<ValueT>(x_, x() < 0 ? ~0U : 0); }
    WAVEDICE_FN ValueT(max)() const { return stochastic_round<ValueT>(x_, x() < 0 ? 0 : ~0U); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::anything>("x", x()));
    }

    WAVEDICE_FN array<ValueT, 1> transform(array<uint32_t, 1> words) const {
        return {{invert(words[0])}};
    }

    template <class PointT>
    WAVEDICE_FN ValueT invert(PointT point) const {
        return stochastic_round<ValueT>(x_, detail::resize_fraction<uint32_t>(point));
    }

private:
    detail::double_argument x_;
};

}  // namespace wavedice
