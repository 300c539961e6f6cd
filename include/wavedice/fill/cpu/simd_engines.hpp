// The engines that a CPU fill runs with SIMD. They call the same arithmetic as the scalar engines.
#pragma once

#include "../../detail/simd/padded_words.hpp"
#include "../../detail/word_source.hpp"
#include "../../engine/detail/mwc_arithmetic.hpp"
#include "../../engine/detail/tables/mwc128x_segments.hpp"
#include "../../stream/detail/child_engine.hpp"

namespace wavedice::detail {

template <class SetT, int kParts>
using wide_lanes = lanes<uint64_t, full_shape<uint64_t, SetT, kParts>>;

// A multiple of the number of Philox blocks that any instruction set makes in one step.
inline constexpr size_t philox_step = 32;

template <class WideT>
WAVEDICE_HOST_FN WideT lane_numbers() {
    static constexpr uint64_t numbers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                           11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                           22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    static_assert(sizeof(WideT) <= sizeof(numbers));
    return WideT::load(numbers);
}

// An engine's kernel passes each vector of words through a `finish` before it stores it. This one
// changes nothing.
struct keep_words {
    template <class WideT>
    WAVEDICE_HOST_FN WideT operator()(const WideT& pairs) const {
        return pairs;
    }
};

// This one turns each word, or each pair for a double, into a uniform of the same size.
template <class UniformT>
struct make_uniforms {
    UniformT uniform;

    template <class ShapeT>
    WAVEDICE_HOST_FN auto operator()(const lanes<uint64_t, ShapeT>& pairs) const {
        using word = word_for<typename UniformT::result_type>;
        using words = lanes<word, full_shape<word, typename ShapeT::set, ShapeT::parts>>;
        return bit_cast<lanes<uint64_t, ShapeT>>(uniform.from_bits(bit_cast<words>(pairs)));
    }
};

// Writes blocks in stream order. It rounds their number up to a whole step. Unless this is
// forced inline, GCC copies vectors in 16-byte pieces, and AVX2 loses a third of its speed.
template <int kRounds, class FinishT>
struct philox_kernel {
    uint64_t seed;
    uint64_t subsequence;
    uint64_t first_block;
    size_t blocks;
    destination out;
    FinishT finish;

    template <class SetT>
    WAVEDICE_HOST_FN void run() const {
        WAVEDICE_ASSERT(first_block + blocks >= first_block);
        if constexpr (is_same<FinishT, keep_words>) {
            if (blocks <= SetT::bytes / 8) return write<SetT, 1>();
        }
        write<SetT, 4>();
    }

    template <class SetT, int kParts>
    WAVEDICE_HOST_FN void write() const {
        using wide = wide_lanes<SetT, kParts>;
        constexpr size_t step = sizeof(wide) / 8;
        static_assert(philox_step % step == 0);
        const philox_kernel own = *this;  // a copy, which the stores cannot alias
        destination place = own.out;
        const wide sequence = own.subsequence;
        for (size_t done = 0; done < own.blocks; done += step) {
            const wide block = lane_numbers<wide>() + (own.first_block + done);
            const auto c = philox_block<kRounds>(counter_of(block, sequence), own.seed);
            const wide front = join(c[0], c[1]);
            const wide back = join(c[2], c[3]);
            own.finish(wide::template shuffle<interleave<0>>(front, back))
                .store(place, 2 * SetT::bytes);
            own.finish(wide::template shuffle<interleave<1>>(front, back))
                .store(place + SetT::bytes, 2 * SetT::bytes);
            place = place + 2 * sizeof(wide);
        }
    }
};

inline constexpr size_t mwc_segments = 16;
inline constexpr size_t mwc_short_run = mwc_segments * 32;
inline constexpr size_t mwc_long_run = mwc_segments * 256;

// Writes the next run of mwc128x's outputs, and moves the state past them. The run is cut into
// segments, and each lane jumps ahead to one. A square of outputs is transposed into stream order
// before it is stored. `finish` comes before the transpose, where it hides the latency of the
// recurrence.
template <class FinishT>
struct mwc_kernel {
    array<uint32_t, 4>* state;
    bool is_long;
    destination out;
    FinishT finish;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        using wide = wide_lanes<SetT, 2>;
        constexpr size_t count = SetT::bytes / 8;
        const size_t outputs = is_long ? mwc_long_run : mwc_short_run;
        const size_t segment_bytes = outputs / mwc_segments * sizeof(uint32_t);
        const uint64_t* factors = tables::mwc128x_segments[is_long ? 1 : 0];
        // Non-temporal stores of scattered parts of cache lines are slow. So vectors that are
        // narrower than a line use ordinary stores, and prefetch the next run's lines. A prefetch
        // cannot fault.
        constexpr bool writes_lines = SetT::bytes == destination::line_bytes;
        const destination place(out.bytes, writes_lines && out.non_temporal);
        const bool prefetches = !writes_lines && out.non_temporal;
        destination ahead = out + outputs * sizeof(uint32_t);
        const FinishT own_finish = finish;
        const array<wide, 4> start{{(*state)[0], (*state)[1], (*state)[2], (*state)[3]}};
        array<wide, 4> s;
        for (size_t first = 0; first < mwc_segments; first += sizeof(wide) / 8) {
            WAVEDICE_UNROLL
            for (size_t i = 0; i < 4; ++i) s[i] = wide::load(factors + mwc_segments * i + first);
            s = mwc::montgomery_product(start, s);
            for (size_t done = 0; done < segment_bytes; done += SetT::bytes) {
                array<wide, count> square;
                if (prefetches) ahead = ahead.prefetch<sizeof(square)>();
                WAVEDICE_UNROLL
                for (size_t i = 0; i < count; ++i) {
                    const auto earlier = low(mwc::step(s));
                    square[i] = own_finish(join(earlier, low(mwc::step(s))));
                }
                square = transpose(square);
                WAVEDICE_UNROLL
                for (size_t i = 0; i < count; ++i)
                    square[i].store(place + (first + i) * segment_bytes + done,
                                    count * segment_bytes);
            }
        }
        WAVEDICE_UNROLL
        for (int i = 0; i < 4; ++i) (*state)[i] = low(s[i][sizeof(wide) / 8 - 1]);
    }
};

// The type of the words that a distribution gets. If its arithmetic is 64 bits wide, they are
// padded.
template <class ShapeT>
using words_in_lanes = conditional<ShapeT::set::bytes == 8 * ShapeT::count, padded_words<ShapeT>,
                                   lanes<uint32_t, ShapeT>>;

// A word source whose lanes are the child streams of adjacent values. All lanes draw in step, so a
// lane whose proposal is rejected cannot go on: it is marked in `rejected`, for scalar code to draw
// again.
template <class ShapeT>
class child_lanes : public engine_base<child_lanes<ShapeT>> {
public:
    using word_type = words_in_lanes<ShapeT>;
    static constexpr bool has_batches = true;

    static constexpr uint32_t(min)() { return (child_engine::min)(); }
    static constexpr uint32_t(max)() { return (child_engine::max)(); }

    WAVEDICE_SIMD_FN explicit child_lanes(const child_key& first) : key_(first) {}

    template <int kCount>
    WAVEDICE_SIMD_FN array<word_type, kCount> next() {
        WAVEDICE_ASSERT(!has_cut_a_block_);
        has_cut_a_block_ = kCount % 4 != 0;
        array<word_type, kCount> words;
        WAVEDICE_UNROLL
        for (int first = 0; first < kCount; first += 4) {
            const auto block = next_block();
            WAVEDICE_UNROLL
            for (int i = 0; i < 4; ++i) {
                if (first + i < kCount) words[first + i] = block[i];
            }
        }
        return words;
    }

    WAVEDICE_SIMD_FN friend bool should_retry(child_lanes& engine,
                                              const lanes<bool, ShapeT>& is_rejected) {
        engine.rejected = engine.rejected || is_rejected;
        return false;
    }

    lanes<bool, ShapeT> rejected = false;

private:
    WAVEDICE_SIMD_FN array<word_type, 4> next_block() {
        using wide = wide_lanes<typename ShapeT::set, ShapeT::parts>;
        if constexpr (is_same<word_type, decltype(low(wide()))>) {
            return key_.next_at(lane_numbers<wide>());
        } else {
            const wide places = lane_numbers<wide>() << 1;
            const auto even = child_key(key_).next_at(places);
            const auto odd = key_.next_at(places + 1);
            array<word_type, 4> block;
            WAVEDICE_UNROLL
            for (int i = 0; i < 4; ++i) block[i] = bit_cast<word_type>(join(even[i], odd[i]));
            return block;
        }
    }

    child_key key_;
    bool has_cut_a_block_ = false;  // the rest of that block is lost, so no draw may follow
};

}  // namespace wavedice::detail
