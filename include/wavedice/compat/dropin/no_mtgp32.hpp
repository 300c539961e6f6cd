// Makes any use of an MTGP32 state a compile error that says why.
#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define WAVEDICE_NO_MTGP32                                                                       \
    _Pragma("GCC error \"wavedice has no MTGP32: use a Philox state, or the vendor's headers\"") \
        wavedice_has_no_mtgp32
#else
#define WAVEDICE_NO_MTGP32 wavedice_has_no_mtgp32
#endif

#define curandStateMtgp32 WAVEDICE_NO_MTGP32
#define curandStateMtgp32_t WAVEDICE_NO_MTGP32
#define hiprandStateMtgp32 WAVEDICE_NO_MTGP32
#define hiprandStateMtgp32_t WAVEDICE_NO_MTGP32
#define rocrand_state_mtgp32 WAVEDICE_NO_MTGP32
