#pragma once

#include "registers.hpp"

namespace wavedice::detail {

// Hands out one sequence, any number of values at a time, from a source that makes kBlock at once.
// Every index is a compile-time constant, so the buffer stays in registers. Blocks are made on
// demand: where the compiler can see that draws end on a block's boundary, the buffer vanishes.
template <class ValueT, int kBlock>
class block_buffer {
public:
    WAVEDICE_FN void clear() { *this = zeroed<block_buffer>(); }
    WAVEDICE_FN void discard() { size_ = 0; }
    WAVEDICE_FN uint32_t size() const { return size_; }

    // The value that is `distance` from the end of the buffered ones.
    WAVEDICE_FN ValueT from_back(int distance) const { return held_[capacity - 1 - distance]; }

    // Holds the last `count` values of a block.
    WAVEDICE_FN void assign(array<ValueT, kBlock> block, uint32_t count) {
        WAVEDICE_UNROLL
        for (int i = 0; i < capacity; ++i) held_[i] = block[i + 1];
        size_ = count;
    }

    // At least kCount values must be buffered.
    template <int kCount>
    WAVEDICE_FN array<ValueT, kCount> take_buffered() {
        const uint32_t start = capacity - size_;
        size_ = kCount == capacity ? 0 : size_ - kCount;
        return slice<kCount>(held_, start);
    }

    // make(constant<K>{}) returns the next K blocks as one array. NVRTC refuses a generic lambda.
    template <int kCount, class MakeT>
    WAVEDICE_FN array<ValueT, kCount> take(MakeT make) {
        constexpr int rest = kCount % kBlock;
        if constexpr (rest == 0) {
            return exchange<kCount>(make(constant<kCount / kBlock>{}));
        } else if constexpr (kCount < kBlock) {
            if (size_ < kCount) return refill<kCount>(make(constant<1>{}));
            return take_buffered<kCount>();
        } else {
            const auto first = take<kCount - rest, MakeT>(make);
            return concatenate(first, take<rest, MakeT>(make));
        }
    }

private:
    static constexpr int capacity = kBlock - 1;

    // The buffered values are the last size_ of held_, so each of these two returns a slice of
    // `held_ ++ fresh`. This one is for whole blocks, and leaves as many values buffered.
    template <int kCount>
    WAVEDICE_FN array<ValueT, kCount> exchange(array<ValueT, kCount> fresh) {
        const auto out = slice<kCount>(concatenate(held_, fresh), capacity - size_);
        held_ = slice<capacity>(fresh, kCount - capacity);
        return out;
    }

    // For size_ < kCount < kBlock. The narrow range of size_ saves most of the selects.
    template <int kCount>
    WAVEDICE_FN array<ValueT, kCount> refill(array<ValueT, kBlock> fresh) {
        const auto candidates =
            slice<2 * kCount - 1>(concatenate(held_, fresh), capacity - (kCount - 1));
        const auto out = slice<kCount>(candidates, kCount - 1 - size_);
        assign(fresh, (kCount == 1 ? 0 : size_) + kBlock - kCount);
        return out;
    }

    array<ValueT, capacity> held_;
    uint32_t size_;
};

}  // namespace wavedice::detail
