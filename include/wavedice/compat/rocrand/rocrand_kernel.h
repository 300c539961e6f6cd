// rocRAND's device API, on wavedice. docs/migration.md lists the differences.
#pragma once

#include "../../detail/platform/compiler.hpp"  // first, to refuse C++14 by name

#include <rocrand/rocrand.h>

#include "../dropin/names.hpp"
#include "../dropin/rocrand_constants.hpp"
#include "../dropin/rocrand_engines.hpp"
#include "../dropin/rocrand_sobol.hpp"
#include "../dropin/rocrand_stateless.hpp"

inline namespace WAVEDICE_PER_RUNTIME {

WAVEDICE_DRAW(rocrand, raw<1>)
WAVEDICE_DRAW(rocrand2, raw<2>)
WAVEDICE_DEVICE_API(rocrand, rocrand_discrete_distribution, _double2, _double4)

WAVEDICE_FN void rocrand_init(uint4 seed, unsigned long long subsequence, unsigned long long offset,
                              rocrand_state_lfsr113* state) {
    *state = rocrand_state_lfsr113(seed, subsequence, offset);
}
WAVEDICE_FN void rocrand_init(uint4 seed, unsigned long long subsequence,
                              rocrand_state_lfsr113* state) {
    rocrand_init(seed, subsequence, 0, state);
}

}  // namespace WAVEDICE_PER_RUNTIME
