// Host code: makes a run of interleaved lanes on the CPU, with a lane in each element of a vector.
#pragma once

#include "cpu_slots.hpp"
#include "lanes.hpp"

namespace wavedice::compat::generators {

// Takes kOutputs outputs from each of `count` adjacent lanes.
template <class SourceT, class LaneT, int kOutputs>
struct stepping_kernel {
    static constexpr uint32_t lanes_per_tile = 16;

    uint32_t* bank;
    uint64_t seed;
    uint32_t first;
    uint32_t count;
    uint32_t* out;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        const stepping_kernel own = *this;  // a copy, which the stores cannot alias
        for (uint32_t k = 0; k + lanes_per_tile <= own.count; k += lanes_per_tile)
            step<lanes_per_tile>(own.bank + own.first + k, own.seed, own.first + k,
                                 own.out + size_t{k} * kOutputs);
    }

    void step_all() const {
        for (uint32_t k = run_if_simd(*this) ? count - count % lanes_per_tile : 0; k < count; ++k)
            step<1>(bank + first + k, seed, first + k, out + size_t{k} * kOutputs);
    }

private:
    template <uint32_t kLanes>
    WAVEDICE_HOST_FN static void step(uint32_t* __restrict columns, uint64_t key, uint32_t number,
                                      uint32_t* __restrict outputs) {
        for (uint32_t k = 0; k < kLanes; ++k) {
            auto lane = load_lane<SourceT, LaneT>(columns + k, key, number + k);
            const auto x = lane.template next<kOutputs>();
            WAVEDICE_UNROLL
            for (size_t i = 0; i < kOutputs; ++i) outputs[size_t{k} * kOutputs + i] = x[i];
            save_lane<SourceT>(columns + k, lane.state());
        }
    }
};

// A lane fills kTogether of the format's slots at a time.
template <class SourceT, class LaneT, int kTogether, class FormatT>
void run_lanes_on_cpu(lane_run run, const FormatT& format, window out) {
    constexpr int per_lane = kTogether * FormatT::inputs;
    uint32_t next = run.first;
    fill_slots_on_cpu<kTogether>(format, out, [&](uint32_t* outputs, size_t slots) {
        for (auto rest = static_cast<uint32_t>(slots / kTogether); rest != 0;) {
            const uint32_t count = detail::at_most(rest, run.count - next);
            stepping_kernel<SourceT, LaneT, per_lane>{run.bank, run.seed, next, count, outputs}
                .step_all();
            outputs += size_t{count} * per_lane;
            rest -= count;
            next = next + count == run.count ? 0 : next + count;
        }
    });
    if constexpr (detail::is_same<LaneT, philox_lane>) {
        if (!run.keeps_last_slot) return;
        const uint32_t last = (next == 0 ? run.count : next) - 1;
        auto lane = load_lane<SourceT, LaneT>(run.bank + last, run.seed, last);
        lane.step_back(per_lane);
        save_lane<SourceT>(run.bank + last, lane.state());
    }
}

}  // namespace wavedice::compat::generators
