// Host code: reads the bytes of drop-in states that wavedice 0.1 saved, whose layouts were its own.
#pragma once

#include "curand_kernel.h"
#include "rocrand/rocrand_kernel.h"

namespace wavedice::compat {

namespace version_0_1 {

template <class StateT>
inline constexpr bool is_curands = detail::is_same<typename StateT::policy, curand_policy>;
template <class StateT>
inline constexpr bool is_sobol = detail::engine_traits<engine_of<StateT>>::is_quasi_random;

// These had cuRAND's layout already.
template <class StateT>
inline constexpr bool has_same_layout =
    is_curands<StateT> && !detail::is_same<engine_of<StateT>, philox4x32>;

template <class EngineT>
struct engine_and_spares : engine_state<void, EngineT> {
    WAVEDICE_BOX_MULLER_FIELDS;
};

template <class StateT>
using pseudo_random_layout = detail::conditional<
    detail::is_one_of<engine_of<StateT>, xorwow, philox4x32, mrg32k3a, mrg31k3p>,
    engine_and_spares<engine_of<StateT>>, engine_state<void, engine_of<StateT>>>;

// A scrambled state kept the scrambled point, and no constant.
template <class StateT>
using sobol_layout = rocrand_sobol_fields<typename engine_of<StateT>::result_type, false>;

template <class StateT>
using layout = detail::conditional<
    has_same_layout<StateT>, StateT,
    detail::conditional<is_sobol<StateT>, sobol_layout<StateT>, pseudo_random_layout<StateT>>>;

template <class RealT, class SavedT, class StateT>
void copy_spare(SavedT& saved, StateT& state) {
    const auto from = spare_of<RealT>(&saved);
    const auto to = spare_of<RealT>(&state);
    // A standard normal that waited for a log-normal had the flag 2.
    const int flag = from.flag == 2 ? StateT::policy::lognormal_flag : from.flag;
    to.flag = static_cast<detail::remove_reference<decltype(to.flag)>>(flag);
    to.value = from.value;
}

}  // namespace version_0_1

/// How many bytes a StateT had in version 0.1.
template <class StateT>
inline constexpr size_t size_in_version_0_1 = sizeof(version_0_1::layout<StateT>);

/// The state that goes on where these bytes, saved by version 0.1, stopped. They need no alignment.
template <class StateT>
StateT from_version_0_1(const void* bytes) {
    using namespace version_0_1;
    using saved_bytes = array<unsigned char, size_in_version_0_1<StateT>>;
    auto saved = detail::copy_of_bytes<layout<StateT>>(*static_cast<const saved_bytes*>(bytes));
    StateT state{};
    if constexpr (has_same_layout<StateT>) {
        state = saved;
    } else if constexpr (is_sobol<StateT>) {
        const auto unscrambled = engine_of<StateT>(saved.vectors, saved.i).point();
        initialise_sobol(saved.vectors, saved.d ^ unscrambled, saved.i, &state);
    } else {
        state.set_engine(saved.engine());
    }
    if constexpr (keeps_spare<StateT>) {
        copy_spare<float>(saved, state);
        copy_spare<double>(saved, state);
    }
    return state;
}

}  // namespace wavedice::compat
