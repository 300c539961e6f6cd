// The GPU back end: one launch, with no allocation and no synchronisation.
#pragma once

#include "../../detail/platform/launch.hpp"
#include "../../distribution/discrete.hpp"
#include "../checks/refusal.hpp"
#include "../jobs.hpp"
#include "cdf_table.hpp"
#include "counter_fill.hpp"
#include "recurrence_fill.hpp"
#include "sobol_fill.hpp"
#include "token_kernel.hpp"

namespace wavedice {

/// Fills on this HIP or CUDA stream of the current device.
struct gpu {
    WAVEDICE_RUNTIME(Stream_t) stream = nullptr;
};

namespace detail {

// Without the second bound, ptxas spills registers to fit in one more block.
template <class JobT>
__global__ void __launch_bounds__(fill_block_size, 1) job_kernel(JobT job, uint64_t count) {
    const uint32_t threads = gridDim.x * fill_block_size;
    WAVEDICE_NO_UNROLL
    for (uint64_t item = blockIdx.x * fill_block_size + threadIdx.x; item < count; item += threads)
        job(item);
}

template <class JobT>
__global__ void __launch_bounds__(fill_block_size, 1) grid_kernel(JobT job) {
    job(thread_place{blockIdx.x, threadIdx.x});
}

// A job that is indexed by a variable is otherwise copied to each thread's stack.
template <class JobT>
__global__ void __launch_bounds__(fill_block_size, 1)
    large_grid_kernel(const WAVEDICE_GRID_CONSTANT JobT job) {
    job(thread_place{blockIdx.x, threadIdx.x});
}

// For a job with short code. Here ptxas aims at full occupancy, which it reaches with no spills.
template <class JobT>
__global__ void __launch_bounds__(fill_block_size) lean_grid_kernel(JobT job) {
    job(thread_place{blockIdx.x, threadIdx.x});
}

template <bool kPerThread>
struct back_end<gpu, kPerThread> {
    using memory = device_memory;

    template <class EngineT, class SourceT, class ValueT, int kRank>
    static void write(gpu where, const stream<EngineT>& from, const SourceT& source, ValueT* out,
                      const runs<kRank>& layout, uint64_t first) {
        using aligned = aligned_plan<EngineT, SourceT, ValueT, kRank>;
        if constexpr (must_jump<EngineT, SourceT>) {
            const auto fill = plan_recurrence(source, out, layout, first);
            run(where, recurrence_job<EngineT, std::remove_const_t<decltype(fill)>>{
                           from, seeded_at<SourceT>(from, first), fill});
        } else {
            if constexpr (aligned::is_supported) {
                const aligned plan(out, layout, first);
                if (plan.is_aligned(from))
                    return run_grid<true>(
                        where, aligned_job<EngineT, SourceT, ValueT, kRank>{from, source, plan});
            }
            run_general(where, general_job(from, source, out, layout, first), layout.elements());
        }
    }

    template <class EngineT, class SourceT, class ValueT, int kRank>
    static void write(gpu where, const stream<EngineT>* from, const SourceT& source, ValueT* out,
                      const runs<kRank>& layout, uint64_t first) {
        using aligned = aligned_plan<EngineT, SourceT, ValueT, kRank>;
        using general = general_job<const stream<EngineT>*, SourceT, ValueT, kRank>;
        if constexpr (must_jump<EngineT, SourceT>) {
            const auto fill = plan_recurrence(source, out, layout, first);
            run(where, recurrence_job_by_pointer<EngineT, std::remove_const_t<decltype(fill)>>{
                           from, fill});
        } else if constexpr (aligned::is_supported) {
            run_grid(where, aligned_or_general_job<general, aligned>{
                                {from, source, out, layout, first}, {out, layout, first}});
        } else {
            run_general(where, general(from, source, out, layout, first), layout.elements());
        }
    }

    template <class PointsT, class SourceT, class ValueT>
    static void write_points(gpu where, const PointsT& from, const SourceT& source, ValueT* out,
                             uint64_t points, point_order order) {
        run_grid(where, sobol_job<PointsT, SourceT, ValueT>(from, source, out, points, order));
    }

    template <class JobT>
    static void sample_rows(gpu where, JobT job) {
        launch<kPerThread>(token_kernel<JobT>, low(at_most(job.rows, uint64_t{1} << 20)),
                           token_threads(job.rows, job.columns), where.stream, job);
    }

    // A thread takes one item until the card is full, and then up to eight.
    template <class JobT>
    static void run(gpu where, JobT job) {
        const uint64_t count = job.count();
        if (count == 0) return;
        const uint64_t threads = at_least(at_most(count, 2 * threads_of_a_full_card), count / 8);
        launch<kPerThread>(job_kernel<JobT>, blocks_for(low(at_most(threads, max_tiling_threads))),
                           fill_block_size, where.stream, job, count);
    }

private:
    template <class EngineT, class SourceT>
    static constexpr bool must_jump =
        traits_of<SourceT>::words_in != 0 && !engine_traits<EngineT>::is_counter_based;

    template <class SourceT, class ValueT, int kRank>
    static recurrence_fill<SourceT, ValueT, kRank> plan_recurrence(const SourceT& source,
                                                                   ValueT* out,
                                                                   const runs<kRank>& layout,
                                                                   uint64_t first) {
        const uint64_t packets = layout.elements() / packet_size<ValueT>;
        return {source, {out, layout, packets_per_jump(packets)}, first};
    }

    template <class JobT>
    static void run_general(gpu where, const JobT& job, [[maybe_unused]] uint64_t element_count) {
        using cdf = cdf_traits<std::decay_t<decltype(job.source())>>;
        if constexpr (cdf::has_table) {
            static_assert(sizeof(JobT) + sizeof(cdf_steps) <= 4096);
            if (element_count >= min_tabulated_fill_size && cdf::fits_table(job.source()))
                return launch<kPerThread>(tabulated_kernel<JobT>, job.blocks(), fill_block_size,
                                          where.stream, job, cdf::compute_steps(job.source()));
        }
        run_grid(where, job);
    }

    template <bool kIsLean = false, class JobT>
    static void run_grid(gpu where, JobT job) {
        if constexpr (sizeof(JobT) > 4096) {
            launch<kPerThread>(large_grid_kernel<JobT>, job.blocks(), fill_block_size, where.stream,
                               job);
        } else if constexpr (kIsLean) {
            launch<kPerThread>(lean_grid_kernel<JobT>, job.blocks(), fill_block_size, where.stream,
                               job);
        } else {
            launch<kPerThread>(grid_kernel<JobT>, job.blocks(), fill_block_size, where.stream, job);
        }
    }
};

template <class EngineT, class SourceT>
struct advancing_job {
    stream<EngineT>* place;
    SourceT source;
    uint64_t n;

    uint64_t count() const { return 1; }
    WAVEDICE_FN void operator()(uint64_t /*item*/) const { *place = place->after(source, n); }
};

}  // namespace detail

/// Sets a stream in device memory to its after(source, n), in the order of where.stream. After a
/// fill in a captured graph, this makes each replay give new values.
template <class EngineT, class SourceT, bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void advance(gpu where, stream<EngineT>* on_device, const SourceT& source, uint64_t n) {
    if (on_device == nullptr) detail::refuse_fill("the stream pointer is null");
    detail::back_end<gpu, kPerThread>::run(
        where, detail::advancing_job<EngineT, SourceT>{on_device, source, n});
}

}  // namespace wavedice
