#pragma once

#include "../../detail/integer.hpp"
#include "../../detail/platform/standard_library.hpp"

namespace wavedice::detail {

[[noreturn]] inline void refuse_fill(const std::string& reason) {
    throw std::invalid_argument("wavedice::fill: " + reason);
}

// This overload keeps the code that builds a string out of its callers.
[[noreturn]] inline void refuse_fill(const char* reason, const char* more = "") {
    refuse_fill(std::string(reason) + more);
}

// a + b c. Refuses the fill if that overflows.
inline uint64_t checked_sum(uint64_t a, uint64_t b, uint64_t c, const char* what) {
    const uint64_t sum = a + b * c;
    if (multiply_high(b, c) != 0 || sum < a) refuse_fill(what, " overflows");
    return sum;
}

}  // namespace wavedice::detail
