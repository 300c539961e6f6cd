// The plan of a GPU fill in which each packet is made of whole blocks of a counter-based engine.
//
// Most threads write packets. The elements before the first packet and after the last go to threads
// of their own, so the main loop has no case for them.
#pragma once

#include "../../stream/stream.hpp"
#include "stores.hpp"
#include "tiling.hpp"

namespace wavedice::detail {

template <class EngineT, class SourceT, class ValueT, int kRank>
class aligned_plan {
    using address = addressing<EngineT, SourceT>;
    using values_type = reader<stream<EngineT>, SourceT>;

    static constexpr int size = packet_size<ValueT>;
    static constexpr int block = engine_traits<EngineT>::block_size;
    static constexpr int outputs_per_packet = size / address::values * address::outputs;
    static constexpr int blocks_per_packet = outputs_per_packet / (block == 0 ? 1 : block);
    static constexpr int group_alignment = std::gcd(address::outputs, block);

public:
    // Long code would gain too little to justify a second kernel.
    static constexpr bool is_supported =
        address::words != 0 && size > 1 && size % address::values == 0 &&
        blocks_per_packet* block == outputs_per_packet && !traits_of<SourceT>::has_long_code;

    aligned_plan(ValueT* out, const runs<kRank>& layout, uint64_t first)
        : out_(out),
          length_(layout.length),
          index_span_(layout.index_span()),
          first_(first),
          head_(get_head_size<packet_bytes>(out)) {
        uint64_t distances = length_ | head_;
        for (const axis& along : layout.axes) distances |= along.step.memory | along.step.index;
        if (layout.stride != 1 || length_ / 2 < size || !is_aligned_to_size(out) ||
            (layout.rank != 0 && distances % size != 0))
            return;
        packets_ = tiling<kRank>(layout, (length_ - head_) / size);
        step_ = distance_of(packets_.step());
        single_count_ = head_ + low((length_ - head_) % size);
    }

    uint32_t blocks() const { return packet_blocks() + blocks_for(single_count_); }

    // Whether every packet starts at the start of a block, and no offset passes 2^64.
    WAVEDICE_FN bool is_aligned(const stream<EngineT>& s) const {
        return packets_.threads() != 0 && address::phase_of(first_ + head_) == 0 &&
               first_offset(s) % block == 0 &&
               address::group_of(s.offset, first_ + index_span_ - 1).wraps == 0;
    }

    // A whole block of threads writes either packets or single elements. The compiler must see that
    // a warp cannot diverge here, or ptxas keeps the cipher's round keys out of its uniform
    // registers.
    WAVEDICE_FN void write(const stream<EngineT>& s, const SourceT& source,
                           thread_place where) const {
        if (where.block < packet_blocks()) {
            if (where.thread() < packets_.threads())
                write_packets(s, source, packets_.share_of(where.thread()));
            return;
        }
        where.block -= packet_blocks();
        if (where.thread() < single_count_) write_single(s, source, where.thread());
    }

private:
    // From the first packet to another.
    struct distance {
        uint64_t bytes;
        uint64_t logical_elements;
        uint64_t blocks;
    };
    WAVEDICE_FN static distance distance_of(tile_place at) {
        return {(at.run.memory + at.slot * size) * sizeof(ValueT), at.run.element + at.slot * size,
                (at.slot + at.run.index / size) * blocks_per_packet};
    }

    WAVEDICE_FN uint32_t packet_blocks() const { return blocks_for(packets_.threads()); }

    WAVEDICE_FN uint64_t first_offset(const stream<EngineT>& s) const {
        return address::group_of(s.offset, first_ + head_).low;
    }

    // Each packet reads from index 0 of a stream that is moved to its block. The compiler can then
    // see that no word needs shifting.
    WAVEDICE_FN void write_packets(const stream<EngineT>& s, const SourceT& source,
                                   tile_share share) const {
        const distance start = distance_of(share.first);
        char* out = displaced(reinterpret_cast<char*>(out_ + head_), start.bytes);
        uint64_t element = head_ + start.logical_elements;
        uint64_t block_number = first_offset(s) / block + start.blocks;
        WAVEDICE_NO_UNROLL
        do {
            values_type values(with_offset(s, block_number * block), source, 0, element);
            store_packet(reinterpret_cast<ValueT*>(out), values);
            out = displaced(out, step_.bytes);
            element += step_.logical_elements;
            block_number += step_.blocks;
        } while (--share.count != 0);
    }

    // There are single elements only if there is one run. The division tells the compiler how
    // groups lie in blocks, so that this needs no more registers than the main loop.
    WAVEDICE_FN void write_single(const stream<EngineT>& s, const SourceT& source,
                                  uint32_t slot) const {
        const uint64_t k = slot < head_ ? slot : slot + (length_ - single_count_);
        const uint64_t offset =
            address::group_of(s.offset, first_ + k).low / group_alignment * group_alignment;
        values_type values(with_offset(s, offset), source, address::phase_of(first_ + k), k);
        store_element(out_ + k, values.template take<1>()[0]);
    }

    ValueT* out_;
    uint64_t length_;
    uint64_t index_span_;
    uint64_t first_;
    uint32_t head_;
    uint32_t single_count_ = 0;
    tiling<kRank> packets_;
    distance step_{};
};

}  // namespace wavedice::detail
