#pragma once

#include "../distribution/bits.hpp"
#include "entry_points.hpp"

namespace wavedice {

/// Host code: a stream that moves on by itself, so that no two calls share numbers. A call that
/// throws leaves it where it was. A copy gives the same numbers again, so pass it by reference.
template <class EngineT = philox4x32>
class generator {
public:
    generator() : generator(0) {}
    WAVEDICE_SEED_AND_SUBSEQUENCE_MUST_BE_INTEGERS(generator);
    explicit generator(uint64_t seed, uint64_t subsequence = 0, uint64_t offset = 0)
        : next_(seed, subsequence, offset) {}
    explicit generator(const stream<EngineT>& start) : next_(start) {}

    void seed(uint64_t value = 0, uint64_t subsequence = 0, uint64_t offset = 0) {
        next_ = stream<EngineT>(value, subsequence, offset);
    }
    WAVEDICE_RESEEDING_MUST_TAKE_INTEGERS;

    /// As wavedice::fill on current(), and then moves past those values.
    template <class WhereT, class SourceT, class ValueT,
              bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
    void fill(WhereT where, const SourceT& source, ValueT* out, fill_size size) {
        next_ = next_.after(source,
                            detail::fill_layout<kPerThread>(where, next_, source, out, size, 0));
    }

    /// The same for a tensor. After a shard it moves past the whole tensor, so ranks stay in step.
    template <class WhereT, class SourceT, class ValueT,
              bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
    void fill(WhereT where, const SourceT& source, ValueT* out, const tensor_layout& layout) {
        next_ = next_.after(source,
                            detail::fill_layout<kPerThread>(where, next_, source, out, layout, 0));
    }

    /// One shard of a larger array, from index `first`. The length of the whole array is not known,
    /// so the generator then moves to an independent stream: the same one, whichever shard was
    /// filled.
    template <class WhereT, class SourceT, class ValueT,
              bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
    void fill(WhereT where, const SourceT& source, ValueT* out, fill_size size, uint64_t first) {
        wavedice::fill(where, next_, source, out, size, first);
        next_ = next_.derive(detail::hash_domain::split, after_shards);
    }

    /// An engine for each thread, independent of each other and of every other call's.
    template <class WhereT, class StateT, bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
    void seed_states(WhereT where, StateT* states, std::size_t n) {
        generator moved = *this;
        // From subsequence 0, since a recurrence reaches low ones in fewer jumps.
        wavedice::seed_states(where, stream<StateT>(moved.split().seed), states, n);
        *this = moved;
    }

    /// An independent stream, say for one kernel launch or one rank.
    stream<EngineT> split() {
        const stream<EngineT> child = next_.derive(detail::hash_domain::split, for_a_child);
        next_ = next_.after(bits_distribution<uint32_t>(), 4);  // a whole block keeps fills aligned
        return child;
    }

    /// The stream that the next fill reads.
    stream<EngineT> current() const { return next_; }

    friend bool operator==(const generator& a, const generator& b) { return a.next_ == b.next_; }
    friend bool operator!=(const generator& a, const generator& b) { return !(a == b); }

private:
    static constexpr uint64_t for_a_child = 0;
    static constexpr uint64_t after_shards = 1;

    stream<EngineT> next_;
};

}  // namespace wavedice
