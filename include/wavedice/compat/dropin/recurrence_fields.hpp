// Makes a recurrence engine from the fields of a vendor's state, and stores one in them.
#pragma once

#include "vendors.hpp"

namespace wavedice::compat {

WAVEDICE_FN xorwow xorwow_of(const unsigned (&xorshift)[5], unsigned weyl) {
    return xorwow::resume(
        {{xorshift[0], xorshift[1], xorshift[2], xorshift[3], xorshift[4], weyl}});
}
WAVEDICE_FN void store(xorwow engine, unsigned (&xorshift)[5], unsigned& weyl) {
    // Word by word, Clang orders a kernel's loads so that AMD waits for them once more.
    struct WAVEDICE_MAY_ALIAS at_once {
        uint32_t five[5];
    };
    const auto words = engine.state();
    *reinterpret_cast<at_once*>(xorshift) = *reinterpret_cast<const at_once*>(&words);
    weyl = words[5];
}

// Where a component keeps word i, counted from the oldest. rocRAND's MRG31k3p has the newest first.
template <class MrgT>
WAVEDICE_FN constexpr int mrg_place(int i) {
    return detail::is_same<MrgT, mrg31k3p> ? 2 - i : i;
}

template <class MrgT>
WAVEDICE_FN MrgT mrg_of(const unsigned (&first)[3], const unsigned (&second)[3]) {
    typename MrgT::state_type words;
    WAVEDICE_UNROLL
    for (int i = 0; i < 3; ++i) {
        words[i] = first[mrg_place<MrgT>(i)];
        words[i + 3] = second[mrg_place<MrgT>(i)];
    }
    return MrgT::resume(words);
}
template <class MrgT>
WAVEDICE_FN void store(MrgT engine, unsigned (&first)[3], unsigned (&second)[3]) {
    WAVEDICE_UNROLL
    for (int i = 0; i < 3; ++i) {
        first[mrg_place<MrgT>(i)] = engine.state()[i];
        second[mrg_place<MrgT>(i)] = engine.state()[i + 3];
    }
}

}  // namespace wavedice::compat
