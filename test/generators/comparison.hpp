#pragma once

#include <gtest/gtest.h>

#include "scripts.hpp"

namespace host_api {

// Normals agree within `tolerance` times 1 + their size. All else is identical, the guards too.
inline testing::AssertionResult agree(const outcome& a, const outcome& b, double tolerance) {
    if (a.status != b.status)
        return testing::AssertionFailure()
               << a.call << ": status " << a.status << ", not " << b.status;
    std::vector<unsigned char> exact = a.bytes;
    if (a.is_normal()) {
        for (std::size_t k = 0; k < a.count; ++k) {
            if (!(std::abs(a.real(k) - b.real(k)) <= tolerance * (1 + std::abs(b.real(k)))))
                return testing::AssertionFailure()
                       << a.call << ": value " << k << " is " << a.real(k) << ", which is off by "
                       << a.real(k) - b.real(k);
        }
        std::copy_n(&b.bytes[guard_bytes], a.count * a.kind->bytes, &exact[guard_bytes]);
    }
    if (exact == b.bytes) return testing::AssertionSuccess();
    const auto place =
        std::mismatch(exact.begin(), exact.end(), b.bytes.begin()).first - exact.begin();
    return testing::AssertionFailure()
           << a.call << ": byte " << place - std::ptrdiff_t{guard_bytes} << " differs";
}

inline double tolerance_for(const outcome& made) {
    const unsigned bytes = made.kind == nullptr ? 8 : made.kind->bytes;
    return bytes == 2 ? 2e-3 : bytes == 4 ? 2e-6 : 1e-14;
}

class ForEachType : public testing::TestWithParam<generator_type> {};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define FOR_EACH_TYPE(Suite)                                    \
    using Suite = ForEachType;                                  \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(types), \
                             [](const auto& test) { return std::string(test.param.name); })
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace host_api
