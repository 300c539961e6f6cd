// Refuses strides that give two elements one address.
#pragma once

#include "../runs.hpp"
#include "refusal.hpp"

namespace wavedice::detail {

// Looks for steps d[i], not all 0, with |d[i]| < extent[i] and a sum of d[i] stride[i] of 0. That
// is a knapsack problem, but from the largest stride down, the smaller axes' reach leaves few
// choices: none but 0 if each axis steps over all the smaller ones.
class overlap_search {
public:
    // The axes are in order of stride, each has an extent above 1, and they span under 2^63
    // elements.
    overlap_search(const axis* axes, int rank) : axes_(axes), rank_(rank) {}

    bool finds_any() {
        if (rank_ > 0 && axes_[0].step.memory == 0) return true;
        for (int top = 1; top < rank_; ++top) {
            if (can_cancel(top, 0, true)) return true;
        }
        return false;
    }

private:
    // Whether the axes up to `top` can sum to `target`, with a positive step on that one if
    // `must_step`. A negative target is as good as its magnitude.
    bool can_cancel(int top, uint64_t target, bool must_step) {
        if (top < 0) return target == 0;
        uint64_t reach = 0;
        for (int i = 0; i < top; ++i)
            reach += (axes_[i].extent - 1) * magnitude_of(axes_[i].step.memory);
        const uint64_t stride = magnitude_of(axes_[top].step.memory);
        const auto most =
            static_cast<int64_t>(at_most((target + reach) / stride, axes_[top].extent - 1));
        auto steps =
            target > reach
                ? static_cast<int64_t>((target - reach - 1) / stride + 1)
                : -static_cast<int64_t>(at_most((reach - target) / stride, axes_[top].extent - 1));
        if (must_step) steps = 1;
        for (; steps <= most; ++steps) {
            if (--budget_ == 0)
                refuse_fill("the strides interleave too much to rule out an overlap");
            if (can_cancel(top - 1, magnitude_of(target - static_cast<uint64_t>(steps) * stride),
                           false))
                return true;
        }
        return false;
    }

    const axis* axes_;
    int rank_;
    uint32_t budget_ = 1 << 24;
};

}  // namespace wavedice::detail
