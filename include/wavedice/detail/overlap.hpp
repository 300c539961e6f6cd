#pragma once

#include "platform/compiler.hpp"

namespace wavedice::detail {

// Whether two arrays share a byte. It does not read them, so they may be on another device.
template <class FirstT, class SecondT>
WAVEDICE_FN bool arrays_overlap(const FirstT* first, uint64_t first_count, const SecondT* second,
                                uint64_t second_count) {
    const auto distance = reinterpret_cast<uint64_t>(second) - reinterpret_cast<uint64_t>(first);
    return first_count != 0 && second_count != 0 &&
           (distance < first_count * sizeof(FirstT) ||
            0 - distance < second_count * sizeof(SecondT));
}

}  // namespace wavedice::detail
