// The increments of a Brownian motion in time order, from the weights of a brownian_bridge_plan.
#pragma once

#include "../distribution/discrete.hpp"
#include "../distribution/draw.hpp"
#include "../distribution/normal.hpp"
#include "../quasi/detail/bridge_schedule.hpp"
#include "sobol_stream.hpp"

namespace wavedice {
namespace detail {

// Walks the bridge's tree depth first: see bridge_scheduler.hpp. The stack moves its elements,
// since a variable index would put it in scratch memory.
template <class RealT, int kFactorCount, class NormalsT>
class bridged_source {
public:
    using values = array<RealT, kFactorCount>;

    WAVEDICE_FN explicit bridged_source(NormalsT get_normal) : get_normal_(get_normal) {}

    WAVEDICE_FN values draw_step(const bridge_schedule<RealT>& schedule, int step) {
        if (step % 2 != 0) return remainder_;
        values part = pop_front(stack_);
        WAVEDICE_NO_UNROLL
        while (true) {
            const bridge_split<RealT> split = schedule.splits[split_index_++];
            WAVEDICE_UNROLL
            for (int factor = 0; factor < kFactorCount; ++factor) {
                const RealT whole = part[factor];
                const auto z = static_cast<RealT>(
                    get_normal_(split.first_dimension + static_cast<uint32_t>(factor)));
                part[factor] = fma(split.stddev, z, unfused_product(split.share, whole));
                remainder_[factor] = whole - part[factor];
            }
            if (split.is_last != 0) return part;
            WAVEDICE_UNROLL
            for (int i = bridge_stack_depth - 1; i > 0; --i) stack_[i] = stack_[i - 1];
            stack_[0] = remainder_;
        }
    }

private:
    NormalsT get_normal_;
    array<values, bridge_stack_depth> stack_{};
    values remainder_{};
    uint32_t split_index_ = 0;
};

// The normals of a Sobol point, counted from its next dimension.
template <class RealT, class MathT, class PointT>
struct point_normals {
    PointT first;

    WAVEDICE_FN RealT operator()(uint32_t dimension) const {
        PointT point = first;
        point.discard(dimension);
        return normal_distribution<RealT, MathT>()(point);
    }
};

// Pseudo-random normals gain nothing from a bridge. EngineT may be a reference.
template <class RealT, int kFactorCount, class MathT, class EngineT>
struct sequential_source {
    EngineT engine;
    normal_distribution<RealT, MathT> normal;

    WAVEDICE_FN array<RealT, kFactorCount> draw_step(const bridge_schedule<RealT>& schedule,
                                                     int step) {
        const auto z = draw<kFactorCount>(normal, engine);
        return collect<kFactorCount>(
            [&](int factor) { return unfused_product(schedule.steps[step].stddev, z[factor]); });
    }
};

}  // namespace detail

/// One path. Each call of next() gives the next step's increments of kFactorCount independent
/// standard Brownian motions.
template <class RealT, int kFactorCount, class SourceT>
class brownian_increments {
public:
    WAVEDICE_FN brownian_increments(detail::bridge_schedule<RealT> schedule, SourceT source)
        : schedule_(schedule), source_(source) {
        const bool has_same_factors = schedule.factor_count == kFactorCount;
        WAVEDICE_CHECK(has_same_factors, "increments: kFactorCount is not the plan's factor_count");
        if (!has_same_factors) schedule_.step_count = 0;
    }

    /// NaN after the last step, or if kFactorCount is not the plan's factor_count.
    WAVEDICE_FN array<RealT, kFactorCount> next() {
        const bool has_step = step_ < schedule_.step_count;
        WAVEDICE_CHECK(has_step, "brownian_increments: more calls of next() than step_count");
        if (WAVEDICE_USUALLY(has_step)) return source_.draw_step(schedule_, step_++);
        return detail::collect<kFactorCount>([](int) { return detail::not_a_number<RealT>(); });
    }

private:
    detail::bridge_schedule<RealT> schedule_;
    SourceT source_;
    int step_ = 0;
};

/// Draws paths by a brownian_bridge_plan or a device_brownian_bridge_plan, which must outlive it.
/// MemoryT is host_memory or device_memory.
template <class RealT, class MemoryT>
class brownian_motion {
public:
    brownian_motion() = default;
    WAVEDICE_FN constexpr explicit brownian_motion(detail::bridge_schedule<RealT> schedule)
        : schedule_(schedule) {}

    WAVEDICE_FN int step_count() const { return schedule_.step_count; }
    WAVEDICE_FN int factor_count() const { return schedule_.factor_count; }
    WAVEDICE_FN uint32_t dimension_count() const {
        return static_cast<uint32_t>(step_count() * factor_count());
    }

    /// times[step] - times[step - 1], or NaN if there is no such step.
    WAVEDICE_FN RealT step_duration(int step) const {
        const bool has_step = step >= 0 && step < step_count();
        WAVEDICE_CHECK(has_step, "step_duration: step is not from 0 to step_count - 1");
        return has_step ? schedule_.steps[step].duration : detail::not_a_number<RealT>();
    }

    /// The path of a Sobol point, which skips the dimension_count() dimensions that the path takes.
    /// A pseudo-random engine is drawn from at each step, so a named one must outlive the path.
    template <int kFactorCount = 1, class MathT = hardware, class EngineT>
    WAVEDICE_FN auto increments(EngineT&& engine) const {
        using engine_type = detail::remove_reference<EngineT>;
        using traits = detail::engine_traits<engine_type>;
        static_assert(traits::walks_dimensions || !traits::is_quasi_random,
                      "a path needs a dimension for each step, but the engine walks only one: draw "
                      "from a Sobol stream's point(k)");
        if constexpr (traits::walks_dimensions) {
            const detail::point_normals<RealT, MathT, engine_type> normals{engine};
            engine.discard(dimension_count());
            return increments_from_normals<kFactorCount>(normals);
        } else {
            using source = detail::sequential_source<RealT, kFactorCount, MathT, EngineT>;
            return brownian_increments<RealT, kFactorCount, source>(schedule_, source{engine, {}});
        }
    }

    /// The path of the standard normals get_normal(0) to get_normal(dimension_count() - 1). They
    /// are requested out of order, and some more than once.
    template <int kFactorCount = 1, class NormalsT>
    WAVEDICE_FN auto increments_from_normals(NormalsT get_normal) const {
        using source = detail::bridged_source<RealT, kFactorCount, NormalsT>;
        return brownian_increments<RealT, kFactorCount, source>(schedule_, source(get_normal));
    }

private:
    detail::bridge_schedule<RealT> schedule_;
};

}  // namespace wavedice
