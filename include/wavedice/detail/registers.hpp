// Array operations that use only constant indices. On a GPU, one variable index moves the whole
// array from registers to scratch memory.
#pragma once

#include "array.hpp"
#include "branches.hpp"
#include "platform/intrinsics.hpp"

namespace wavedice::detail {

// The kCount values from `start` on. It is a barrel shifter: each bit of `start` selects one shift.
// With only two or three choices, comparing `start` takes fewer instructions than testing its bits.
template <int kCount, int kShift = 1, class ValueT, int kLength>
WAVEDICE_FN array<ValueT, kCount> slice(array<ValueT, kLength> values,
                                        [[maybe_unused]] uint32_t start) {
    if constexpr (kShift == 1 && (kLength - kCount == 1 || kLength - kCount == 2)) {
        auto chosen = zeroed<array<ValueT, kCount>>();
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) {
            chosen[i] = select(start == 0, values[i], values[i + 1]);
            if constexpr (kLength - kCount == 2)
                chosen[i] = select(start == 2, values[i + 2], chosen[i]);
        }
        return chosen;
    } else if constexpr (kShift <= kLength - kCount) {
        WAVEDICE_UNROLL
        for (int i = 0; i + kShift < kLength; ++i)
            values[i] = select((start & kShift) != 0, values[i + kShift], values[i]);
        return slice<kCount, 2 * kShift>(values, start);
    } else {
        auto first = zeroed<array<ValueT, kCount>>();
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) first[i] = values[i];
        return first;
    }
}

template <class ValueT, int kFirst, int kSecond>
WAVEDICE_FN array<ValueT, kFirst + kSecond> concatenate(array<ValueT, kFirst> a,
                                                        array<ValueT, kSecond> b) {
    auto both = zeroed<array<ValueT, kFirst + kSecond>>();
    WAVEDICE_UNROLL
    for (int i = 0; i < kFirst; ++i) both[i] = a[i];
    WAVEDICE_UNROLL
    for (int i = 0; i < kSecond; ++i) both[kFirst + i] = b[i];
    return both;
}

// Returns the first value, and moves the others down.
template <class ValueT, int kCount>
WAVEDICE_FN ValueT pop_front(array<ValueT, kCount>& values) {
    const ValueT first = values[0];
    WAVEDICE_UNROLL
    for (int i = 1; i < kCount; ++i) values[i - 1] = values[i];
    return first;
}

// Calls visit(0) to visit(kCount - 1). An array that is too large for registers should be rolled:
// it is in memory either way, and the unrolled code would only be slow to compile.
template <int kCount, bool kRolled, class VisitT>
WAVEDICE_CONSTEXPR_FN void repeat(VisitT visit) {
    if constexpr (kRolled) {
        WAVEDICE_NO_UNROLL
        for (int i = 0; i < kCount; ++i) visit(i);
    } else {
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) visit(i);
    }
}

// The array of make(0) to make(kCount - 1), called in that order. If kRolled, the loop is not
// unrolled, so there is one copy of make's code.
template <int kCount, bool kRolled = false, class MakeT>
WAVEDICE_CONSTEXPR_FN auto collect(MakeT make) {
    auto values = zeroed<array<decltype(make(0)), kCount>>();
    if constexpr (kRolled) {
        WAVEDICE_NO_UNROLL
        for (int count = 0; count < kCount; ++count) {
            WAVEDICE_UNROLL
            for (int i = 1; i < kCount; ++i) values[i - 1] = values[i];
            values[kCount - 1] = make(count);
        }
    } else {
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) values[i] = make(i);
    }
    return values;
}

}  // namespace wavedice::detail
