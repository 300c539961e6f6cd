// A GPU fill of Sobol points. A thread keeps to one dimension, and leaps over a power of two of
// points at each step. So in either order, a warp writes adjacent elements at every step.
#pragma once

#include "../../stream/detail/addressing.hpp"
#include "../../stream/sobol_stream.hpp"
#include "../layout.hpp"
#include "stores.hpp"
#include "tiling.hpp"

namespace wavedice::detail {

template <class EngineT>
struct leaping_engine : engine_base<leaping_engine<EngineT>> {
    static constexpr bool checks_parameters = false;
    using word = typename EngineT::result_type;
    static constexpr bool is_quasi_random = true;

    EngineT points;
    sobol_leap<word> leap;

    WAVEDICE_FN static constexpr word(min)() { return 0; }
    WAVEDICE_FN static constexpr word(max)() { return ~word{0}; }
    WAVEDICE_FN word operator()() { return points.leap(leap); }
};

// A run is a dimension in dimension-major order, and the whole output in point-major order. A
// window is the elements of a run that its threads write in one step.
template <class PointsT, class SourceT, class ValueT>
class sobol_job {
public:
    sobol_job(const PointsT& from, const SourceT& source, ValueT* out, uint64_t points,
              point_order order)
        : from_(from),
          source_(source),
          out_(out),
          is_point_major_(order == point_order::point_major) {
        const uint64_t dimensions = from.dimensions;
        // A seek takes as long as a few dozen points, so a thread takes up to 256. A window is a
        // whole number of warps if there are points enough.
        const uint64_t per_thread =
            at_most(points * dimensions / (threads_of_a_full_card / 4) + 8, uint64_t{256});
        const uint64_t least_leap = at_least(points / per_thread, at_most(points, uint64_t{32}));
        while (uint64_t{1} << leap_bits_ < least_leap &&
               dimensions << (leap_bits_ + 1) <= max_tiling_threads)
            ++leap_bits_;
        if (dimensions << leap_bits_ > max_tiling_threads) refuse_fill("dimensions is above 2^29");
        threads_ = low(dimensions << leap_bits_);
        window_ = is_point_major_ ? threads_ : 1U << leap_bits_;
        run_length_ = is_point_major_ ? points * dimensions : points;
        whole_windows_ = low(run_length_ / window_);
        last_window_ = low(run_length_ % window_);
        by_dimensions_ = fixed_divisor(from.dimensions);
    }

    uint32_t blocks() const { return blocks_for(threads_); }

    WAVEDICE_FN void operator()(thread_place where) const {
        const uint32_t thread = where.thread();
        if (thread >= threads_) return;
        uint32_t dimension = is_point_major_ ? 0 : thread >> leap_bits_;
        uint64_t element = dimension * run_length_;

        // Rotate the window's threads, so that each warp starts on a sector's boundary.
        uint32_t k = thread - dimension * window_;
        const uint32_t skew = low(reinterpret_cast<std::uintptr_t>(out_ + element)) % sector_bytes /
                              uint32_t{sizeof(ValueT)};
        if (skew < window_) k += k < skew ? window_ - skew : 0 - skew;

        uint32_t steps = whole_windows_ + (k < last_window_ ? 1 : 0);
        element += k;
        if (is_point_major_) dimension = by_dimensions_.divide(k);
        const auto points = from_.get_unchecked_engine(dimension, k);
        leaping_engine<typename PointsT::point_engine> engine{
            {}, points, points.leap_of(leap_bits_)};
        ValueT* out = out_ + element;
        WAVEDICE_NO_UNROLL
        for (; steps != 0; --steps, element += window_, out += window_) {
            auto distribution = source_traits<SourceT>::at(source_, element);
            store_element(out, distribution(engine));
        }
    }

private:
    static constexpr uint32_t sector_bytes = 32;

    PointsT from_;
    SourceT source_;
    ValueT* out_;
    bool is_point_major_;
    int leap_bits_ = 1;
    uint32_t threads_;
    uint32_t window_;
    uint32_t last_window_;
    uint32_t whole_windows_;
    uint64_t run_length_;
    fixed_divisor by_dimensions_;
};

}  // namespace wavedice::detail
