// What the main functions of the examples share.
#pragma once

#include <cmath>
#include <cstdio>
#include <exception>

#include <support/device.hpp>

namespace example {

// Whether an estimate is within six standard errors of the theory, which fails twice in 10^9 times.
inline bool agrees(const char* what, double estimate, double theory, double standard_error) {
    const bool is_close = std::abs(estimate - theory) <= 6 * standard_error;
    std::printf("%-28s %.6g +- %.2g, and in theory %.6g%s\n", what, estimate, standard_error,
                theory, is_close ? "" : ": WRONG");
    return is_close;
}

// The exit status for a function that returns whether its checks passed.
template <class Checks>
int run(Checks checks) try {
    if (support::has_device()) return checks() ? 0 : 1;
    std::fputs("no GPU found\n", stderr);
    return 77;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

}  // namespace example
