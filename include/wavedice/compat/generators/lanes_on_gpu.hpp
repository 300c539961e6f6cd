// Makes a run of interleaved lanes on a GPU. Adjacent threads take adjacent lanes, so their stores
// coalesce. A round is one slot from every lane.
#pragma once

#include "lanes.hpp"
#include "place.hpp"
#include "window.hpp"

namespace wavedice::compat::generators {

// 4,096 lanes cannot occupy a card. So a long run is cut into segments of rounds, and each segment
// has its own threads, which jump to its start.
template <class SourceT>
inline constexpr bool may_cut_runs =
    SourceT::is_curand && !detail::is_same<typename SourceT::engine, philox4x32>;

// A power of two, so that a jump has few nonzero digits. The least is about as dear as the jump.
inline uint64_t rounds_per_segment(uint64_t rounds, uint32_t lanes) {
    constexpr uint64_t most_segments = 64;
    uint64_t length = 128;
    if (lanes != curand_legacy_lanes || rounds <= 2 * length) return rounds;
    while (length * most_segments < rounds) length *= 2;
    return length;
}

template <class SourceT, class LaneT, class FormatT>
struct lane_job {
    lane_run run;
    uint32_t* final_bank;
    FormatT format;
    window out;
    uint64_t slots;
    uint64_t rounds;  // of a segment

    WAVEDICE_FN void operator()(uint32_t thread) const {
        uint32_t segment = 0;
        if constexpr (may_cut_runs<SourceT>)
            segment = run.count == curand_legacy_lanes ? thread / curand_legacy_lanes : 0;
        const uint32_t column = thread - segment * run.count;
        uint64_t slot = segment * rounds * run.count + column;
        if (slot >= slots) return;
        const uint64_t end = detail::at_most(slots, (segment + 1) * rounds * run.count);
        const uint32_t number =
            run.first + column - (run.first + column < run.count ? 0 : run.count);
        auto lane = load_lane<SourceT, LaneT>(run.bank + number, run.seed, number);
        if constexpr (may_cut_runs<SourceT>) {
            if (segment != 0) lane.discard(segment * rounds * FormatT::inputs);
        }
        WAVEDICE_NO_UNROLL
        for (; slot < end; slot += run.count)
            out.store(slot, format(lane.template next<FormatT::inputs>()));
        if constexpr (detail::is_same<LaneT, philox_lane>) {
            if (run.keeps_last_slot && slot - run.count == slots - 1)
                lane.step_back(FormatT::inputs);
        }
        if (slot >= slots) save_lane<SourceT>(final_bank + number, lane.state());
    }
};

// Small blocks spread 4,096 threads over many multiprocessors. Every count of lanes is a multiple.
inline constexpr unsigned lane_block_size = 64;

template <class JobT>
__global__ void __launch_bounds__(lane_block_size, 1) lane_kernel(JobT job) {
    job(blockIdx.x * lane_block_size + threadIdx.x);
}

struct bank_copying_job {
    const uint32_t* from;
    uint32_t* to;
    uint64_t stride;
    uint64_t words;

    uint64_t count() const { return words * curand_legacy_lanes; }
    WAVEDICE_FN void operator()(uint64_t item) const {
        const uint64_t place = item / curand_legacy_lanes * stride + item % curand_legacy_lanes;
        to[place] = from[place];
    }
};

// A cut run leaves its final states in `spare_bank`, since other segments may not yet have read
// theirs. A second launch copies them back, so each replay of a captured graph goes on from there.
template <class SourceT, class LaneT, class FormatT>
void run_lanes_on_gpu(gpu where, lane_run run, uint32_t* spare_bank, const FormatT& format,
                      window out) {
    using job = lane_job<SourceT, LaneT, FormatT>;
    const uint64_t slots = out.slots(FormatT::slot_bytes);
    const uint64_t rounds = (slots + run.count - 1) / run.count;
    const uint64_t length = rounds_per_segment(rounds, run.count);
    const uint64_t threads = detail::at_most(slots, (rounds + length - 1) / length * run.count);
    const bool is_cut = length < rounds;
    detail::launch(lane_kernel<job>, detail::low((threads - 1) / lane_block_size + 1),
                   lane_block_size, where.stream,
                   job{run, is_cut ? spare_bank : run.bank, format, out, slots, length});
    if (is_cut) {
        detail::back_end<gpu>::run(
            where, bank_copying_job{spare_bank, run.bank, bank_stride<SourceT>, LaneT::words});
    }
}

}  // namespace wavedice::compat::generators
