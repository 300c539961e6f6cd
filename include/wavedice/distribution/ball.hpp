#pragma once

#include "direction.hpp"

namespace wavedice {

namespace detail {

// A direction's length may be above 1 by its rounding errors, and by those of a GPU's sine and
// cosine. A radius that stops this far short of 1 keeps every point inside.
template <class RealT>
WAVEDICE_FN RealT inner_radius(RealT radius) {
    return at_most(radius, 1 - power_of_two<RealT>(sizeof(RealT) == 4 ? -20 : -50));
}

}  // namespace detail

/// Uniform points inside the unit circle.
template <class ValueT = double, class MathT = hardware>
class disk_distribution
    : public detail::vector_distribution<disk_distribution<ValueT, MathT>, ValueT, 2, 2> {
public:
    template <class PointT>
    WAVEDICE_FN array<ValueT, 2> invert(array<PointT, 2> point) const {
        using namespace detail;
        return scaled(circle_distribution<ValueT, MathT>().invert(point[1]),
                      inner_radius(MathT::sqrt(unit_midpoint<ValueT>(point[0]))));
    }
};

/// Uniform points inside the unit sphere.
template <class ValueT = double, class MathT = hardware>
class ball_distribution
    : public detail::vector_distribution<ball_distribution<ValueT, MathT>, ValueT, 3, 3> {
public:
    template <class PointT>
    WAVEDICE_FN array<ValueT, 3> invert(array<PointT, 3> point) const {
        using namespace detail;
        const ValueT log_volume = MathT::log2(unit_midpoint<ValueT>(point[0]));
        return scaled(
            sphere_distribution<ValueT, MathT>().invert(array<PointT, 2>{{point[1], point[2]}}),
            inner_radius(MathT::exp2(unfused_product(log_volume, ValueT(1) / 3))));
    }
};

}  // namespace wavedice
