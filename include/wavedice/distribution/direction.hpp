#pragma once

#include "../detail/math/elementary.hpp"
#include "vector_distribution.hpp"

namespace wavedice {

/// Unit vectors in the plane.
template <class ValueT = double, class MathT = hardware>
class circle_distribution
    : public fixed_cost_distribution<circle_distribution<ValueT, MathT>, array<ValueT, 2>,
                                     detail::words_in_one<ValueT>> {
    static_assert(detail::is_one_of<ValueT, float, double>,
                  "this distribution needs float or double");

public:
    WAVEDICE_FN constexpr detail::list<> parameter_rules() const { return {}; }

    WAVEDICE_FN array<array<ValueT, 2>, 1> transform(
        array<uint32_t, detail::words_in_one<ValueT>> words) const {
        return {{invert(detail::word_at<ValueT>(words))}};
    }

    template <class PointT>
    WAVEDICE_FN array<ValueT, 2> invert(PointT point) const {
        const auto direction =
            MathT::sincos(detail::resize_fraction<detail::word_for<ValueT>>(point));
        return {{direction.cosine, detail::unfused(direction.sine)}};
    }
};

/// Unit vectors in space: by Archimedes' theorem, a uniform height and a uniform angle.
template <class ValueT = double, class MathT = hardware>
class sphere_distribution
    : public detail::vector_distribution<sphere_distribution<ValueT, MathT>, ValueT, 2, 3> {
public:
    template <class PointT>
    WAVEDICE_FN array<ValueT, 3> invert(array<PointT, 2> point) const {
        const auto height = detail::tails<ValueT>::of(point[0]);
        const auto around = detail::scaled(circle_distribution<ValueT, MathT>().invert(point[1]),
                                           MathT::sqrt(4 * height.lower * height.upper));
        return {{around[0], around[1], height.lower - height.upper}};
    }
};

/// Unit vectors whose density is in proportion to their z, which is above 0. By Malley's method,
/// they are uniform points of the disk, lifted onto the sphere.
template <class ValueT = double, class MathT = hardware>
class cosine_hemisphere_distribution
    : public detail::vector_distribution<cosine_hemisphere_distribution<ValueT, MathT>, ValueT, 2,
                                         3> {
public:
    template <class PointT>
    WAVEDICE_FN array<ValueT, 3> invert(array<PointT, 2> point) const {
        const auto area = detail::tails<ValueT>::of(point[0]);
        const auto around = detail::scaled(circle_distribution<ValueT, MathT>().invert(point[1]),
                                           MathT::sqrt(area.lower));
        return {{around[0], around[1], MathT::sqrt(area.upper)}};
    }
};

}  // namespace wavedice
