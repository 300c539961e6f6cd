#pragma once

#include "../../detail/platform/stop.hpp"
#include "../../detail/seed_hash.hpp"
#include "seeded_engine.hpp"

namespace wavedice::detail {

// The base of an engine whose recurrence has a state of kWords words. EngineT::repair(words) turns
// any words into a state on the full-period cycle, and leaves such a state unchanged.
template <class EngineT, int kWords, hash_domain kDomain>
class recurrence_engine : public seeded_engine<EngineT> {
public:
    using result_type = uint32_t;
    using state_type = array<uint32_t, kWords>;
    static constexpr bool has_cache_tag = true;
    static constexpr auto identity = static_cast<uint32_t>(kDomain);

    WAVEDICE_FN static constexpr result_type(min)() { return 0; }
    WAVEDICE_FN static constexpr result_type(max)() { return 0xffffffff; }

    /// The engine with these state words. Degenerate words are replaced, as seeding replaces them.
    WAVEDICE_FN static EngineT from_state(state_type words) {
        return resume(EngineT::repair(words));
    }

    /// The same with no check, for words that came from state().
    WAVEDICE_FN static EngineT resume(state_type words) {
        EngineT engine;
        static_cast<recurrence_engine&>(engine).state_ = words;
        return engine;
    }
    WAVEDICE_FN state_type state() const { return state_; }

    WAVEDICE_FN friend bool operator==(const EngineT& a, const EngineT& b) {
        return a.state() == b.state();
    }
    WAVEDICE_FN friend bool operator!=(const EngineT& a, const EngineT& b) { return !(a == b); }

protected:
    WAVEDICE_FN static state_type hash(uint64_t seed, uint64_t subsequence) {
        return seed_hash<kWords>(kDomain, seed, subsequence);
    }

    // Seeding never leaves the first kNeverZero words all zero, but `EngineT{}` does.
    template <int kNeverZero>
    WAVEDICE_FN void stop_if_unseeded() const {
        if constexpr (checks_seeding) {
            if (WAVEDICE_USUALLY(state_[0] != 0)) return;
            // Without the barrier, GCC tests every word at every draw.
            uint32_t other_bits = 0;
            WAVEDICE_UNROLL
            for (int i = 1; i < kNeverZero; ++i) other_bits |= opaque_on_host(state_[i]);
            if (other_bits == 0) WAVEDICE_STOP("a draw from an engine that was never seeded");
        }
    }

    state_type state_;
};

}  // namespace wavedice::detail
