#pragma once

#include "../detail/math/elementary.hpp"
#include "discrete.hpp"

namespace wavedice {

namespace detail {

template <class RealT>
struct piece {
    RealT low;
    RealT high;
    RealT tilt;  // the density at `low`, over the sum of those at both ends
};

}  // namespace detail

/// Draws from a piecewise table, which must outlive it: a piece as from a discrete table, and then
/// a place within it by the inverse CDF. The bits are the same on every platform. A
/// default-constructed functor is invalid.
template <class ValueT, class MemoryT>
class piecewise_distribution
    : public fixed_cost_distribution<piecewise_distribution<ValueT, MemoryT>, ValueT, 4> {
public:
    using memory_type = MemoryT;

    piecewise_distribution() = default;
    WAVEDICE_CONSTEXPR_FN piecewise_distribution(discrete_distribution<MemoryT> choice,
                                                 const detail::piece<ValueT>* pieces)
        : choice_(choice), pieces_(pieces) {}

    /// These two read the table.
    WAVEDICE_FN ValueT(min)() const { return pieces_[0].low; }
    WAVEDICE_FN ValueT(max)() const { return pieces_[(choice_.max)()].high; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const { return choice_.parameter_rules(); }

    WAVEDICE_FN array<ValueT, 1> transform(array<uint32_t, 4> words) const {
        if (!this->valid()) return {{detail::not_a_number<ValueT>()}};
        return {{place_in(pieces_[choice_.transform({{words[0], words[1]}})[0]],
                          detail::unit_midpoint<ValueT>(detail::word_at<ValueT>(words, 2)))}};
    }

    template <class PointT>
    WAVEDICE_FN ValueT invert(PointT point) const {
        if (!this->valid()) return detail::not_a_number<ValueT>();
        const uint32_t index = choice_.invert(point);
        return place_in(pieces_[index], static_cast<ValueT>(choice_.place_within(index, point)));
    }

private:
    // On [0, 1] the CDF is 2 t x + (1 - 2 t) x^2, for a tilt t. This form of its root never
    // cancels.
    WAVEDICE_FN static ValueT place_in(detail::piece<ValueT> own, ValueT u) {
        using namespace detail;
        const ValueT t = own.tilt;
        ValueT x = u;
        if (t != ValueT(0.5))
            x = u / (t + portable::sqrt(fma(1 - u, t * t, u * ((1 - t) * (1 - t)))));
        const ValueT highest = own.low < own.high ? next_below(own.high) : own.high;
        return at_most_end(quiet_fma(x, own.high - own.low, own.low), highest);
    }

    discrete_distribution<MemoryT> choice_;
    const detail::piece<ValueT>* pieces_ = nullptr;
};

}  // namespace wavedice
