// Draws from a quasi-random engine. Each value is a distribution's invert() of one output, or of
// one for each of its variables.
#pragma once

#include "distribution_base.hpp"

namespace wavedice::detail {

template <class DistributionT, class WordT>
using inverse_argument = conditional<DistributionT::dimensions_in == 1, WordT,
                                     array<WordT, DistributionT::dimensions_in>>;
template <class DistributionT>
using inverse_of_32 = decltype(declval<const DistributionT&>().invert(
    declval<inverse_argument<DistributionT, uint32_t>>()));
template <class DistributionT>
using inverse_of_64 = decltype(declval<const DistributionT&>().invert(
    declval<inverse_argument<DistributionT, uint64_t>>()));

template <class ValueT>
WAVEDICE_HOST_DEVICE ValueT decay_argument(ValueT);

// The parameter type of an invert() that is neither a template nor overloaded.
template <class ResultT, class ClassT, class PointT>
WAVEDICE_HOST_DEVICE PointT get_point_type(ResultT (ClassT::*)(PointT) const);
template <class ResultT, class PointT>
WAVEDICE_HOST_DEVICE PointT get_point_type(ResultT (*)(PointT));
template <class DistributionT>
using declared_point_of = decltype(decay_argument(get_point_type(&DistributionT::invert)));

// A point is a fraction, so for an invert() of one width it is rescaled and not converted.
template <class DistributionT, class PointT>
WAVEDICE_FN auto invert_point(const DistributionT& distribution, PointT point) {
    using declared = detected_or<PointT, declared_point_of, DistributionT>;
    if constexpr (is_unsigned_integer<PointT> && is_unsigned_integer<declared>) {
        return distribution.invert(resize_fraction<declared>(point));
    } else {
        return distribution.invert(point);
    }
}

template <class DistributionT, class EngineT>
WAVEDICE_FN typename DistributionT::result_type invert_next(const DistributionT& distribution,
                                                            EngineT& engine) {
    using traits = engine_traits<EngineT>;
    constexpr int dimensions = DistributionT::dimensions_in;
    static_assert(traits::bits == 32 ? is_detected<inverse_of_32, DistributionT>
                                     : is_detected<inverse_of_64, DistributionT>,
                  "a quasi-random engine needs one point for each value, but this distribution has "
                  "no inverse CDF: rejection would break the sequence's uniformity");
    static_assert(dimensions == 1 || traits::walks_dimensions,
                  "this distribution needs several dimensions for each value, but the engine walks "
                  "only one: draw from a Sobol stream's point(k)");
    check_draw<EngineT>(distribution);
    array<typename traits::output, dimensions> point;
    WAVEDICE_UNROLL
    for (int i = 0; i < dimensions; ++i) point[i] = next_output(engine);
    if constexpr (dimensions == 1) {
        return invert_point(distribution, point[0]);
    } else {
        return distribution.invert(point);
    }
}

template <int kCount, class DistributionT, class EngineT>
WAVEDICE_FN auto invert_points(const DistributionT& distribution, EngineT& engine) {
    auto values = zeroed<array<typename DistributionT::result_type, kCount>>();
    if constexpr (engine_traits<EngineT>::has_batches && kCount > 1 &&
                  DistributionT::dimensions_in == 1 && is_detected<inverse_of_32, DistributionT>) {
        using point = typename engine_traits<EngineT>::output;
        check_draw<EngineT>(distribution);
        const auto points = engine.template next<kCount>();
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) values[i] = invert_point(distribution, point{points[i]});
    } else {
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) values[i] = invert_next(distribution, engine);
    }
    return values;
}

}  // namespace wavedice::detail
