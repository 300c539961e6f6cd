// A stream on a counter-based engine, moved to the group that holds a tile's first value.
#pragma once

#include "../../stream/stream.hpp"

namespace wavedice::detail {

// Its offset is block_number * block_size + output_phase. A reader of it starts within the first
// group, takes values once, and needs no output past an offset of 2^64. So it needs no carry
// between blocks, and the shifts of its words and values are the same for each of a thread's tiles.
template <class EngineT>
struct tile_stream : stream<EngineT> {
    uint64_t block_number;
    uint32_t output_phase;
};

template <class EngineT, class DistributionT, class GuardT>
class counter_sequence<tile_stream<EngineT>, DistributionT, GuardT> {
    using address = addressing<EngineT, DistributionT>;
    using word = typename EngineT::result_type;
    static constexpr int block = engine_traits<EngineT>::block_size;

public:
    WAVEDICE_FN counter_sequence(const tile_stream<EngineT>& s, const DistributionT& distribution,
                                 uint64_t index)
        : stream_(s), distribution_(distribution), value_phase_(address::phase_of(index)) {}

    template <int kCount>
    WAVEDICE_FN auto take() const {
        constexpr int groups = (kCount + 2 * (address::values - 1)) / address::values;
        constexpr int count = groups * address::outputs;
        const auto outputs = make_outputs<count>();
        replay<word, array<word, count>> made{outputs};
        const auto words =
            GuardT(stream_, 0)
                .template replace_words<address::words>(next_words<address::words, groups>(made));
        return slice<kCount>(
            slice<kCount + address::values - 1>(transform_groups(distribution_, words), 0),
            value_phase_);
    }

private:
    WAVEDICE_FN array<word, block> make_block(int distance) const {
        const uint64_t offset = (stream_.block_number + static_cast<uint32_t>(distance)) * block;
        auto outputs = seed_engine(stream_, stream_.subsequence, offset).template next<block>();
        WAVEDICE_UNROLL
        for (int i = 0; i < block; ++i) outputs[i] = hidden_from_vectoriser(outputs[i]);
        return outputs;
    }

    // As counter_words.
    template <int kCount>
    WAVEDICE_FN array<word, kCount> make_outputs() const {
        constexpr int head_blocks = (kCount + block - 1) / block;
        array<word, head_blocks * block> head;
        WAVEDICE_UNROLL
        for (int b = 0; b < head_blocks; ++b) {
            const auto outputs = make_block(b);
            WAVEDICE_UNROLL
            for (int i = 0; i < block; ++i) head[b * block + i] = outputs[i];
        }
        const uint32_t phase = stream_.output_phase;
        if (phase == 0) return slice<kCount>(head, 0);
        array<word, block> tail{};
        if (phase > head_blocks * block - kCount) tail = make_block(head_blocks);
        return slice<kCount>(slice<kCount + block - 1>(concatenate(head, tail), 0), phase);
    }

    tile_stream<EngineT> stream_;
    DistributionT distribution_;
    uint32_t value_phase_;
};

}  // namespace wavedice::detail
