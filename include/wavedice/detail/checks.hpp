// Conditions that stop the program with a message.
#pragma once

#include "platform/stop.hpp"

// For a user's mistake. The condition is evaluated only in a build with checks: see checks_draws.
#define WAVEDICE_CHECK(condition, message)                \
    do {                                                  \
        if constexpr (::wavedice::detail::checks_draws) { \
            if (!(condition)) WAVEDICE_STOP(message);     \
        }                                                 \
    } while (false)

// For an invariant of the library's own host code, outside its inner loops. It is always on.
#define WAVEDICE_ASSERT(condition)                                                      \
    do {                                                                                \
        if (!WAVEDICE_USUALLY(condition)) WAVEDICE_STOP("internal error: " #condition); \
    } while (false)
