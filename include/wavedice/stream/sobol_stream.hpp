#pragma once

#include "../detail/checks.hpp"
#include "../quasi/owen_sobol.hpp"
#include "../quasi/sobol_index.hpp"

namespace wavedice {
namespace detail {

template <class PointsT>
using scramble_seed_of = decltype(declval<const PointsT&>().seed);

template <class PointsT>
WAVEDICE_FN auto get_first_index(const PointsT& points) {
    return
        typename PointsT::index_type(static_cast<typename PointsT::coordinate_type>(points.offset));
}

// One coordinate of the stream's first point, whose index is given. Past the last dimension it is
// padding: SplitMix64's output for the point, from a state that is a hash of the dimension and of
// any seed.
template <class PointsT, class WordT = typename PointsT::coordinate_type>
WAVEDICE_FN WordT get_coordinate(const PointsT& points, uint64_t dimension,
                                 const typename PointsT::index_type& index) {
    if (WAVEDICE_USUALLY(dimension < points.dimensions))
        return points.get_unchecked_coordinate(low(dimension), index);
    constexpr uint64_t step = 0x9E3779B97F4A7C15;
    uint64_t start = (dimension + 1) * step;
    if constexpr (is_detected<scramble_seed_of, PointsT>) start += mix_bits(points.seed + step);
    return resize_fraction<WordT>(mix_bits(mix_bits(start) + points.offset * step));
}

// The engine that `at` draws from. It walks one dimension, which may be padding.
template <class PointsT>
struct coordinate_engine {
    using result_type = typename PointsT::coordinate_type;
    static constexpr bool is_quasi_random = true;
    WAVEDICE_FN static constexpr result_type(min)() { return 0; }
    WAVEDICE_FN static constexpr result_type(max)() { return ~result_type{0}; }

    PointsT points;
    uint32_t dimension;

    WAVEDICE_FN result_type operator()() {
        const result_type coordinate = get_coordinate(points, dimension, get_first_index(points));
        ++points.offset;
        return coordinate;
    }
};

// This is on in every build, since the engine would read past the direction numbers.
WAVEDICE_FN void check_dimension(uint32_t dimension, uint32_t dimension_count) {
    if (WAVEDICE_USUALLY(dimension < dimension_count)) return;
    WAVEDICE_ALWAYS_STOP("the dimension of a Sobol stream's engine is past the stream's last");
}

}  // namespace detail

/// One point of any Sobol stream, as an engine: its outputs are the point's coordinates in turn.
/// Past the last dimension they are independent pseudo-random values.
template <class PointsT>
class sobol_point : public detail::engine_base<sobol_point<PointsT>> {
public:
    using result_type = typename PointsT::coordinate_type;
    static constexpr bool is_quasi_random = true;
    static constexpr bool walks_dimensions = true;

    WAVEDICE_FN static constexpr result_type(min)() { return 0; }
    WAVEDICE_FN static constexpr result_type(max)() { return ~result_type{0}; }

    sobol_point() = default;
    WAVEDICE_FN sobol_point(const PointsT& points, uint64_t index)
        : points_(points.after(index)), index_(detail::get_first_index(points_)), dimension_(0) {}

    WAVEDICE_FN result_type operator()() {
        return detail::get_coordinate(points_, dimension_++, index_);
    }

    /// Skips n dimensions.
    WAVEDICE_FN void discard(uint64_t n) { dimension_ += detail::at_most(n, uint64_t{1} << 32); }

    /// The dimension of the next draw.
    WAVEDICE_FN uint64_t dimension() const { return dimension_; }

    /// Whether more dimensions have been drawn or skipped than the stream has.
    WAVEDICE_FN bool is_exhausted() const { return dimension_ > points_.dimensions; }

    WAVEDICE_FN friend bool operator==(const sobol_point& a, const sobol_point& b) {
        return a.points_ == b.points_ && a.dimension_ == b.dimension_;
    }
    WAVEDICE_FN friend bool operator!=(const sobol_point& a, const sobol_point& b) {
        return !(a == b);
    }

private:
    PointsT points_;
    typename PointsT::index_type index_;
    uint64_t dimension_;
};

/// The points of a Sobol sequence from `offset` on, in its first `dimensions` dimensions. It holds
/// the pointer to what sobol_directions gave.
template <class WordT>
struct sobol_stream {
    using point_engine = sobol_engine<WordT>;
    using coordinate_type = WordT;
    using index_type = detail::sobol_index<WordT>;

    const WordT* directions;
    uint32_t dimensions;
    uint64_t offset;

    sobol_stream() = default;
    WAVEDICE_FN constexpr sobol_stream(const WordT* vectors, uint32_t count,
                                       uint64_t first_point = 0)
        : directions(vectors), dimensions(count), offset(first_point) {}

    /// The engine that walks one dimension from `point` on. The dimension must be one of the
    /// stream's, or the program stops.
    WAVEDICE_FN point_engine engine(uint32_t dimension, uint64_t point = 0) const {
        detail::check_dimension(dimension, dimensions);
        return get_unchecked_engine(dimension, point);
    }
    // The same with no check.
    WAVEDICE_FN point_engine get_unchecked_engine(uint32_t dimension, uint64_t point) const {
        return point_engine(directions + size_t{dimension} * detail::bit_width<WordT>,
                            offset + point);
    }
    WAVEDICE_FN WordT get_unchecked_coordinate(uint32_t dimension, const index_type& index) const {
        return index.get_coordinate(directions, dimension);
    }

    WAVEDICE_FN sobol_stream after(uint64_t points) const {
        return {directions, dimensions, offset + points};
    }

    /// The engine whose draws are the dimensions of point k, in turn.
    WAVEDICE_FN sobol_point<sobol_stream> point(uint64_t k) const { return {*this, k}; }

    WAVEDICE_FN friend bool operator==(const sobol_stream& a, const sobol_stream& b) {
        return a.directions == b.directions && a.dimensions == b.dimensions && a.offset == b.offset;
    }
    WAVEDICE_FN friend bool operator!=(const sobol_stream& a, const sobol_stream& b) {
        return !(a == b);
    }
};

/// The same points under the Owen scramble that `seed` picks.
template <class WordT>
struct owen_sobol_stream {
    using point_engine = owen_sobol_engine<WordT>;
    using coordinate_type = WordT;
    using index_type = detail::sobol_index<WordT>;

    const WordT* directions;
    uint32_t dimensions;
    uint64_t seed;
    uint64_t offset;

    owen_sobol_stream() = default;
    template <class CountT, class SeedT, class OffsetT = int, class = detail::if_any_is_real<SeedT>>
    owen_sobol_stream(const WordT*, CountT, SeedT integer_seed, OffsetT = 0) = delete;
    WAVEDICE_FN constexpr owen_sobol_stream(const WordT* vectors, uint32_t count, uint64_t key,
                                            uint64_t first_point = 0)
        : directions(vectors), dimensions(count), seed(key), offset(first_point) {}

    WAVEDICE_FN point_engine engine(uint32_t dimension, uint64_t point = 0) const {
        detail::check_dimension(dimension, dimensions);
        return get_unchecked_engine(dimension, point);
    }
    WAVEDICE_FN point_engine get_unchecked_engine(uint32_t dimension, uint64_t point) const {
        return {directions + size_t{dimension} * detail::bit_width<WordT>, seed, dimension,
                offset + point};
    }
    WAVEDICE_FN WordT get_unchecked_coordinate(uint32_t dimension, const index_type& index) const {
        return detail::owen_scramble(index.get_coordinate(directions, dimension),
                                     detail::get_owen_keys<WordT>(seed, dimension));
    }

    WAVEDICE_FN owen_sobol_stream after(uint64_t points) const {
        return {directions, dimensions, seed, offset + points};
    }

    WAVEDICE_FN sobol_point<owen_sobol_stream> point(uint64_t k) const { return {*this, k}; }

    WAVEDICE_FN friend bool operator==(const owen_sobol_stream& a, const owen_sobol_stream& b) {
        return a.directions == b.directions && a.dimensions == b.dimensions && a.seed == b.seed &&
               a.offset == b.offset;
    }
    WAVEDICE_FN friend bool operator!=(const owen_sobol_stream& a, const owen_sobol_stream& b) {
        return !(a == b);
    }
};

/// The value at one coordinate of one point, of any Sobol stream.
template <class PointsT, class DistributionT, class = typename PointsT::coordinate_type>
WAVEDICE_FN auto at(const PointsT& s, DistributionT distribution, uint64_t point,
                    uint32_t dimension) {
    detail::coordinate_engine<PointsT> engine{s.after(point), dimension};
    return distribution(engine);
}

}  // namespace wavedice
