// A lane is one of the subsequences that a generator interleaves. Between calls its state lies in a
// bank, which holds word 0 of every lane, then word 1, and so on. So adjacent threads, or the lanes
// of a vector, read adjacent words.
#pragma once

#include "formats.hpp"

namespace wavedice::compat::generators {

// The most lanes that a source has. cuRAND's MRG32k3a has fewer in the legacy order.
template <class SourceT>
inline constexpr uint32_t most_lanes = !SourceT::is_curand                                 ? 131072
                                       : detail::is_same<typename SourceT::engine, xorwow> ? 4096
                                       : is_mrg<typename SourceT::engine>                  ? 81920
                                                                                           : 65536;
inline constexpr uint32_t curand_legacy_lanes = 4096;

// The distance between a lane's words. At a power of two they would share a set of the CPU's cache.
template <class SourceT>
inline constexpr size_t bank_stride = most_lanes<SourceT> + 160;

template <class SourceT, class LaneT>
WAVEDICE_FN LaneT load_lane(const uint32_t* column, uint64_t seed, uint32_t number) {
    array<uint32_t, LaneT::words> state;
    WAVEDICE_UNROLL
    for (size_t i = 0; i < LaneT::words; ++i) state[i] = column[i * bank_stride<SourceT>];
    return LaneT::resume(state, seed, number);
}

template <class SourceT, int kWords>
WAVEDICE_FN void save_lane(uint32_t* column, array<uint32_t, kWords> state) {
    WAVEDICE_UNROLL
    for (size_t i = 0; i < kWords; ++i) column[i * bank_stride<SourceT>] = state[i];
}

template <class EngineT>
struct recurrence_lane {
    static constexpr int words = static_cast<int>(EngineT::state_type::size());
    array<uint32_t, words> own;

    WAVEDICE_FN static recurrence_lane resume(array<uint32_t, words> state, uint64_t /*seed*/,
                                              uint32_t /*number*/) {
        return {state};
    }
    WAVEDICE_FN array<uint32_t, words> state() const { return own; }

    template <int kCount>
    WAVEDICE_FN array<uint32_t, kCount> next() {
        array<uint32_t, kCount> outputs;
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) outputs[i] = step();
        return outputs;
    }

    WAVEDICE_FN void discard(uint64_t n) {
        auto engine = EngineT::resume(own);
        engine.discard(n);
        own = engine.state();
    }

private:
    WAVEDICE_FN uint32_t step() {
        auto engine = EngineT::resume(own);
        const uint32_t output = engine.step_unchecked();
        own = engine.state();
        return output;
    }
};

// cuRAND's large Poisson counts are rounded normals. So a lane gives up two outputs for one count,
// and none for its next, even in a later call. Two more words say whether one waits, and hold it.
template <class EngineT>
struct pairing_lane {
    using inner_lane = recurrence_lane<EngineT>;
    static constexpr int words = inner_lane::words + 2;
    inner_lane inner;
    uint32_t has_spare;
    uint32_t spare;

    WAVEDICE_FN static pairing_lane resume(array<uint32_t, words> state, uint64_t /*seed*/,
                                           uint32_t /*number*/) {
        return {{detail::slice<words - 2>(state, 0)}, state[words - 2], state[words - 1]};
    }
    WAVEDICE_FN array<uint32_t, words> state() const {
        return detail::concatenate(inner.state(), array<uint32_t, 2>{{has_spare, spare}});
    }

    template <int kCount>
    WAVEDICE_FN array<uint32_t, 1> next() {
        static_assert(kCount == 1);
        has_spare ^= 1;
        if (has_spare == 0) return {{spare}};
        const auto pair = inner.template next<2>();
        spare = pair[1];
        return {{pair[0]}};
    }

    // For an even n above 0.
    WAVEDICE_FN void discard(uint64_t n) {
        inner.discard(n - has_spare);
        if (has_spare != 0) spare = inner.template next<1>()[0];
    }
};

// A lane of cuRAND's Philox. Its state is the number of its next block.
struct philox_lane {
    static constexpr int words = 2;
    uint64_t block;
    uint64_t key;
    uint32_t subsequence;

    WAVEDICE_FN static philox_lane resume(array<uint32_t, 2> state, uint64_t seed,
                                          uint32_t number) {
        return {detail::join(state[0], state[1]), seed, number};
    }
    WAVEDICE_FN array<uint32_t, 2> state() const {
        return {{detail::low(block), detail::high(block)}};
    }

    template <int kCount>
    WAVEDICE_FN array<uint32_t, kCount> next() {
        const auto outputs =
            detail::philox_block<10>(detail::counter_of(block++, uint64_t{subsequence}), key);
        if constexpr (kCount == 4) {
            return outputs;
        } else {
            return detail::concatenate(outputs, next<kCount - 4>());
        }
    }

    WAVEDICE_FN void step_back(unsigned outputs) { block -= outputs / 4; }
};

// One pass over the lanes: slot k comes from lane (first + k) mod count.
struct lane_run {
    uint32_t* bank;
    uint32_t count;
    uint32_t first;
    uint64_t seed;
    bool keeps_last_slot;  // the last slot is only partly used, so the next call makes it again
};

}  // namespace wavedice::compat::generators
