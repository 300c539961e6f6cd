#pragma once

#include "../../detail/math/float_format.hpp"
#include "../../detail/word_source.hpp"
#include "draw_checks.hpp"
#include "real_argument.hpp"

namespace wavedice::detail {

// The ends of an unbounded support. For a real they are the infinities, if its format has them.
template <class ValueT>
WAVEDICE_FN ValueT greatest_of() {
    if constexpr (is_integer<ValueT>) {
        return integer_max<ValueT>;
    } else {
        return round_to<ValueT>(infinite<wide_type<ValueT>>());
    }
}
template <class RealT>
WAVEDICE_FN RealT least_of() {
    return round_to<RealT>(-infinite<wide_type<RealT>>());
}

// What a draw from an invalid distribution gives.
template <class ValueT>
WAVEDICE_FN ValueT invalid_result() {
    if constexpr (is_integer<ValueT>) {
        return integer_max<ValueT>;
    } else if constexpr (is_same<ValueT, bool>) {
        return false;
    } else if constexpr (is_float<ValueT>) {
        return round_to<ValueT>(not_a_number<wide_type<ValueT>>());
    } else if constexpr (is_array<ValueT>) {
        return collect<int{ValueT::size()}>(
            [](int /*i*/) { return invalid_result<typename ValueT::value_type>(); });
    } else {
        // Bytes of all ones, which make a real member NaN.
        return bit_cast<ValueT>(
            collect<int{sizeof(ValueT)}>([](int /*i*/) { return uint8_t{0xff}; }));
    }
}

// What every distribution has. One of ours supplies parameter_rules(). This base has no min() or
// max(), which would hide the GPU's functions of those names in a user's distribution.
template <class DistributionT, class ResultT>
struct distribution_base : distribution_defaults {
    using wavedice_self = DistributionT;
    using call_owner = DistributionT;  // the class that declares operator()
    using result_type = ResultT;

    WAVEDICE_CONSTEXPR_FN bool valid() const {
        if constexpr (is_detected<rules_of, DistributionT>) {
            return all_hold(self().parameter_rules());
        } else {
            return true;
        }
    }

    WAVEDICE_FN void reset() {}

protected:
    WAVEDICE_FN constexpr const DistributionT& self() const {
        return static_cast<const DistributionT&>(*this);
    }
};

// Compares what our distribution holds, and nothing that a subclass adds.
template <class DistributionT, class ResultT, class = rules_of<DistributionT>>
WAVEDICE_FN bool operator==(const distribution_base<DistributionT, ResultT>& a,
                            const distribution_base<DistributionT, ResultT>& b) {
    const auto& x = static_cast<const DistributionT&>(a);
    const auto& y = static_cast<const DistributionT&>(b);
    if constexpr (DistributionT::values_out > 1) {
        if (!(x.get_cache() == y.get_cache())) return false;
    }
    return same_parameters(x.parameter_rules(), y.parameter_rules());
}
template <class DistributionT, class ResultT, class = rules_of<DistributionT>>
WAVEDICE_FN bool operator!=(const distribution_base<DistributionT, ResultT>& a,
                            const distribution_base<DistributionT, ResultT>& b) {
    return !(a == b);
}

}  // namespace wavedice::detail
