#pragma once

#include "../detail/seed_hash.hpp"
#include "../detail/word_source.hpp"

namespace wavedice {

/// An EngineT that is seeded by a hash of the next four words of `source`, which may be any
/// pseudo-random engine, or a temporary one. The two engines are independent.
template <class EngineT, class SourceT>
WAVEDICE_FN EngineT make_engine(SourceT&& source) {
    using namespace detail;
    using traits = engine_traits<EngineT>;
    static_assert(is_exactly_self<EngineT> && traits::identity != 0,
                  "make_engine and split: EngineT must be one of wavedice's pseudo-random engines");
    static_assert(!engine_traits<remove_reference<SourceT>>::is_quasi_random,
                  "make_engine: the source must not be quasi-random, since Sobol sequences share "
                  "their first points");
    static_assert(!is_same<const remove_reference<SourceT>, remove_reference<SourceT>>,
                  "make_engine and split: the source must not be const, since it is drawn from");
    const auto words = next_words<4>(source);
    // A recurrence gets its state from the hash, which saves it a jump to a subsequence.
    constexpr bool is_recurrence = traits::has_subsequences && !traits::is_counter_based;
    constexpr int count = is_recurrence ? int{EngineT::state_type::size()} : 4;
    const auto hash = seed_hash<count>(hash_domain::engine_split, word_at<uint64_t>(words),
                                       word_at<uint64_t>(words, 2));
    if constexpr (is_recurrence) {
        return EngineT::from_state(hash);
    } else {
        return EngineT(word_at<uint64_t>(hash),
                       word_at<uint64_t>(hash, 2) & traits::last_subsequence);
    }
}

/// An engine that is independent of `parent` and of its other children, and can be split in turn.
template <class EngineT>
WAVEDICE_FN EngineT split(EngineT& parent) {
    return make_engine<EngineT>(parent);
}

}  // namespace wavedice
