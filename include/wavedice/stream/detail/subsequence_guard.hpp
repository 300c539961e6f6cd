// A group of words that would end past the stream's subsequence would be the next subsequence's. It
// gets words from the keyed hash instead.
#pragma once

#include "../../detail/seed_hash.hpp"
#include "addressing.hpp"

namespace wavedice::detail {

// Whether a group that starts here ends past the subsequence.
template <class EngineT, int kOutputs>
WAVEDICE_FN bool ends_past_subsequence(position start) {
    constexpr int bits = engine_traits<EngineT>::subsequence_bits;
    const position last = position_after<kOutputs - 1>(start.low, 1);
    const uint32_t wraps = start.wraps + last.wraps;
    if constexpr (bits < 64) {
        return wraps != 0 || last.low >> bits != 0;
    } else {
        return uint64_t{wraps} >> (bits - 64) != 0;
    }
}

// Whether some offset and index reach past the subsequence.
template <class EngineT, class SourceT>
inline constexpr bool may_leave_subsequence =
    addressing<EngineT, SourceT>::words != 0 &&
    (engine_traits<EngineT>::subsequence_bits < 64 ||
     uint64_t{(addressing<EngineT, SourceT>::outputs - 1) / addressing<EngineT, SourceT>::values +
              1} >>
             at_least(engine_traits<EngineT>::subsequence_bits - 64, 0) !=
         0);

// Stands in for the guard where a fill has been checked on the host, or no index needs one.
struct no_guard {
    template <class StreamT>
    WAVEDICE_FN no_guard(const StreamT& /*s*/, uint64_t /*first_group*/) {}
    template <int kPerGroup, class WordsT>
    WAVEDICE_FN WordsT replace_words(WordsT words) {
        return words;
    }
};

// Sees the words of successive groups, from `first_group` on.
template <class StreamT>
class subsequence_guard {
    using engine = typename StreamT::engine_type;

public:
    WAVEDICE_FN subsequence_guard(const StreamT& s, uint64_t first_group)
        : stream_(s), next_group_(first_group) {}

    template <int kPerGroup, int kWords>
    WAVEDICE_FN array<uint32_t, kWords> replace_words(array<uint32_t, kWords> words) {
        constexpr int outputs = outputs_for<kPerGroup, engine>;
        const uint64_t first_group = next_group_;
        next_group_ += kWords / kPerGroup;
        if (WAVEDICE_USUALLY(!(ends_past_subsequence<engine, outputs>(
                position_after<outputs>(stream_.offset, next_group_ - 1)))))
            return words;
        return collect<kWords, true>([&](int i) {
            const uint32_t word = pop_front(words);
            const position start = position_after<outputs>(
                stream_.offset, first_group + static_cast<uint32_t>(i / kPerGroup));
            if (!ends_past_subsequence<engine, outputs>(start)) return word;
            const uint32_t tweak = start.wraps << 16 | static_cast<uint32_t>(i % kPerGroup);
            return keyed_hash(hash_domain::overflow_words, stream_.seed, start.low,
                              stream_.subsequence, join(tweak, engine_traits<engine>::identity))[0];
        });
    }

private:
    StreamT stream_;
    uint64_t next_group_;
};

}  // namespace wavedice::detail
