// Which ends of its interval a uniform_real_distribution includes.
#pragma once

#include "../detail/platform/compiler.hpp"

namespace wavedice {

template <bool kIncludesLow, bool kIncludesHigh>
struct interval {
    static constexpr bool includes_low = kIncludesLow;
    static constexpr bool includes_high = kIncludesHigh;
};

using closed_open = interval<true, false>;   ///< [a, b), the default
using open_closed = interval<false, true>;   ///< (a, b]
using open_open = interval<false, false>;    ///< (a, b)
using closed_closed = interval<true, true>;  ///< [a, b]

}  // namespace wavedice
