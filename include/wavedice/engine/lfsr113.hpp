#pragma once

#include "detail/recurrence_engine.hpp"
#include "detail/tables/lfsr113_jumps.hpp"
#include "detail/tausworthe.hpp"

namespace wavedice {

/// LFSR113, from P. L'Ecuyer, "Tables of maximally equidistributed combined LFSR generators"
/// (1999): four Tausworthe words, with a period of about 2^113. Subsequences are 2^55 outputs
/// apart, as in rocRAND, so about 2^58 of them are disjoint. The seed is hashed, and so is a later
/// subsequence, which would otherwise repeat one of those.
class lfsr113 : public detail::recurrence_engine<lfsr113, 4, detail::hash_domain::lfsr113> {
    using first = detail::tausworthe<6, 13, 18, 1>;
    using second = detail::tausworthe<2, 27, 2, 3>;
    using third = detail::tausworthe<13, 21, 7, 4>;
    using fourth = detail::tausworthe<3, 12, 13, 7>;
    friend recurrence_engine;

public:
    static constexpr int subsequence_bits = 55;
    static constexpr uint64_t last_subsequence = (uint64_t{1} << 58) - (uint64_t{1} << 34);

    lfsr113() = default;
    WAVEDICE_SEED_AND_SUBSEQUENCE_MUST_BE_INTEGERS(lfsr113);

    WAVEDICE_FN explicit lfsr113(uint64_t seed, uint64_t subsequence = 0, uint64_t offset = 0) {
        const bool is_hashed = subsequence > last_subsequence;
        state_ = repair(hash(seed, is_hashed ? subsequence : 0));
        if (subsequence != 0 && !is_hashed) discard_subsequences(subsequence);
        if (offset != 0) discard(offset);
    }

    WAVEDICE_FN result_type operator()() {
        stop_if_unseeded<1>();
        return step_unchecked();
    }

    // The next output, by code that a compiler can vectorise over several engines.
    WAVEDICE_FN result_type step_unchecked() {
        state_ = {{first::step(state_[0]), second::step(state_[1]), third::step(state_[2]),
                   fourth::step(state_[3])}};
        return state_[0] ^ state_[1] ^ state_[2] ^ state_[3];
    }

    WAVEDICE_FN void discard(uint64_t n) {
        state_ = jump<detail::tables::lfsr113_offsets>(state_, n);
    }
    WAVEDICE_ARGUMENT_MUST_BE_AN_INTEGER(discard_subsequences);
    WAVEDICE_FN void discard_subsequences(uint64_t n) {
        state_ = jump<detail::tables::lfsr113_subsequences>(state_, n);
    }

    WAVEDICE_FN detail::cache_tag get_cache_tag() const { return {{state_[0], state_[1]}}; }
    WAVEDICE_FN bool continues_from(detail::cache_tag tag) const {
        return detail::continues_from_pair<first, second>(tag, state_[0], state_[1]);
    }

private:
    template <class TableT>
    WAVEDICE_LARGE_FN static state_type jump(state_type z, uint64_t n) {
        detail::for_each_jump<TableT>(n, [&](const uint32_t* p) {
            z = {{first::jump(z[0], p[0]), second::jump(z[1], p[1]), third::jump(z[2], p[2]),
                  fourth::jump(z[3], p[3])}};
        });
        return z;
    }

    WAVEDICE_FN static state_type repair(state_type z) {
        return {
            {first::repair(z[0]), second::repair(z[1]), third::repair(z[2]), fourth::repair(z[3])}};
    }
};

}  // namespace wavedice
