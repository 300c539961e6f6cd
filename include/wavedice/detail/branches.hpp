// Branches that work both on a scalar and on a SIMD vector, whose lanes may disagree:
//
//     if (any_of(is_rare)) x = select(is_rare, slow_method(), x);
#pragma once

#include "platform/type_traits.hpp"

namespace wavedice::detail {

// Takes its arguments by value: a choice between two addresses would force both into memory.
template <class ValueT>
WAVEDICE_FN constexpr ValueT select(bool condition, ValueT a, same<ValueT> b) {
    return condition ? a : b;
}

WAVEDICE_FN constexpr bool any_of(bool condition) { return condition; }

// The result of a fast method that can fail. Where it is not final, a slower method must follow.
template <class ValueT>
struct tentative {
    ValueT value;
    like<bool, ValueT> is_final;
};

// The condition of a rejection loop. The SIMD engine of a CPU fill overloads this: it records the
// lanes that were rejected and returns false, and scalar code then draws those values again.
template <class EngineT>
WAVEDICE_FN bool should_retry(EngineT& /*engine*/, bool is_rejected) {
    return is_rejected;
}

}  // namespace wavedice::detail
