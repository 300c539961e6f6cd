#pragma once

#include "detail/jump.hpp"
#include "detail/recurrence_engine.hpp"
#include "detail/tables/xorwow_jumps.hpp"

namespace wavedice {

/// XORWOW, from G. Marsaglia, "Xorshift RNGs" (2003): a 160-bit xorshift plus a Weyl sequence. The
/// state words are the xorshift's five, oldest first, then the Weyl counter. Subsequences are 2^67
/// outputs apart, as in rocRAND and cuRAND, but the seed is hashed.
class xorwow : public detail::recurrence_engine<xorwow, 6, detail::hash_domain::xorwow> {
    friend recurrence_engine;

public:
    static constexpr int subsequence_bits = 67;

    xorwow() = default;
    WAVEDICE_SEED_AND_SUBSEQUENCE_MUST_BE_INTEGERS(xorwow);

    WAVEDICE_FN explicit xorwow(uint64_t seed, uint64_t subsequence = 0, uint64_t offset = 0) {
        state_ = repair(hash(seed, 0));
        if (subsequence != 0) discard_subsequences(subsequence);
        if (offset != 0) discard(offset);
    }

    WAVEDICE_FN result_type operator()() {
        stop_if_unseeded<5>();
        return step_unchecked<true>();
    }

    // The next output, by code that a compiler can vectorise over several engines.
    template <bool kIsScalar = false>
    WAVEDICE_FN result_type step_unchecked() {
        set_xorshift(step<kIsScalar>(xorshift()));
        state_[5] += weyl_step;
        return state_[4] + state_[5];
    }

    WAVEDICE_FN void discard(uint64_t n) {
        set_xorshift(jump<detail::tables::xorwow_offsets>(xorshift(), n));
        state_[5] += weyl_step * detail::low(n);
    }

    WAVEDICE_ARGUMENT_MUST_BE_AN_INTEGER(discard_subsequences);
    WAVEDICE_FN void discard_subsequences(uint64_t n) {
        set_xorshift(jump<detail::tables::xorwow_subsequences>(xorshift(), n));
    }

    // The tag is the two newest xorshift words.
    WAVEDICE_FN detail::cache_tag get_cache_tag() const { return {{state_[4], state_[3]}}; }
    WAVEDICE_FN bool continues_from(detail::cache_tag tag) const {
        return detail::has_tagged_pair<3>(tag, {{state_[4], state_[3], state_[2]}},
                                          {{state_[3], state_[2], state_[1]}});
    }

private:
    using xorshift_state = array<uint32_t, 5>;
    static constexpr uint32_t weyl_step = 362437;

    // The barriers halve a CPU's chain of dependent instructions from one x[4] to the next.
    template <bool kIsScalar = true>
    WAVEDICE_FN static xorshift_state step(xorshift_state x) {
        using detail::opaque_on_host;
        const uint32_t t = x[0] ^ x[0] >> 2;
        const uint32_t newest = kIsScalar && !detail::is_device_code
                                    ? opaque_on_host(x[4] ^ opaque_on_host(t ^ t << 1)) ^ x[4] << 4
                                    : x[4] ^ x[4] << 4 ^ t ^ t << 1;
        return {{x[1], x[2], x[3], x[4], newest}};
    }

    template <class TableT>
    WAVEDICE_LARGE_FN static xorshift_state jump(xorshift_state x, uint64_t n) {
        detail::for_each_jump<TableT>(n, [&](const uint32_t* polynomial) {
            const auto step_once = [](xorshift_state y) { return step(y); };
            if constexpr (detail::is_device_code) {
                x = detail::apply_polynomial(polynomial, x, step_once);
            } else {
                x = detail::apply_polynomial_to_shift_register(polynomial, x, step_once);
            }
        });
        return x;
    }

    WAVEDICE_FN xorshift_state xorshift() const {
        return {{state_[0], state_[1], state_[2], state_[3], state_[4]}};
    }
    WAVEDICE_FN void set_xorshift(xorshift_state x) {
        state_ = {{x[0], x[1], x[2], x[3], x[4], state_[5]}};
    }

    WAVEDICE_FN static state_type repair(state_type words) {
        if ((words[0] | words[1] | words[2] | words[3] | words[4]) == 0) words[4] = 0x9E3779B9;
        return words;
    }
};

}  // namespace wavedice
