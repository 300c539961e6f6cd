// The fields of rocRAND 6.4's pseudo-random states, with its names and in its order.
#pragma once

#include "eager_engine.hpp"
#include "recurrence_fields.hpp"
#include "state.hpp"

#if defined(ROCRAND_DETAIL_BM_NOT_IN_STATE)
#define WAVEDICE_ROCRAND_SPARES static_assert(true)
#else
#define WAVEDICE_ROCRAND_SPARES                              \
    WAVEDICE_FN spare_fields<unsigned> spares() {            \
        return {{boxmuller_float_state, boxmuller_float},    \
                {boxmuller_double_state, boxmuller_double}}; \
    }                                                        \
    unsigned boxmuller_float_state;                          \
    unsigned boxmuller_double_state;                         \
    float boxmuller_float;                                   \
    double boxmuller_double
#endif

namespace wavedice::compat {

struct rocrand_xorwow_fields {
    unsigned d;
    WAVEDICE_ROCRAND_SPARES;
    unsigned x[5];

    WAVEDICE_FN xorwow engine() const { return xorwow_of(x, d); }
    WAVEDICE_FN void set_engine(xorwow engine) { store(engine, x, d); }
};

struct rocrand_mrg32k3a_fields {
    unsigned g1[3];
    unsigned g2[3];
    WAVEDICE_ROCRAND_SPARES;

    WAVEDICE_FN mrg32k3a engine() const { return mrg_of<mrg32k3a>(g1, g2); }
    WAVEDICE_FN void set_engine(mrg32k3a engine) { store(engine, g1, g2); }
};

struct rocrand_mrg31k3p_fields {
    unsigned x1[3];
    unsigned x2[3];
    WAVEDICE_ROCRAND_SPARES;

    WAVEDICE_FN mrg31k3p engine() const { return mrg_of<mrg31k3p>(x1, x2); }
    WAVEDICE_FN void set_engine(mrg31k3p engine) { store(engine, x1, x2); }
};

struct rocrand_lfsr113_fields {
    uint4 z;
    uint4 subsequence;  // the seed

    WAVEDICE_FN lfsr113 engine() const { return lfsr113::resume(to_words(z)); }
    WAVEDICE_FN void set_engine(lfsr113 engine) { set_words(z, engine.state()); }
};

struct rocrand_philox_fields {
    uint4 counter;
    uint4 result;
    uint2 key;
    unsigned substate;
    WAVEDICE_ROCRAND_SPARES;

    WAVEDICE_FN eager_engine<philox4x32, uint2> engine() {
        return {key, counter, result, substate};
    }
    WAVEDICE_FN void set_engine(philox4x32 native) { engine().assign(native); }
};

template <class EngineT>
struct rocrand_threefry_fields {
    using vector_type = vector_for<typename EngineT::result_type, EngineT::block_size>;

    vector_type counter;
    vector_type key;
    vector_type result;
    unsigned substate;

    WAVEDICE_FN eager_engine<EngineT, vector_type> engine() {
        return {key, counter, result, substate};
    }
    WAVEDICE_FN void set_engine(EngineT native) { engine().assign(native); }
};

}  // namespace wavedice::compat

#undef WAVEDICE_ROCRAND_SPARES
