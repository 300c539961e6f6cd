#pragma once

#include "fixed_cost.hpp"

namespace wavedice {

/// Laid out as std::complex, hipFloatComplex and cuComplex are. `fill` writes any of them.
template <class ValueT>
struct complex {
    ValueT x;  ///< the real part
    ValueT y;
};

/// Two independent values of a fixed-cost distribution, as the real and the imaginary part.
template <class PartT>
class complex_distribution
    : public fixed_cost_distribution<complex_distribution<PartT>,
                                     complex<typename PartT::result_type>,
                                     2 * PartT::words_in / PartT::values_out> {
    static_assert(PartT::values_out <= 2, "the parts must come one or two at a time");

public:
    static constexpr int dimensions_in = 2;
    using memory_type = typename PartT::memory_type;

    complex_distribution() = default;
    WAVEDICE_CONSTEXPR_FN explicit complex_distribution(PartT part) : part_(part) {}

    /// From the arguments of PartT's constructor, as per_element gives them.
    template <class FirstT, class... RestT,
              class = detail::enable_if<!detail::is_one_of<FirstT, PartT, complex_distribution>>>
    WAVEDICE_CONSTEXPR_FN explicit complex_distribution(FirstT first, RestT... rest)
        : part_(first, rest...) {}

    WAVEDICE_FN constexpr PartT part() const { return part_; }
    WAVEDICE_CONSTEXPR_FN bool valid() const { return part_.valid(); }

    template <class SameT = PartT>
    WAVEDICE_CONSTEXPR_FN detail::rules_of<SameT> parameter_rules() const {
        return part_.parameter_rules();
    }

    WAVEDICE_FN array<complex<typename PartT::result_type>, 1> transform(
        array<uint32_t, 2 * PartT::words_in / PartT::values_out> words) const {
        const auto parts = detail::transform_groups(part_, words);
        return {{{parts[0], parts[1]}}};
    }

    template <class PointT, class SameT = PartT, class = detail::inverse_of_32<SameT>>
    WAVEDICE_FN complex<typename PartT::result_type> invert(array<PointT, 2> point) const {
        return {detail::invert_point(part_, point[0]), detail::invert_point(part_, point[1])};
    }

private:
    PartT part_;
};

}  // namespace wavedice
