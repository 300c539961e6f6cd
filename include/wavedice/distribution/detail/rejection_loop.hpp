#pragma once

#include "../../detail/word_source.hpp"

namespace wavedice::detail {

class child_engine;

// Calls attempt(words) with the next kWords words until it returns true, at most max_attempts
// times.
template <int kWords, class EngineT, class AttemptT>
WAVEDICE_FN void repeat_until_accepted(EngineT& engine, AttemptT attempt) {
    if constexpr (is_device_code && is_same<EngineT, child_engine>) {
        // All child streams have the same round keys for their first block. Made outside the loop,
        // that block shares its key schedule with a thread's other values.
        auto words = next_words<kWords>(engine);
        WAVEDICE_NO_UNROLL
        for (int attempts = 1; !attempt(words) && attempts < max_attempts; ++attempts)
            words = next_words<kWords>(engine);
    } else {
        int attempts = 0;
        WAVEDICE_NO_UNROLL
        while (!attempt(next_words<kWords>(engine)) && ++attempts < max_attempts) {
        }
    }
}

}  // namespace wavedice::detail
