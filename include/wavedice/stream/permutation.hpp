#pragma once

#include "detail/feistel_network.hpp"
#include "stream.hpp"

namespace wavedice {

/// A random order of 0 to n - 1, computed on demand with no table. Valid if n is at most 2^63. An
/// invalid one, or an index from n on, gives UINT64_MAX.
class permutation : public detail::feistel_network {
public:
    template <class EngineT>
    WAVEDICE_FN permutation(const stream<EngineT>& s, uint64_t n)
        : feistel_network(n, keys_of(s.fold_in(n))) {}

    WAVEDICE_FN bool valid() const { return size() <= detail::top_bit<uint64_t>; }

    /// The place of an index. The places of 0 to k - 1 are a sample without replacement.
    WAVEDICE_FN uint64_t operator()(uint64_t index) const {
        return contains(index) ? walk<true>(index) : detail::integer_max<uint64_t>;
    }

    /// The index that has this place.
    WAVEDICE_FN uint64_t inverse(uint64_t place) const {
        return contains(place) ? walk<false>(place) : detail::integer_max<uint64_t>;
    }

private:
    template <class EngineT>
    WAVEDICE_FN static array<uint64_t, 2> keys_of(const stream<EngineT>& s) {
        const auto key = detail::keyed_hash(detail::hash_domain::permutation, s.seed, s.subsequence,
                                            detail::engine_traits<EngineT>::identity);
        return {{detail::word_at<uint64_t>(key), detail::word_at<uint64_t>(key, 2)}};
    }

    WAVEDICE_FN bool contains(uint64_t index) const {
        const bool is_inside = valid() && index < size();
        WAVEDICE_CHECK(is_inside, "an index that the permutation does not have");
        return is_inside;
    }
};

}  // namespace wavedice
