// hipRAND's device API, on wavedice: cuRAND's streams on NVIDIA's platform, and rocRAND's
// otherwise.
#pragma once

#include "../../detail/platform/compiler.hpp"  // first, to refuse C++14 by name

#include <hiprand/hiprand.h>

#if defined(WAVEDICE_HIPRAND_ON_CURAND)
#include "../curand_kernel.h"
#define WAVEDICE_HIPRAND_BASE(cuda, rocm) curandState##cuda
#else
#include "../rocrand/rocrand_kernel.h"
#define WAVEDICE_HIPRAND_BASE(cuda, rocm) rocrand_state_##rocm
#endif

#define WAVEDICE_HIPRAND_STATE(name, cuda, rocm)        \
    struct name : WAVEDICE_HIPRAND_BASE(cuda, rocm) {   \
        using base = WAVEDICE_HIPRAND_BASE(cuda, rocm); \
    };                                                  \
    using name##_t = name
WAVEDICE_HIPRAND_STATE(hiprandState, XORWOW, xorwow);
WAVEDICE_HIPRAND_STATE(hiprandStateXORWOW, XORWOW, xorwow);
WAVEDICE_HIPRAND_STATE(hiprandStatePhilox4_32_10, Philox4_32_10, philox4x32_10);
WAVEDICE_HIPRAND_STATE(hiprandStateMRG32k3a, MRG32k3a, mrg32k3a);
WAVEDICE_HIPRAND_STATE(hiprandStateSobol32, Sobol32, sobol32);
WAVEDICE_HIPRAND_STATE(hiprandStateScrambledSobol32, ScrambledSobol32, scrambled_sobol32);
WAVEDICE_HIPRAND_STATE(hiprandStateSobol64, Sobol64, sobol64);
WAVEDICE_HIPRAND_STATE(hiprandStateScrambledSobol64, ScrambledSobol64, scrambled_sobol64);
#undef WAVEDICE_HIPRAND_STATE
#undef WAVEDICE_HIPRAND_BASE
using hipRandState_t = hiprandStateXORWOW_t;

#define HIPRAND_XORWOW_DEFAULT_SEED 0ULL
#define HIPRAND_PHILOX4x32_DEFAULT_SEED 0ULL
#define HIPRAND_MRG32K3A_DEFAULT_SEED 12345ULL

inline namespace WAVEDICE_PER_RUNTIME {

WAVEDICE_DEVICE_API(hiprand, hiprandDiscreteDistribution_t, 2_double, 4_double)

template <class StateT>
WAVEDICE_FN unsigned long long hiprand_long_long(StateT* state) {
    return ::wavedice::compat::raw<1>(state)[0];
}
template <class StateT>
WAVEDICE_FN unsigned hiprand(StateT* state) {
    return static_cast<unsigned>(hiprand_long_long(state));
}

// hipRAND gives the MRG's two long skips one meaning, which depends on the platform.
#if defined(WAVEDICE_HIPRAND_ON_CURAND)
WAVEDICE_FN void skipahead_subsequence(unsigned long long n, hiprandStateMRG32k3a* state) {
    skipahead_sequence(n, state);
}
#else
WAVEDICE_FN void skipahead_sequence(unsigned long long n, hiprandStateMRG32k3a* state) {
    skipahead_subsequence(n, state);
}
#endif

}  // namespace WAVEDICE_PER_RUNTIME
