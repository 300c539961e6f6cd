#pragma once

#include "fixed_cost.hpp"

namespace wavedice {

/// A Bernoulli trial from 16 bits, so that a word gives two, the low half first. It is true with
/// probability p rounded to the nearest multiple of 2^-16. Valid if p >= 0.
class bernoulli16_distribution
    : public fixed_cost_distribution<bernoulli16_distribution, bool, 1, 2> {
public:
    WAVEDICE_CONSTEXPR_FN bernoulli16_distribution() : bernoulli16_distribution(0.5f) {}
    WAVEDICE_CONSTEXPR_FN explicit bernoulli16_distribution(float p)
        : p_(p),
          threshold_(detail::counts_as_not_negative(p) && p > 0
                         ? (detail::truncated<uint32_t>(detail::at_most(p, 1.0f) * 0x1p17f) + 1) / 2
                         : 0) {}

    WAVEDICE_FN constexpr float p() const { return p_; }

    /// The probability after rounding. Scale by its reciprocal for a dropout with no bias.
    WAVEDICE_FN constexpr float rounded_p() const {
        return static_cast<float>(threshold_) * 0x1p-16f;
    }
    WAVEDICE_FN bool(min)() const { return false; }
    WAVEDICE_FN bool(max)() const { return true; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::not_negative>("p", p_));
    }

    WAVEDICE_FN array<bool, 2> transform(array<uint32_t, 1> words) const {
        return {{(words[0] & 0xffff) < threshold_, words[0] >> 16 < threshold_}};
    }

    template <class PointT>
    WAVEDICE_FN bool invert(PointT point) const {
        return ~detail::resize_fraction<uint32_t>(point) >> 16 < threshold_;
    }

private:
    float p_;
    uint32_t threshold_;
};

}  // namespace wavedice
