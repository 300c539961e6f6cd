// Inputs for testing GEMM and other kernels. Each is a fixed-cost distribution like any other; wrap
// one in complex_distribution for complex elements.
#pragma once

#include "distribution/uniform_real.hpp"

namespace wavedice {

namespace detail {

// The bit fields of any floating-point type.
template <class ValueT>
struct float_fields : format<ValueT> {};
template <class RealT>
struct wide_float_fields {
    using bits_type = word_for<RealT>;
    static constexpr int fraction_bits = real_traits<RealT>::digits - 1;
    static constexpr bool has_zero = true;
    static constexpr bool has_infinity = true;
    static constexpr bits_type infinity = real_traits<RealT>::infinity_bits;

    WAVEDICE_FN static bits_type with_sign(bits_type magnitude, uint32_t negative) {
        return magnitude | negative * top_bit<bits_type>;
    }
};
template <>
struct float_fields<float> : wide_float_fields<float> {};
template <>
struct float_fields<double> : wide_float_fields<double> {};

// A distribution with no parameters, whose value is RuleT::value of one uniform word.
template <class RuleT, class ValueT, class WordT = uint32_t>
struct rule_distribution : fixed_cost_distribution<rule_distribution<RuleT, ValueT, WordT>, ValueT,
                                                   words_in_one<WordT>> {
    WAVEDICE_FN constexpr list<> parameter_rules() const { return {}; }
    WAVEDICE_FN array<ValueT, 1> transform(array<uint32_t, words_in_one<WordT>> words) const {
        return {{RuleT::template value<ValueT>(word_at<WordT>(words))}};
    }
    template <class PointT>
    WAVEDICE_FN ValueT invert(PointT point) const {
        return RuleT::template value<ValueT>(resize_fraction<WordT>(point));
    }
};

struct nan_rule {
    template <class ValueT, class WordT>
    WAVEDICE_FN static ValueT value(WordT word) {
        static_assert(is_float<ValueT>, "only floating-point types have a NaN");
        using fields = float_fields<ValueT>;
        if constexpr (fields::has_infinity) {
            const WordT payload =
                1 + multiply_high(word, WordT{(WordT{1} << fields::fraction_bits) - 1});
            return bit_cast<ValueT>(fields::with_sign(fields::infinity | payload, low(word) & 1));
        } else {
            return bit_cast<ValueT>(fields::with_sign(fields::nan, word & 1));
        }
    }
};

struct infinity_rule {
    template <class ValueT>
    WAVEDICE_FN static ValueT value(uint32_t word) {
        if constexpr (is_integer<ValueT>) {
            return static_cast<ValueT>(word >> 31 != 0 ? integer_max<ValueT>
                                                       : ~integer_max<ValueT>);
        } else {
            static_assert(float_fields<ValueT>::has_infinity, "this format has no infinity");
            return bit_cast<ValueT>(
                float_fields<ValueT>::with_sign(float_fields<ValueT>::infinity, ~word >> 31));
        }
    }
};

struct zero_rule {
    template <class ValueT>
    WAVEDICE_FN static ValueT value([[maybe_unused]] uint32_t word) {
        if constexpr (is_float<ValueT>) {
            static_assert(float_fields<ValueT>::has_zero, "this format has no zero");
            return bit_cast<ValueT>(float_fields<ValueT>::with_sign(0, ~word >> 31));
        } else {
            return zeroed<ValueT>();
        }
    }
};

template <int kDivisor>
struct small_integer_rule {
    template <class ValueT>
    WAVEDICE_FN static ValueT value(uint32_t word) {
        if constexpr (is_float<ValueT>) {
            static_assert(float_fields<ValueT>::has_zero, "this format holds only powers of two");
            // A format with two fraction bits cannot represent 9, so it uses the smaller range.
            constexpr bool narrow = sizeof(ValueT) == 2 || float_fields<ValueT>::fraction_bits < 3;
            const int n =
                static_cast<int>(multiply_high(word, narrow ? 5 : 10)) + (narrow ? -2 : 1);
            // A vectorised division could divide its unused lanes by 0, which may trap.
            return saturate_to<ValueT>(
                not_speculated(static_cast<wide_type<ValueT>>(n) / kDivisor));
        } else {
            static_assert(is_integer<ValueT> && kDivisor == 1,
                          "this type cannot hold these values");
            const uint32_t n = 1 + multiply_high(word, integer_max<ValueT> == 127 ? 3 : 10);
            return static_cast<ValueT>(n);
        }
    }
};

struct hpl_rule {
    template <class ValueT, class WordT>
    WAVEDICE_FN static ValueT value(WordT word) {
        return uniform_real_distribution<ValueT, closed_closed>(-0.5f, 0.5f).invert(word);
    }
};

struct low_precision_rule {
    template <class ValueT, class WordT>
    WAVEDICE_FN static ValueT value(WordT word) {
        if constexpr (is_integer<ValueT>) {
            const int n = nearest_integer(
                uniform_real_distribution<float, closed_closed>(-6, 6).invert(word));
            return static_cast<ValueT>(is_unsigned_integer<ValueT> ? at_least(n, 0) : n);
        } else {
            return uniform_real_distribution<ValueT, closed_closed>(-6, 6).invert(word);
        }
    }
};

struct ascii_rule {
    template <class ValueT>
    WAVEDICE_FN static ValueT value(uint32_t word) {
        static_assert(is_integer<ValueT>, "characters need an integer type");
        const uint32_t code = ' ' + multiply_high(word, 95);
        return static_cast<ValueT>(code);
    }
};

}  // namespace detail

/// NaNs, including signalling ones, with a random sign and payload where the format has more than
/// one NaN.
template <class ValueT>
using nan_distribution =
    detail::rule_distribution<detail::nan_rule, ValueT, detail::word_for<ValueT>>;

/// Plus or minus infinity. For an integer type, its minimum or maximum.
template <class ValueT>
using infinity_distribution = detail::rule_distribution<detail::infinity_rule, ValueT>;

/// +0 or -0, where the type has both.
template <class ValueT>
using zero_distribution = detail::rule_distribution<detail::zero_rule, ValueT>;

/// Integers whose sums stay exact: 1 to 10; -2 to 2 for 16-bit floats and e5m2; 1 to 3 for int8.
template <class ValueT>
using small_integer_distribution = detail::rule_distribution<detail::small_integer_rule<1>, ValueT>;

/// The values of small_integer_distribution, divided by 10 and rounded.
template <class ValueT>
using tenths_distribution = detail::rule_distribution<detail::small_integer_rule<10>, ValueT>;

/// Uniform on [-0.5, 0.5], as in the HPL benchmark.
template <class ValueT>
using hpl_distribution =
    detail::rule_distribution<detail::hpl_rule, ValueT, detail::word_for<ValueT>>;

/// Uniform on [-6, 6], the range of the narrowest floats. An integer is rounded and saturates.
template <class ValueT>
using low_precision_distribution =
    detail::rule_distribution<detail::low_precision_rule, ValueT, detail::word_for<ValueT>>;

/// Printable ASCII, from the space to the tilde.
template <class ValueT = char>
using ascii_distribution = detail::rule_distribution<detail::ascii_rule, ValueT>;

}  // namespace wavedice
