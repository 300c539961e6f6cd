#pragma once

#include "../../detail/platform/compiler.hpp"

namespace wavedice::detail {

// A table is one array: 2^k alias entries, then `count` cumulative probabilities in units of 2^-63.
// The low k bits of an alias entry name another item, and the rest are the threshold below which
// the entry's own item is drawn.
struct discrete_layout {
    uint32_t alias_mask = 0;  // 2^k - 1
    uint32_t count = 0;
    uint32_t first_value = 0;
};

}  // namespace wavedice::detail
