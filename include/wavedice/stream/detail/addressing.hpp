// Where value k of a distribution lies in a stream. `at`, `after` and every fill take it from here.
#pragma once

#include "../../detail/word_source.hpp"
#include "../../distribution/detail/distribution_traits.hpp"

namespace wavedice::detail {

// A copy of a small source, which stays in registers, or a reference to a large one.
template <class SourceT>
inline constexpr bool is_large_source = sizeof(SourceT) > 1024;
template <class SourceT>
using held = conditional<is_large_source<SourceT>, const SourceT&, SourceT>;

// A source of values is a distribution, or per_element's recipe for one, which specialises this.
template <class SourceT>
struct source_traits {
    using distribution = as_drawn<SourceT>;
    static constexpr bool varies = false;
    WAVEDICE_FN static held<distribution> at(const SourceT& source, uint64_t /*element*/) {
        return source;  // NOLINT(bugprone-return-const-ref-from-parameter): the reader holds it
    }
};
template <class SourceT>
using distribution_of = typename source_traits<SourceT>::distribution;
template <class SourceT>
using traits_of = distribution_traits<distribution_of<SourceT>>;

// An offset in a subsequence, which may exceed 2^64: it is low + wraps 2^64.
struct position {
    uint64_t low;
    uint32_t wraps;
};

// offset + count * kOutputs
template <int kOutputs>
WAVEDICE_FN position position_after(uint64_t offset, uint64_t count) {
    const uint64_t sum = offset + count * kOutputs;
    // Multiplied in halves, so that a compiler can see when there is no high part.
    const uint64_t upper = (count >> 32) * kOutputs + high(uint64_t{low(count)} * kOutputs);
    return {sum, high(upper) + (sum < offset ? 1 : 0)};
}

// Values come in groups. Each group of `values` values reads `words` of the stream's words, and
// takes up `outputs` of the engine's outputs. A rejecting distribution reads none, but each of its
// values takes up one output, whose position keys the value's child stream.
template <class EngineT, class SourceT>
struct addressing {
    static constexpr int words = traits_of<SourceT>::words_in;
    static constexpr int values = traits_of<SourceT>::values_out;
    static constexpr int outputs = words == 0 ? 1 : outputs_for<words, EngineT>;

    // The start of the group that holds value `index`, on a stream that starts at `offset`.
    WAVEDICE_FN static position group_of(uint64_t offset, uint64_t index) {
        return position_after<outputs>(offset, index / values);
    }

    // The value's place in that group.
    WAVEDICE_FN static uint32_t phase_of(uint64_t index) { return low(index % values); }

    // The number of groups that the first n values need.
    WAVEDICE_FN static uint64_t groups_for(uint64_t n) {
        return n / values + (n % values != 0 ? 1 : 0);
    }
};

template <class EngineT>
WAVEDICE_FN void discard_wraps(EngineT& engine, uint32_t wraps) {
    WAVEDICE_NO_UNROLL
    for (uint32_t i = 0; i < 2 * wraps; ++i) engine.discard(uint64_t{1} << 63);
}

template <class EngineT>
inline constexpr bool has_few_subsequences =
    engine_traits<EngineT>::last_subsequence != ~uint64_t{0};

// A stream from fold_in has a seed of its own, so its subsequence may wrap around the period.
template <class StreamT>
WAVEDICE_FN auto seed_engine(const StreamT& s, uint64_t subsequence, uint64_t offset) {
    using engine_type = typename StreamT::engine_type;
    if constexpr (has_few_subsequences<engine_type>) {
        const bool wraps =
            s.is_hashed && subsequence > engine_traits<engine_type>::last_subsequence;
        if constexpr (engine_traits<engine_type>::is_counter_based) {
            return engine_type(s.seed, wraps ? low(subsequence) : subsequence, offset);
        } else {
            engine_type engine(s.seed, wraps ? 0 : subsequence, offset);
            if (wraps) engine.discard_subsequences(subsequence);
            return engine;
        }
    } else {
        return engine_type(s.seed, subsequence, offset);
    }
}

template <class StreamT>
WAVEDICE_FN StreamT with_offset(StreamT s, uint64_t offset) {
    s.offset = offset;
    return s;
}

template <class StreamT>
WAVEDICE_FN auto engine_at(const StreamT& s, position where) {
    auto engine = seed_engine(s, s.subsequence, where.low);
    discard_wraps(engine, where.wraps);
    return engine;
}

}  // namespace wavedice::detail
