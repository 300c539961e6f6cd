// cuRAND's device API, on wavedice. docs/migration.md lists the differences.
#pragma once

#include "../detail/platform/compiler.hpp"  // first, to refuse C++14 by name

#include <curand.h>

#include "curand_philox4x32_x.h"
#include "dropin/curand_constants.hpp"
#include "dropin/curand_stateless.hpp"
#include "dropin/names.hpp"
#include "dropin/recurrence_fields.hpp"

struct curandStateXORWOW {
    unsigned d, v[5];
    WAVEDICE_BOX_MULLER_FIELDS;

    using policy = wavedice::compat::curand_policy;
    WAVEDICE_FN wavedice::xorwow engine() const { return wavedice::compat::xorwow_of(v, d); }
    WAVEDICE_FN void set_engine(wavedice::xorwow engine) { wavedice::compat::store(engine, v, d); }
};

struct curandStateMRG32k3a {
    unsigned s1[3];
    unsigned s2[3];
    WAVEDICE_BOX_MULLER_FIELDS;

    using policy = wavedice::compat::curand_policy;
    WAVEDICE_FN wavedice::mrg32k3a engine() const {
        return wavedice::compat::mrg_of<wavedice::mrg32k3a>(s1, s2);
    }
    WAVEDICE_FN void set_engine(wavedice::mrg32k3a engine) {
        wavedice::compat::store(engine, s1, s2);
    }
};

namespace wavedice::compat {

template <class WordT>
struct curand_sobol_state {
    WordT i, x, c;  // the index, the next point and the scramble constant
    WordT direction_vectors[8 * sizeof(WordT)];

    using policy = curand_policy;
    template <class GivenT>
    WAVEDICE_FN void start(const GivenT* directions, WordT scramble) {
        copy_directions(directions, direction_vectors);
        i = 0;
        x = c = scramble;
    }
    WAVEDICE_FN auto engine() const {
        return sobol_engine<WordT>::resume(detail::in_memory(direction_vectors), i, x);
    }
    WAVEDICE_FN void set_engine(sobol_engine<WordT> engine) {
        i = engine.index();
        x = engine.point();
    }
};

}  // namespace wavedice::compat

struct curandStateSobol32 : wavedice::compat::curand_sobol_state<unsigned> {};
struct curandStateScrambledSobol32 : wavedice::compat::curand_sobol_state<unsigned> {};
struct curandStateSobol64 : wavedice::compat::curand_sobol_state<unsigned long long> {};
struct curandStateScrambledSobol64 : wavedice::compat::curand_sobol_state<unsigned long long> {};

using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandStateXORWOW_t = curandStateXORWOW;
using curandStateMRG32k3a_t = curandStateMRG32k3a;
using curandStateSobol32_t = curandStateSobol32;
using curandStateScrambledSobol32_t = curandStateScrambledSobol32;
using curandStateSobol64_t = curandStateSobol64;
using curandStateScrambledSobol64_t = curandStateScrambledSobol64;

inline namespace WAVEDICE_PER_RUNTIME {
WAVEDICE_DRAW(curand, raw<1>)
WAVEDICE_DEVICE_API(curand, curandDiscreteDistribution_t, 2_double, 4_double)

// The steps inside cuRAND's functions, which some programs call.
WAVEDICE_DRAW(curand_box_muller, normal<float, 2>)
WAVEDICE_DRAW(curand_box_muller4, normal<float, 4>)
WAVEDICE_DRAW(curand_box_muller_mrg, normal<float, 2>)
WAVEDICE_DRAW(curand_box_muller_double, normal<double, 2>)
WAVEDICE_DRAW(curand_box_muller2_double, normal<double, 2>)
WAVEDICE_DRAW(curand_box_muller4_double, normal<double, 4>)
WAVEDICE_DRAW(curand_box_muller_mrg_double, normal<double, 2>)
template <class StateT>
WAVEDICE_FN double curand_MRG32k3a(StateT* state) {
    return ::wavedice::compat::outputs<1>(state)[0];
}
}  // namespace WAVEDICE_PER_RUNTIME
