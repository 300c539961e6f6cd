// The tables of a brownian_bridge_plan, which its kernels read.
#pragma once

#include "../../detail/platform/compiler.hpp"

namespace wavedice::detail {

// The increments of later intervals that a thread keeps for each factor, besides the next step's.
// An interval that overflows this stack is computed again from the root of the bridge's tree.
inline constexpr int bridge_stack_depth = 4;

// Splits the increment over an interval in two. The part that is subdivided next is
// share * increment + stddev * z, where z is the factor's normal at first_dimension + factor.
template <class RealT>
struct alignas(16) bridge_split {
    RealT share;
    RealT stddev;
    uint32_t first_dimension;
    uint32_t is_last;  // whether that part is a single step
};

template <class RealT>
struct bridge_step {
    RealT duration;
    RealT stddev;  // the duration's square root
};

template <class RealT>
struct bridge_schedule {
    const bridge_split<RealT>* splits;
    const bridge_step<RealT>* steps;
    int step_count;
    int factor_count;
};

}  // namespace wavedice::detail
