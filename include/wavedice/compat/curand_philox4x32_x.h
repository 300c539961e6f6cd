// cuRAND's Philox state and block function, on wavedice.
#pragma once

#include "dropin/eager_engine.hpp"
#include "dropin/state.hpp"

struct curandStatePhilox4_32_10 {
    uint4 ctr;
    uint4 output;
    uint2 key;
    unsigned STATE;  // which word of `output` comes next
    WAVEDICE_BOX_MULLER_FIELDS;

    using policy = wavedice::compat::curand_policy;
    WAVEDICE_FN wavedice::compat::eager_engine<wavedice::philox4x32, uint2> engine() {
        return {key, ctr, output, STATE};
    }
    WAVEDICE_FN void set_engine(wavedice::philox4x32 native) { engine().assign(native); }
};
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

// Random123 defines these too.
#if !defined(PHILOX_W32_0)
#define PHILOX_W32_0 0x9E3779B9U
#define PHILOX_W32_1 0xBB67AE85U
#define PHILOX_M4x32_0 0xD2511F53U
#define PHILOX_M4x32_1 0xCD9E8D57U
#endif

namespace wavedice::compat {

template <int kRounds>
WAVEDICE_FN uint4 philox_rounds(uint4 counter, uint2 key) {
    return to_vector(detail::philox_block<kRounds>(to_words(counter), detail::join(key.x, key.y)));
}

}  // namespace wavedice::compat

static WAVEDICE_FN uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
    return wavedice::compat::philox_rounds<10>(counter, key);
}
// NOLINTNEXTLINE(bugprone-reserved-identifier): cuRAND's own name
static WAVEDICE_FN uint4 _philox4x32round(uint4 counter, uint2 key) {
    return wavedice::compat::philox_rounds<1>(counter, key);
}

// These move the counter by n blocks or by n subsequences, and leave `output` as it is.
template <class StateT>
WAVEDICE_FN void Philox_State_Incr(StateT* state, unsigned long long n = 1) {
    StateT moved = *state;
    WAVEDICE_UNROLL
    for (int word = 0; word < 4; ++word) moved.engine().discard(n);  // 4 n may overflow
    state->ctr = moved.ctr;
}
template <class StateT>
WAVEDICE_FN void Philox_State_Incr_hi(StateT* state, unsigned long long n) {
    StateT moved = *state;
    moved.engine().discard_subsequences(n);
    state->ctr = moved.ctr;
}
