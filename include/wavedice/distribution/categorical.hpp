#pragma once

#include "../detail/math/float_format.hpp"
#include "detail/scales.hpp"
#include "fixed_cost.hpp"
#include "integer_argument.hpp"

namespace wavedice {

namespace detail {

// Evaluates the inverse CDF at a 64-bit uniform, in three passes over the entries. It sums in
// double. A GPU first tries a short row in floats, with a bound on their error.
template <class DistributionT, class ScaleT, class ValueT>
class scanning_distribution : public fixed_cost_distribution<DistributionT, uint32_t, 2> {
    static_assert(is_float<ValueT>, "weights and logits need a floating-point type");

public:
    static constexpr bool only_stores_pointer = true;
    static constexpr bool has_long_code = true;

    WAVEDICE_CONSTEXPR_FN scanning_distribution(const ValueT* entries,
                                                integer_argument<uint32_t> count)
        : entries_(entries), count_(count.fits ? count.value : 0) {}

    WAVEDICE_FN constexpr const ValueT* data() const { return entries_; }
    WAVEDICE_FN constexpr uint32_t size() const { return count_; }
    WAVEDICE_FN uint32_t(min)() const { return 0; }
    WAVEDICE_FN uint32_t(max)() const { return count_ - 1; }

    // The entries are not read here, since they may be on another device.
    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        return list_of(parameter<must_be::not_null>("data", entries_),
                       jointly{"size must be from 1 to 2^32 - 1", count_ > 0},
                       parameter<must_be::anything>("size", count_));
    }

    WAVEDICE_FN array<uint32_t, 1> transform(array<uint32_t, 2> words) const {
        return {{invert(word_at<uint64_t>(words))}};
    }

    template <class PointT>
    WAVEDICE_FN uint32_t invert(PointT point) const {
        if (!this->valid()) return none;
        if constexpr (is_device_code && is_same<wide_type<ValueT>, float>) {
            if (count_ <= max_approximate_count) {
                const auto estimate = search_approximately(resize_fraction<uint32_t>(point));
                if (estimate.is_final) return estimate.value;
            }
        }
        return search(unit_midpoint<double>(point));
    }

    // For a build with checks. The distribution must be valid.
    WAVEDICE_FN bool has_valid_entries() const { return search(0.5) != none; }

private:
    static constexpr uint32_t none = integer_max<uint32_t>;

    // The probability that the search in floats is not final grows as the square of the count.
    static constexpr uint32_t max_approximate_count = 128;

    // Each of the two sums is within count_ 2^-24 of the total, and the weights and u add less than
    // 2^-19. The index is final if no partial sum is that near the target.
    WAVEDICE_FN tentative<uint32_t> search_approximately(uint32_t word) const {
        float top = 0;
        if constexpr (ScaleT::needs_top) {
            top = widen(entries_[0]);
            for (uint32_t i = 0; i < count_; ++i) top = at_least(top, widen(entries_[i]));
        }
        uint32_t greatest_key = 0;
        float total = 0;
        for (uint32_t i = 0; i < count_; ++i) {
            greatest_key = at_least(greatest_key, ScaleT::approximate_key(widen(entries_[i])));
            total += ScaleT::approximate_weight(widen(entries_[i]), top);
        }
        if (greatest_key >= ScaleT::approximate_key_limit || !is_finite(top) || total < 0x1p-60f)
            return {0, false};

        float shortfall = unit_midpoint<float>(word) * total;
        float min_distance = total;
        uint32_t index = count_;
        for (uint32_t i = 0; i < count_; ++i) {
            shortfall -= ScaleT::approximate_weight(widen(entries_[i]), top);
            min_distance = at_most(min_distance, absolute(shortfall));
            index -= bits_of(shortfall) >> 31;
        }
        return {index, min_distance > static_cast<float>(count_ + 16) * 0x1p-23f * total};
    }

    WAVEDICE_FN uint32_t search(double u) const {
        auto top = widen(entries_[0]);
        auto least = top;
        for (uint32_t i = 0; i < count_; ++i) {
            if (is_nan(widen(entries_[i]))) return none;
            top = at_least(top, widen(entries_[i]));
            least = at_most(least, widen(entries_[i]));
        }
        const auto get_positive_sum = [&] {
            double sum = 0;
            WAVEDICE_NO_UNROLL
            for (uint32_t i = 0; i < count_; ++i) sum = add_weight(sum, widen(entries_[i]));
            return sum;
        };
        if (!ScaleT::allows(least, top, get_positive_sum)) return none;
        if (!is_finite(top)) return search_infinite(u, top);
        const auto weight_of = [&](uint32_t i) {
            return at_least(ScaleT::weight(not_speculated(widen(entries_[i])), top), 0.0);
        };
        double total = 0;
        for (uint32_t i = 0; i < count_; ++i) total += weight_of(i);

        const double target = u * total;
        uint32_t found = none;
        double sum = 0;
        for (uint32_t i = 0; i < count_ && sum <= target; ++i) {
            const double weight = weight_of(i);
            if (weight > 0) found = i;
            sum += weight;
        }
        return found;
    }

    // In the limit, the infinite entries share all of the probability equally.
    template <class RealT>
    WAVEDICE_FN uint32_t search_infinite(double u, RealT infinity) const {
        const auto is_infinite = [&](uint32_t i) {
            return bits_of(widen(entries_[i])) == bits_of(infinity);
        };
        uint32_t total = 0;
        WAVEDICE_NO_UNROLL
        for (uint32_t i = 0; i < count_; ++i) total += is_infinite(i) ? 1 : 0;
        uint32_t to_skip = at_most(truncated<uint32_t>(u * total), total - 1);
        uint32_t found = 0;
        WAVEDICE_NO_UNROLL
        while (!is_infinite(found) || to_skip-- != 0) ++found;
        return found;
    }

    const ValueT* entries_;
    uint32_t count_;
};

}  // namespace detail

/// An index, in proportion to `count` weights, with no table: each draw reads them. Infinite
/// weights share the draws equally. A negative or NaN weight, or all zeros, give UINT32_MAX.
template <class ValueT = double>
class categorical_distribution
    : public detail::scanning_distribution<categorical_distribution<ValueT>, detail::weight_scale,
                                           ValueT> {
public:
    WAVEDICE_CONSTEXPR_FN categorical_distribution(const ValueT* weights,
                                                   integer_argument<uint32_t> count)
        : categorical_distribution::scanning_distribution(weights, count) {}
};

/// The same in proportion to exp(logit). A logit of minus infinity is never drawn.
template <class ValueT = double>
class logit_categorical_distribution
    : public detail::scanning_distribution<logit_categorical_distribution<ValueT>,
                                           detail::logit_scale, ValueT> {
public:
    WAVEDICE_CONSTEXPR_FN logit_categorical_distribution(const ValueT* logits,
                                                         integer_argument<uint32_t> count)
        : logit_categorical_distribution::scanning_distribution(logits, count) {}
};

}  // namespace wavedice
