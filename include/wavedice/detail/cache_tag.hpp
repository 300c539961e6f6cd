// A distribution that caches values records a tag of the engine that made them. It returns them
// only to an engine that continues from that tag. Tags are saved with distributions, so an engine's
// tag must never change.
#pragma once

#include "array.hpp"
#include "integer.hpp"
#include "platform/barriers.hpp"

namespace wavedice::detail {

using cache_tag = array<uint32_t, 5>;

// With no branch, so that a test stays one expression that the compiler can fold.
WAVEDICE_FN bool both(bool a, bool b) { return a && b; }

// The tag of a counter-based engine: a hash of its stream, the counter of its next block, and the
// number of outputs that it has buffered.
struct counter_position {
    uint64_t stream_hash;
    uint64_t next_block;
    uint32_t buffered_count;

    WAVEDICE_FN cache_tag to_tag() const {
        return {{low(stream_hash), high(stream_hash), low(next_block), high(next_block),
                 buffered_count}};
    }
    // Whether this is the tag's position, or a later one in the same stream. Equality is the usual
    // case, and takes half the instructions; the barrier keeps the rest out of its path.
    WAVEDICE_FN bool is_at_or_after(cache_tag tag) const {
        if (!WAVEDICE_USUALLY(to_tag() == tag)) {
            if (stream_hash != join(tag[0], tag[1])) return false;
            const uint64_t tagged_block = unhoisted(join(tag[2], tag[3]));
            if (next_block < tagged_block + (buffered_count > tag[4] ? 1 : 0)) return false;
        }
        return true;
    }
};

// A recurrence has no identity, so its tag is two words that it has just made, or soon will. It
// recognises them until this many more words have been drawn. An unrelated state matches with a
// probability below 2^-59.
inline constexpr int max_cache_gap = 2;

// Whether the tag's two words are first[i] and second[i], for some i. Usually i is 0.
template <int kCount>
WAVEDICE_FN bool has_tagged_pair(cache_tag tag, array<uint32_t, kCount> first,
                                 array<uint32_t, kCount> second) {
    if (WAVEDICE_USUALLY(both(first[0] == tag[0], second[0] == tag[1]))) return true;
    bool is_found = false;
    WAVEDICE_UNROLL
    for (int i = 1; i < kCount; ++i) is_found |= both(first[i] == tag[0], second[i] == tag[1]);
    return is_found;
}

}  // namespace wavedice::detail
