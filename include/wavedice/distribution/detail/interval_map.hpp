// Monotone maps from uniform bits into an interval. Equal ends give their value, and any other
// empty interval, or an infinite one, gives NaN.
#pragma once

#include "../../detail/math/float_format.hpp"
#include "../../detail/math/limits.hpp"
#include "../../detail/platform/instructions.hpp"

namespace wavedice::detail {

// For float and double: a + (b - a) u, where u is a multiple of 2^-digits in the unit interval
// with the same kind of ends. A result that rounds onto or past an end moves back inside.
template <class RealT, class IntervalT>
class scaled_interval {
public:
    // Under fast math a NaN equals everything, so after a test of a == b GCC would put a for it.
    WAVEDICE_CONSTEXPR_FN scaled_interval(RealT a, RealT b)
        : origin_(a),
          unit_(power_of_two<RealT>(-digits)),
          width_(quiet_sum(b, -a)),
          lowest_(!IntervalT::includes_low && a < b ? next_above(a) : a),
          highest_(!IntervalT::includes_high && a < b ? next_below(b) : b),
          is_unit_(bits_of(a) == 0 && bits_of(b) == bits_of(RealT(1))) {
        if (!is_finite(width_)) {
            unit_ = power_of_two<RealT>(1 - digits);
            width_ = fma(b, RealT(0.5), a * RealT(-0.5));
        }
        if (!(is_finite(a) && is_finite(b) && lowest_ <= highest_)) {
            origin_ = lowest_ = highest_ = not_a_number<RealT>();
        }
    }

    WAVEDICE_CONSTEXPR_FN bool valid() const { return is_finite(origin_); }
    WAVEDICE_FN bool is_unit() const { return is_unit_; }

    template <class WordT>
    WAVEDICE_FN auto operator()(WordT bits) const {
        using reals = like<RealT, WordT>;
        const auto u = instruction::scale_integer<reals>(grid_index(bits), unit_);
        // This product is exact, so it may be contracted with the caller's sum. SIMD is faster
        // without the branch.
        if (!is_lanes<WordT> && is_unit_) return u;
        const reals x =
            IntervalT::includes_high ? quiet_fma(u, width_, origin_) : fma(u, width_, origin_);
        return at_most_end(IntervalT::includes_low ? x : at_least_end(x, lowest_), highest_);
    }

private:
    static constexpr int digits = real_traits<RealT>::digits;

    template <class WordT>
    WAVEDICE_FN static WordT grid_index(WordT bits) {
        constexpr int unused = bit_width<WordT> - digits;
        if constexpr (IntervalT::includes_low && IntervalT::includes_high) {
            return ((bits >> (unused - 1)) + 1) >> 1;  // to nearest: each end has half a cell
        } else if constexpr (IntervalT::includes_low) {
            return bits >> unused;
        } else if constexpr (IntervalT::includes_high) {
            return (bits >> unused) + 1;
        } else {
            return bits >> unused | 1;
        }
    }

    RealT origin_;
    RealT unit_;
    RealT width_;
    RealT lowest_;
    RealT highest_;
    bool is_unit_;
};

// For narrow floats, where rounding would make some values twice as likely as their neighbours:
// every multiple, within the interval, of the format's widest spacing there. This is the gamma
// section of F. Goualard, "Drawing random floating-point numbers from an interval" (2022).
template <class ValueT, class IntervalT>
class gridded_interval {
public:
    WAVEDICE_CONSTEXPR_FN gridded_interval(float a, float b) {
        const float reach = at_least(absolute(a), absolute(b));
        if (!(is_finite(a) && is_finite(b) && reach <= format<ValueT>::largest())) return;
        if (a == b) {
            first_ = 1;
            count_ = 1;
            step_ = a;
            return;
        }
        // A power of two at the far end does not widen the spacing.
        const int exponent = static_cast<int>((at_least(bits_of(reach), 1U) - 1) >> 23) - 127;
        const int step_exponent = at_least(
            at_least(exponent, 1 - format<ValueT>::bias) - format<ValueT>::fraction_bits, -126);
        const int first = first_multiple(a, step_exponent, IntervalT::includes_low);
        const int last = -first_multiple(-b, step_exponent, IntervalT::includes_high);
        if (first > last) return;
        first_ = first;
        count_ = static_cast<uint32_t>(last - first + 1);
        step_ = power_of_two<float>(step_exponent);
    }

    WAVEDICE_CONSTEXPR_FN bool valid() const { return count_ != 0; }

    // Takes a whole word. With 16 bits, some points would be up to 7% likelier than others.
    template <class WordT>
    WAVEDICE_FN auto operator()(WordT bits) const {
        const auto multiple = first_ + static_cast<like<int, WordT>>(multiply_high(bits, count_));
        return saturate_to<ValueT>(static_cast<like<float, WordT>>(multiple) * step_);
    }

private:
    WAVEDICE_CONSTEXPR_FN static int first_multiple(float end, int step_exponent, bool included) {
        // Clang would convert there and back in a vector, whose other lanes can raise a flag.
        const int truncated =
            not_speculated(static_cast<int>(end * power_of_two<float>(-step_exponent)));
        const float value = static_cast<float>(truncated) * power_of_two<float>(step_exponent);
        return truncated + ((included ? value < end : value <= end) ? 1 : 0);
    }

    int first_ = 0;
    uint32_t count_ = 0;
    float step_ = not_a_number<float>();
};

template <class ValueT, class IntervalT>
using interval_map = conditional<is_narrow_float<ValueT>, gridded_interval<ValueT, IntervalT>,
                                 scaled_interval<ValueT, IntervalT>>;

}  // namespace wavedice::detail
