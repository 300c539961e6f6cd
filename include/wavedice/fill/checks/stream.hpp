// Refuses a fill that reaches past the engine's subsequences, or past the end of one.
#pragma once

#include "../../stream/stream.hpp"
#include "refusal.hpp"

namespace wavedice::detail {

// The engine must have `count` distinct subsequences, from the stream's own on.
template <class EngineT>
void check_subsequences([[maybe_unused]] const stream<EngineT>& s,
                        [[maybe_unused]] uint64_t count) {
    if constexpr (has_few_subsequences<EngineT>) {
        constexpr uint64_t last = engine_traits<EngineT>::last_subsequence;
        const uint64_t first = s.is_hashed ? 0 : s.subsequence;
        if (count > 0 && (first > last || count - 1 > last - first))
            refuse_fill("subsequence is past the engine's last: use fold_in, or Philox");
    }
}

template <class SourceT, class EngineT>
void check_within_subsequence(const stream<EngineT>& s, [[maybe_unused]] uint64_t first,
                              [[maybe_unused]] uint64_t elements) {
    check_subsequences(s, 1);
    if constexpr (may_leave_subsequence<EngineT, SourceT>) {
        using address = addressing<EngineT, SourceT>;
        if (elements != 0 && ends_past_subsequence<EngineT, address::outputs>(
                                 address::group_of(s.offset, first + elements - 1)))
            refuse_fill("it would run into the engine's next subsequence: use fold_in");
    }
}

}  // namespace wavedice::detail
