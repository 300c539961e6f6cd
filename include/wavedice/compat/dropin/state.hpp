// What the drop-in's functions need of a state: a `policy`, and `engine()`. That returns either a
// native engine that goes back through `set_engine`, or something that works on the state in place.
// A state that keeps Box-Muller's second
// values also has `spares()`, and a Sobol state has `start(directions, scramble)`.
#pragma once

#include "vendors.hpp"

// The spares under cuRAND's names.
#define WAVEDICE_BOX_MULLER_FIELDS                                \
    WAVEDICE_FN ::wavedice::compat::spare_fields<int> spares() {  \
        return {{boxmuller_flag, boxmuller_extra},                \
                {boxmuller_flag_double, boxmuller_extra_double}}; \
    }                                                             \
    int boxmuller_flag;                                           \
    int boxmuller_flag_double;                                    \
    float boxmuller_extra;                                        \
    double boxmuller_extra_double

namespace wavedice::compat {

template <class StateT>
using engine_access = decltype(detail::declval<StateT&>().engine());
template <class StateT>
using working_engine_of = detail::remove_reference<engine_access<StateT>>;
template <class EngineT>
using native_form_of = typename EngineT::native;

// The native engine whose outputs a state gives.
template <class StateT>
using engine_of =
    detail::detected_or<working_engine_of<StateT>, native_form_of, working_engine_of<StateT>>;

// A state that is a native engine and no more.
template <class PolicyT, class EngineT>
class engine_state {
public:
    using policy = PolicyT;
    WAVEDICE_FN EngineT& engine() { return engine_; }
    WAVEDICE_FN void set_engine(EngineT engine) { engine_ = engine; }

private:
    EngineT engine_;
};

// A state's engine, for the length of one call.
template <class StateT>
struct borrowed {
    StateT* state;
    engine_access<StateT> engine;

    WAVEDICE_FN explicit borrowed(StateT* owner) : state(owner), engine(owner->engine()) {}
    borrowed(const borrowed&) = delete;
    borrowed& operator=(const borrowed&) = delete;
    WAVEDICE_FN ~borrowed() {
        if constexpr (detail::is_same<engine_access<StateT>, engine_of<StateT>>)
            state->set_engine(engine);
    }
};

// Box-Muller's second value, as a standard normal. The flag is 0 if none is waiting.
template <class FlagT, class RealT>
struct spare_field {
    FlagT& flag;
    RealT& value;
};
template <class FlagT>
struct spare_fields {
    spare_field<FlagT, float> narrow;
    spare_field<FlagT, double> wide;
};

template <class StateT>
using spares_of = decltype(detail::declval<StateT&>().spares());
template <class StateT>
inline constexpr bool keeps_spare = detail::is_detected<spares_of, StateT>;

template <class RealT, class StateT>
WAVEDICE_FN auto spare_of(StateT* state) {
    if constexpr (sizeof(RealT) == 4) {
        return state->spares().narrow;
    } else {
        return state->spares().wide;
    }
}

template <class StateT>
WAVEDICE_FN void drop_spares([[maybe_unused]] StateT* state) {
    if constexpr (keeps_spare<StateT>) {
        const auto spares = state->spares();
        spares.narrow.flag = spares.wide.flag = 0;
        spares.narrow.value = 0;
        spares.wide.value = 0;
    }
}

template <class StateT>
WAVEDICE_FN void skip(uint64_t n, StateT* state) {
    borrowed<StateT>(state).engine.discard(n);
    drop_spares(state);
}

template <class StateT>
WAVEDICE_FN void skip_subsequences(uint64_t n, StateT* state) {
    borrowed<StateT>(state).engine.discard_subsequences(n);
    drop_spares(state);
}

// Only the MRGs have sequences that are longer than their subsequences.
template <class StateT>
WAVEDICE_FN void skip_sequences(uint64_t n, StateT* state) {
    if constexpr (is_mrg<engine_of<StateT>>) {
        borrowed<StateT>(state).engine.discard_sequences(n);
        drop_spares(state);
    } else {
        skip_subsequences(n, state);
    }
}

template <class StateT>
WAVEDICE_FN void initialise(uint64_t seed, uint64_t subsequence, uint64_t offset, StateT* state) {
    static_assert(!detail::engine_traits<engine_of<StateT>>::is_quasi_random,
                  "a Sobol state starts from direction vectors");
    state->set_engine(
        seeded<typename StateT::policy, engine_of<StateT>>(seed, subsequence, offset));
    drop_spares(state);
}

// A Sobol state owns a copy of its direction vectors, as the vendors' do.
template <class GivenT, class WordT>
WAVEDICE_FN void copy_directions(const GivenT* directions, WordT* copy) {
    static_assert(sizeof(GivenT) == sizeof(WordT),
                  "the direction vectors must have the state's width");
    for (int j = 0; j < detail::bit_width<WordT>; ++j) copy[j] = directions[j];
}

template <class WordT, class StateT>
WAVEDICE_FN void initialise_sobol(const WordT* directions, uint64_t scramble, uint64_t offset,
                                  StateT* state) {
    state->start(directions, static_cast<typename engine_of<StateT>::result_type>(scramble));
    skip(offset, state);
}

}  // namespace wavedice::compat
