#pragma once

#include "detail/recurrence_engine.hpp"
#include "detail/tables/taus_lcg_jumps.hpp"
#include "detail/tausworthe.hpp"

namespace wavedice {

/// L'Ecuyer's three-word Tausworthe generator XORed with an LCG, as in L. Howes and D. Thomas, GPU
/// Gems 3, chapter 37 (2007). The period is about 2^120. The state words are the three Tausworthe
/// words, then the LCG's. Each (seed, subsequence) is hashed to a state of its own.
class taus_lcg : public detail::recurrence_engine<taus_lcg, 4, detail::hash_domain::taus_lcg> {
    using first = detail::tausworthe<13, 19, 12, 1>;
    using second = detail::tausworthe<2, 25, 4, 3>;
    using third = detail::tausworthe<3, 11, 17, 4>;
    friend recurrence_engine;

public:
    taus_lcg() = default;
    WAVEDICE_SEED_AND_SUBSEQUENCE_MUST_BE_INTEGERS(taus_lcg);

    WAVEDICE_FN explicit taus_lcg(uint64_t seed, uint64_t subsequence = 0, uint64_t offset = 0) {
        state_ = repair(hash(seed, subsequence));
        if (offset != 0) discard(offset);
    }

    WAVEDICE_FN result_type operator()() {
        stop_if_unseeded<1>();
        state_ = {{first::step(state_[0]), second::step(state_[1]), third::step(state_[2]),
                   1664525 * state_[3] + 1013904223}};
        return state_[0] ^ state_[1] ^ state_[2] ^ state_[3];
    }

    WAVEDICE_FN void discard(uint64_t n) { state_ = jump(state_, n); }

    WAVEDICE_FN detail::cache_tag get_cache_tag() const { return {{state_[0], state_[1]}}; }
    WAVEDICE_FN bool continues_from(detail::cache_tag tag) const {
        return detail::continues_from_pair<first, second>(tag, state_[0], state_[1]);
    }

private:
    WAVEDICE_LARGE_FN static state_type jump(state_type z, uint64_t n) {
        detail::for_each_jump<detail::tables::taus_lcg_offsets>(n, [&](const uint32_t* entry) {
            z = {{first::jump(z[0], entry[0]), second::jump(z[1], entry[1]),
                  third::jump(z[2], entry[2]), entry[3] * z[3] + entry[4]}};
        });
        return z;
    }

    WAVEDICE_FN static state_type repair(state_type z) {
        return {{first::repair(z[0]), second::repair(z[1]), third::repair(z[2]), z[3]}};
    }
};

}  // namespace wavedice
