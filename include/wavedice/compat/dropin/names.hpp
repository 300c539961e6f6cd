// The device API: one template for each name, over any state. The state brings its vendor's policy.
#pragma once

#include "draws.hpp"
#include "no_mtgp32.hpp"
#include "table_handle.hpp"
#include "vectors.hpp"

#define WAVEDICE_COMPAT 1

#define WAVEDICE_DRAW(name, ...)                              \
    template <class StateT>                                   \
    WAVEDICE_FN auto name(StateT* state) {                    \
        namespace compat = ::wavedice::compat;                \
        return compat::to_vector(compat::__VA_ARGS__(state)); \
    }

#define WAVEDICE_REALS(vendor, suffix, Real, N)                                           \
    WAVEDICE_DRAW(vendor##_uniform##suffix, uniform<Real, N>)                             \
    WAVEDICE_DRAW(vendor##_normal##suffix, normal<Real, N>)                               \
    template <class StateT>                                                               \
    WAVEDICE_FN auto vendor##_log_normal##suffix(StateT* state, Real mean, Real stddev) { \
        namespace compat = ::wavedice::compat;                                            \
        return compat::to_vector(compat::log_normal<Real, N>(state, mean, stddev));       \
    }

#define WAVEDICE_COUNTS(vendor, suffix, Table, N)                                           \
    template <class StateT>                                                                 \
    WAVEDICE_FN auto vendor##_poisson##suffix(StateT* state, double lambda) {               \
        namespace compat = ::wavedice::compat;                                              \
        return compat::to_vector(compat::native<N>(compat::poisson_at(lambda), state));     \
    }                                                                                       \
    template <class StateT>                                                                 \
    WAVEDICE_FN auto vendor##_discrete##suffix(StateT* state, Table table) {                \
        namespace compat = ::wavedice::compat;                                              \
        return compat::to_vector(compat::native<N>(compat::distribution_of(table), state)); \
    }

// Everything but the raw scalar, whose type differs. The vendors spell wide doubles differently.
#define WAVEDICE_DEVICE_API(vendor, Table, two_doubles, four_doubles)                       \
    template <class StateT>                                                                 \
    WAVEDICE_FN void vendor##_init(unsigned long long seed, unsigned long long subsequence, \
                                   unsigned long long offset, StateT* state) {              \
        ::wavedice::compat::initialise(seed, subsequence, offset, state);                   \
    }                                                                                       \
    template <class WordT, class StateT>                                                    \
    WAVEDICE_FN void vendor##_init(const WordT* directions, unsigned long long scramble,    \
                                   unsigned long long offset, StateT* state) {              \
        ::wavedice::compat::initialise_sobol(directions, scramble, offset, state);          \
    }                                                                                       \
    template <class WordT, class StateT>                                                    \
    WAVEDICE_FN void vendor##_init(const WordT* directions, unsigned long long offset,      \
                                   StateT* state) {                                         \
        ::wavedice::compat::initialise_sobol(directions, 0, offset, state);                 \
    }                                                                                       \
    WAVEDICE_DRAW(vendor##4, raw<4>)                                                        \
    WAVEDICE_REALS(vendor, , float, 1)                                                      \
    WAVEDICE_REALS(vendor, 2, float, 2)                                                     \
    WAVEDICE_REALS(vendor, 4, float, 4)                                                     \
    WAVEDICE_REALS(vendor, _double, double, 1)                                              \
    WAVEDICE_REALS(vendor, two_doubles, double, 2)                                          \
    WAVEDICE_REALS(vendor, four_doubles, double, 4)                                         \
    WAVEDICE_COUNTS(vendor, , Table, 1)                                                     \
    WAVEDICE_COUNTS(vendor, 4, Table, 4)

// The namespace keeps our symbols apart from those of files that still use the vendor's headers.
inline namespace WAVEDICE_PER_RUNTIME {

template <class StateT>
WAVEDICE_FN void skipahead(unsigned long long n, StateT* state) {
    ::wavedice::compat::skip(n, state);
}

template <class StateT>
WAVEDICE_FN void skipahead_subsequence(unsigned long long n, StateT* state) {
    ::wavedice::compat::skip_subsequences(n, state);
}

template <class StateT>
WAVEDICE_FN void skipahead_sequence(unsigned long long n, StateT* state) {
    ::wavedice::compat::skip_sequences(n, state);
}

}  // namespace WAVEDICE_PER_RUNTIME
