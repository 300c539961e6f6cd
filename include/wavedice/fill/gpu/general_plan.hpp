// The plan of a GPU fill with any layout, address and offset, from a source that can reach any
// value at no cost: on a counter-based engine, or from child streams.
//
// Most threads write tiles, which are consecutive values of one run. The elements before a run's
// first tile and after its last go to threads of their own, so the main loop has no case for them.
#pragma once

#include "../../distribution/detail/rejecting.hpp"
#include "../../stream/detail/interleaved_rejection.hpp"
#include "stores.hpp"
#include "tile_stream.hpp"
#include "tiling.hpp"

namespace wavedice::detail {

// Whether operator() is only a test of valid(), which a fill has made on the host, and sample().
template <class SourceT, class = void>
inline constexpr bool has_unchecked_sampler = false;
template <class SourceT>
inline constexpr bool has_unchecked_sampler<SourceT, std::void_t<typename SourceT::call_owner>> =
    is_same<typename SourceT::call_owner,
            rejecting_distribution<SourceT, typename SourceT::result_type>>;

// How a plan reads kCount values from `index` on. A source with a faster method specialises it.
template <class SourceT>
struct tile_reader {
    template <int kCount, class StreamT>
    WAVEDICE_FN static auto read_values(const StreamT& s, const SourceT& source, uint64_t index,
                                        uint64_t element) {
        if constexpr (has_unchecked_sampler<SourceT>) {
            static_assert(kCount == 1);
            child_engine child(child_key_of<SourceT>(s, index));
            return array<typename SourceT::result_type, 1>{{source.sample(child)}};
        } else {
            return reader<StreamT, SourceT>(s, source, index, element).template take<kCount>();
        }
    }
};

template <class EngineT, class SourceT, class ValueT, int kRank>
class general_plan {
    using address = addressing<EngineT, SourceT>;
    static constexpr bool reads_stream = address::words != 0;
    static constexpr int block = reads_stream ? engine_traits<EngineT>::block_size : 1;

    // Values from child streams share no words, so a tile of several would gain nothing.
    static constexpr bool has_packets = reads_stream && packet_size<ValueT> > 1;

    // A tile that starts inside a block needs one more block. With two packets it has twice the
    // values to amortise that over.
    static constexpr bool has_packet_pairs =
        has_packets && !traits_of<SourceT>::has_long_code &&
        packet_size<ValueT> * address::outputs <= block * address::values;
    static constexpr int tile_size =
        has_packets ? packet_size<ValueT> * (has_packet_pairs ? 2 : 1) : 1;

    // A vector of many words has no overhead that a second copy of its code would reduce.
    static constexpr bool has_tiles = has_packets || address::words <= 8;

    // Tiles that are a multiple of this apart, on any axis, have the same alignment in memory, in
    // their group and in their block.
    static constexpr int alignment_period =
        reads_stream
            ? std::lcm(tile_size, address::values* block / std::gcd(address::outputs, block))
            : 1;

public:
    // Without `allows_tiles`, every element is a single one.
    general_plan(ValueT* out, const runs<kRank>& layout, uint64_t first, bool allows_tiles = true)
        : out_(out), length_(layout.length), index_span_(layout.index_span()), first_(first) {
        const runs<kRank> contiguous = layout.with_no_stride();
        const bool is_tiled = has_tiles && allows_tiles;
        if (is_tiled && tile_size == 1) {
            plan_tiles(contiguous, contiguous.length);
        } else if (is_tiled && layout.stride == 1 && length_ / 2 >= tile_size &&
                   is_aligned_to_size(out)) {
            plan_contiguous_runs(layout);
        } else if (is_tiled && length_ >= tile_size && is_transposed(layout)) {
            plan_transposed_runs(layout);
        } else {
            singles_ = tiling<kRank>(contiguous, contiguous.length);
        }
    }

    uint32_t blocks() const { return tile_blocks() + blocks_for(singles_.threads()); }

    // Whether the offset of a value that is read from the stream passes 2^64.
    WAVEDICE_FN static bool has_offset_overflow(const stream<EngineT>& s, uint64_t last_index) {
        const position last = address::group_of(s.offset, last_index);
        return reads_stream &&
               (last.wraps != 0 || position_after<address::outputs - 1>(last.low, 1).wraps != 0);
    }

    // Unless kMayOverflow, a plan that has tiles must not have an offset overflow. `tile_source`
    // gives the same values as `source`. As in aligned_plan, a block of threads takes one branch.
    template <bool kMayOverflow, class TileSourceT>
    WAVEDICE_FN void write(const stream<EngineT>& s, const SourceT& source,
                           const TileSourceT& tile_source, thread_place where) const {
        if constexpr (has_tiles) {
            if (where.block < tile_blocks()) {
                if (where.thread() >= tiles_.threads()) return;
                const tile_share share = tiles_.share_of(where.thread());
                if constexpr (kMayOverflow && reads_stream) {
                    if (traits_of<SourceT>::has_long_code ||
                        has_offset_overflow(s, first_ + index_span_ - 1))
                        return write_tiles<true>(s, tile_source, share);
                }
                return write_tiles<false>(s, tile_source, share);
            }
            where.block -= tile_blocks();
        }
        if constexpr (reads_stream) {
            if (where.thread() < singles_.threads())
                write_singles(s, source, singles_.share_of(where.thread()));
        }
    }

private:
    // Whether adjacent runs are adjacent in memory, for at least a packet.
    static bool is_transposed(const runs<kRank>& layout) {
        return layout.stride != 1 && layout.rank > 0 &&
               magnitude_of(layout.axes[0].step.memory) == 1 &&
               layout.axes[0].extent >= packet_size<ValueT>;
    }

    void plan_tiles(const runs<kRank>& layout, uint64_t tiles_per_run) {
        tiles_ = tiling<kRank>(layout, tiles_per_run, alignment_period);
        const tile_place step = tiles_.step();
        step_ = step.run;
        step_.add({1, 1, 1}, step.slot * tile_size);
        block_step_ = address::group_of(0, step_.index).low / block;
    }

    // A run's head and tail have length % tile_size elements, or tile_size more.
    void plan_contiguous_runs(const runs<kRank>& layout) {
        has_heads_ = true;
        uint64_t strides = 0;
        for (const axis& along : layout.axes) strides |= along.step.memory;
        const uint64_t min_head = strides % tile_size == 0 ? get_head(out_) : 0;
        const uint64_t max_head = strides % tile_size == 0 ? min_head : tile_size - 1;
        plan_tiles(layout, (length_ - min_head) / tile_size);
        singles_ = tiling<kRank>(layout, length_ - (length_ - max_head) / tile_size * tile_size);
    }

    // Adjacent threads take adjacent runs, so each store of one element of their tiles coalesces.
    void plan_transposed_runs(const runs<kRank>& layout) {
        stride_ = layout.stride;
        const auto with_run_axis = [&](uint64_t extent, uint64_t elements) {
            runs<kRank> grid = layout;
            grid.insert({extent, {stride_ * elements, elements, elements}});
            return grid;
        };
        plan_tiles(with_run_axis(length_ / tile_size, tile_size), 1);
        const uint64_t tail_size = length_ % tile_size;
        if (tail_size == 0) return;
        singles_ = tiling<kRank>(with_run_axis(tail_size, 1), 1);
        first_single_.add({stride_, 1, 1}, length_ - tail_size);
    }

    WAVEDICE_FN uint32_t tile_blocks() const { return blocks_for(tiles_.threads()); }

    // Whether tiles are stored as packets. Only a tensor can be transposed.
    WAVEDICE_FN bool stores_packets() const {
        return has_packets && (!runs<kRank>::may_have_stride || has_heads_);
    }

    // The number of elements before the first tile of a run. For a pair, see store_packet_pair.
    WAVEDICE_FN static uint32_t get_head(const ValueT* run) {
        if constexpr (has_packet_pairs) {
            return get_head_size<2 * packet_bytes, packet_bytes>(run);
        } else {
            return get_head_size<packet_bytes>(run);
        }
    }

    template <bool kMayOverflow, class TileSourceT>
    WAVEDICE_FN void write_tiles(const stream<EngineT>& s, const TileSourceT& source,
                                 tile_share share) const {
        ValueT* out = displaced(out_, share.first.run.memory);
        uint64_t k = share.first.slot * tile_size;
        if (stores_packets()) {
            // The last slot of a run is past its end if the head is long.
            k += get_head(out);
            const uint64_t slot_step = tiles_.step().slot;
            if (k + tile_size > length_) return;
            if (k + ((share.count - 1) * slot_step + 1) * tile_size > length_) --share.count;
        }
        out += k;
        uint64_t index = first_ + share.first.run.index + k;
        if constexpr (is_same<TileSourceT, SourceT> && can_interleave<SourceT>) {
            const auto write_and_advance = [&](auto value) WAVEDICE_INLINE_LAMBDA {
                store_element(out, value);
                out = displaced(out, step_.memory);
                index += step_.index;
            };
            if (source.uses_proposals())
                return draw_interleaved(
                    s, source, share.count, [&] { return index; }, write_and_advance);
        }
        uint64_t element = share.first.run.element + k;
        const uint64_t offset = address::group_of(s.offset, index).low;
        uint64_t block_number = offset / block;
        // nvcc would compute these again for each tile.
        const uint32_t output_phase = low(unhoisted(offset % block)) % block;
        const uint32_t value_phase = low(unhoisted(index % address::values)) % address::values;
        const bool is_odd = low(unhoisted(share.first.slot % 2)) != 0;
        const auto read_tile = [&](const auto& from, uint64_t first) WAVEDICE_INLINE_LAMBDA {
            return tile_reader<TileSourceT>::template read_values<tile_size>(from, source, first,
                                                                             element);
        };
        WAVEDICE_NO_UNROLL
        do {
            const auto moved = with_offset(s, block_number * block + output_phase);
            if constexpr (kMayOverflow) {
                store_tile(out, is_odd, read_tile(s, index));
            } else if constexpr (reads_stream) {
                const tile_stream<EngineT> from{moved, block_number, output_phase};
                store_tile(out, is_odd, read_tile(from, value_phase));
            } else {
                store_tile(out, is_odd, read_tile(moved, 0));
            }
            out = displaced(out, step_.memory);
            index += step_.index;
            element += step_.element;
            block_number += block_step_;
        } while (--share.count != 0);
    }

    template <class TileT>
    WAVEDICE_FN void store_tile(ValueT* out, [[maybe_unused]] bool is_odd,
                                const TileT& values) const {
        if constexpr (has_packet_pairs) {
            if (stores_packets()) return store_packet_pair(out, values, is_odd);
        } else if constexpr (has_packets) {
            if (stores_packets()) return store_words(out, to_words<ValueT>(values));
        }
        WAVEDICE_UNROLL
        for (int i = 0; i < tile_size; ++i)
            store_element(displaced(out, static_cast<uint64_t>(i) * stride_), values[i]);
    }

    // If runs have heads, a run's slots are the elements of its head, and then those of its tail.
    // The last few may be past its end.
    WAVEDICE_FN void write_singles(const stream<EngineT>& s, const SourceT& source,
                                   tile_share share) const {
        tile_place at = share.first;
        if constexpr (has_packets && runs<kRank>::may_have_stride) at.run.add(first_single_);
        WAVEDICE_NO_UNROLL
        for (; share.count != 0; --share.count, at += singles_.step()) {
            ValueT* run = displaced(out_, at.run.memory);
            uint64_t k = at.slot;
            if (has_packets && has_heads_) {
                const uint32_t head = get_head(run);
                if (k >= head) k += (length_ - head) / tile_size * tile_size;
                if (k >= length_) continue;
            }
            store_element(run + k,
                          tile_reader<SourceT>::template read_values<1>(
                              s, source, first_ + at.run.index + k, at.run.element + k)[0]);
        }
    }

    ValueT* out_;
    uint64_t length_;
    uint64_t index_span_;
    uint64_t first_;
    uint64_t stride_ = 1;
    tiling<kRank> tiles_;
    displacement step_{};  // from a thread's tile to its next
    uint64_t block_step_ = 0;
    tiling<kRank> singles_;
    displacement first_single_{};
    bool has_heads_ = false;
};

}  // namespace wavedice::detail
