#pragma once

#include "../../detail/block_buffer.hpp"
#include "../../detail/seed_hash.hpp"
#include "addressing.hpp"

namespace wavedice::detail {

// A value that may need any number of words gets a child stream of its own, so that it cannot run
// into another value's words. A child stream is the keyed hash in counter mode, whatever the
// parent's engine, so it needs no set-up. It hashes the value's position and the subsequence.
using child_key = hash_blocks<hash_domain::child>;

template <class SourceT, hash_domain kDomain = hash_domain::child, class StreamT>
WAVEDICE_FN hash_blocks<kDomain> child_key_of(const StreamT& s, uint64_t index) {
    using engine = typename StreamT::engine_type;
    return {s.seed, addressing<engine, SourceT>::group_of(s.offset, index).low, s.subsequence,
            join(0, engine_traits<engine>::identity)};
}

// A child stream as a word source.
class child_engine : public engine_base<child_engine> {
public:
    using result_type = uint32_t;
    static constexpr bool has_batches = true;
    static constexpr bool has_cache_tag = true;
    static constexpr bool checks_parameters = false;

    WAVEDICE_FN static constexpr result_type(min)() { return 0; }
    WAVEDICE_FN static constexpr result_type(max)() { return 0xffffffff; }

    WAVEDICE_FN explicit child_engine(child_key key) : blocks_(key) {}

    WAVEDICE_FN result_type operator()() { return next<1>()[0]; }

    template <int kCount>
    WAVEDICE_FN array<result_type, kCount> next() {
        return buffer_.template take<kCount, child_key&>(blocks_);
    }

    WAVEDICE_FN cache_tag get_cache_tag() const {
        return blocks_.get_position(buffer_.size()).to_tag();
    }
    WAVEDICE_FN bool continues_from(cache_tag tag) const {
        return blocks_.get_position(buffer_.size()).is_at_or_after(tag);
    }

private:
    child_key blocks_;
    block_buffer<uint32_t, 4> buffer_{};
};

}  // namespace wavedice::detail
