// The form that every layout takes inside a fill.
#pragma once

#include "../detail/array.hpp"
#include "../detail/integer.hpp"

namespace wavedice::detail {

// How far one element is from another. A negative distance has wrapped.
struct displacement {
    uint64_t memory;   // in the output, in elements
    uint64_t index;    // in the stream's values
    uint64_t element;  // in per_element's tensors

    WAVEDICE_FN void add(const displacement& step, uint64_t count = 1) {
        memory += count * step.memory;
        index += count * step.index;
        element += count * step.element;
    }
};

template <class ValueT>
WAVEDICE_FN ValueT* displaced(ValueT* out, uint64_t memory) {
    return out + static_cast<int64_t>(memory);
}

WAVEDICE_FN uint64_t magnitude_of(uint64_t distance) { return at_most(distance, 0 - distance); }

struct axis {
    uint64_t extent;
    displacement step;
};

// An output as equal runs, each of which takes consecutive values. The runs lie on a grid of `rank`
// axes, in order of their strides in memory. kMaxRank is small for matrices, so that their kernels
// carry no code for more.
template <int kMaxRank>
struct runs {
    // Whether the elements of a run may be apart. That needs room to make the run an axis.
    static constexpr bool may_have_stride = kMaxRank > 2;

    uint64_t length;
    uint64_t stride = 1;  // within a run, in memory
    int rank = 0;
    array<axis, kMaxRank> axes{};

    uint64_t count() const {
        uint64_t product = 1;
        for (int i = 0; i < rank; ++i) product *= axes[i].extent;
        return product;
    }
    uint64_t elements() const { return length * count(); }

    // The values from the first element's to the last's. There must be an element.
    uint64_t index_span() const {
        uint64_t span = length;
        for (int i = 0; i < rank; ++i) span += (axes[i].extent - 1) * axes[i].step.index;
        return span;
    }

    void insert(const axis& added) {
        int place = rank++;
        for (; place > 0 &&
               magnitude_of(axes[place - 1].step.memory) > magnitude_of(added.step.memory);
             --place)
            axes[place] = axes[place - 1];
        axes[place] = added;
    }

    // The same elements, in runs that are adjacent in memory.
    runs with_no_stride() const {
        runs single = *this;
        if (stride == 1) return single;
        single.insert({length, {stride, 1, 1}});
        single.length = single.stride = 1;
        return single;
    }

    WAVEDICE_FN displacement start_of(uint64_t run) const {
        displacement start{};
        WAVEDICE_UNROLL
        for (int i = 0; i < kMaxRank; ++i) {
            if (i >= rank) continue;
            const uint64_t outer = i + 1 < kMaxRank && i + 1 < rank ? run / axes[i].extent : 0;
            start.add(axes[i].step, run - outer * axes[i].extent);
            run = outer;
        }
        return start;
    }
};

}  // namespace wavedice::detail
