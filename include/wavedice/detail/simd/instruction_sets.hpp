// Host code: the vector instruction sets, and the few operations that vector extensions cannot
// spell.
//
// Only the functions here have `target` attributes. They take pointers, since a vector is passed by
// value differently with and without its instruction set. `run` inlines a whole kernel into itself.
//
// The instructions are inline assembly, since some versions of nvcc cannot read the host compiler's
// <immintrin.h> or <arm_neon.h>. Without GCC's extensions there is no vector instruction set.
#pragma once

#include "../platform/compiler.hpp"

#if !defined(__GNUC__) || defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#elif defined(__x86_64__)
#define WAVEDICE_X86_LANES 1
#elif defined(__aarch64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define WAVEDICE_NEON_LANES 1
#endif

// All of a kernel must be inlined into `run` to be compiled for its instruction set. GCC's
// `flatten` does that in one step, which is much faster than forcing each function inline in turn.
// Clang's is not recursive, so there each WAVEDICE_SIMD_FN is forced inline.
#if defined(WAVEDICE_GNU_EXTENSIONS) && defined(__OPTIMIZE__)
#define WAVEDICE_FLATTEN __attribute__((flatten))
#else
#define WAVEDICE_FLATTEN
#endif
#if defined(__clang__)
#define WAVEDICE_SIMD_FN WAVEDICE_HOST_FN
#else
#define WAVEDICE_SIMD_FN inline
#endif

namespace wavedice {

enum class instruction_set { best, scalar, avx2, avx512, neon };

/// Whether a CPU fill can use these instructions here.
inline bool is_supported(instruction_set instructions) {
#if defined(WAVEDICE_X86_LANES)
    if (instructions == instruction_set::avx2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (instructions == instruction_set::avx512)
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
#elif defined(WAVEDICE_NEON_LANES)
    if (instructions == instruction_set::neon) return true;
#endif
    return instructions == instruction_set::best || instructions == instruction_set::scalar;
}

inline instruction_set best_instruction_set() {
    if (is_supported(instruction_set::avx512)) return instruction_set::avx512;
    if (is_supported(instruction_set::avx2)) return instruction_set::avx2;
    return is_supported(instruction_set::neon) ? instruction_set::neon : instruction_set::scalar;
}

namespace detail {

template <class ValueT, int kCount>
struct vector_of;

#if defined(WAVEDICE_X86_LANES) || defined(WAVEDICE_NEON_LANES)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are attributes, types and strings

#define WAVEDICE_VECTOR_AT(ValueT, kCount, place) \
    (*(typename vector_of<ValueT, kCount>::type*)(place))
#define WAVEDICE_REGISTER_AT(ValueT, place) \
    WAVEDICE_VECTOR_AT(ValueT, bytes / sizeof(ValueT), place)

// kCount values of ValueT at any address. GCC would copy one with memcpy in pieces, which stalls
// later loads.
template <class ValueT, int kCount>
struct vector_of {
    using type __attribute__((vector_size(kCount * sizeof(ValueT)), aligned(1), may_alias)) =
        ValueT;
};

// What every instruction set takes from the compiler's vector extensions.
struct vector_extensions {
    template <int kCount, class ValueT, class FromT>
    WAVEDICE_SIMD_FN static void convert(ValueT* to, const FromT* from) {
        using vector = typename vector_of<ValueT, kCount>::type;
        WAVEDICE_VECTOR_AT(ValueT, kCount, to) =
            __builtin_convertvector(WAVEDICE_VECTOR_AT(FromT, kCount, from), vector);
    }

    // Lane k of the result is lane kPicks[k] of `a ++ b`. PickT is an integer of a lane's size.
    template <class PickT, unsigned... kPicks, class ValueT>
    WAVEDICE_SIMD_FN static void shuffle(ValueT* to, const ValueT* p, const ValueT* q) {
        constexpr int count = sizeof...(kPicks);
        const auto a = WAVEDICE_VECTOR_AT(ValueT, count, p),
                   b = WAVEDICE_VECTOR_AT(ValueT, count, q);
#if defined(__clang__)
        WAVEDICE_VECTOR_AT(ValueT, count, to) = __builtin_shufflevector(a, b, kPicks...);
#else
        const typename vector_of<PickT, count>::type picks{kPicks...};
        WAVEDICE_VECTOR_AT(ValueT, count, to) = __builtin_shuffle(a, b, picks);
#endif
    }
};

// GCC would do these one lane at a time if they were outside a `target` function. The broadcast
// subtracts a vector of zeros, since x - 0 is x even for -0.
// A comparison sets all the bits of a lane, or none.
#define WAVEDICE_LANE_BASICS(TARGET, name)                                                       \
    template <int kCount, class ValueT>                                                          \
    TARGET static void broadcast(ValueT* to, ValueT x) {                                         \
        WAVEDICE_VECTOR_AT(ValueT, kCount, to) = x - typename vector_of<ValueT, kCount>::type{}; \
    }                                                                                            \
    template <int kCount, bool kOrEqual, class BitsT, class ValueT>                              \
    TARGET static void less(BitsT* to, const ValueT* p, const ValueT* q) {                       \
        const auto a = WAVEDICE_VECTOR_AT(ValueT, kCount, p),                                    \
                   b = WAVEDICE_VECTOR_AT(ValueT, kCount, q);                                    \
        WAVEDICE_VECTOR_AT(BitsT, kCount, to) =                                                  \
            (typename vector_of<BitsT, kCount>::type)(kOrEqual ? a <= b : a < b);                \
    }                                                                                            \
    template <class ValueT>                                                                      \
    TARGET static void hide_from_optimiser(ValueT* x) {                                          \
        asm("" : "+" WAVEDICE_REGISTER(WAVEDICE_REGISTER_AT(ValueT, x)));                        \
    }                                                                                            \
    template <class KernelT>                                                                     \
    TARGET WAVEDICE_FLATTEN static void run(const KernelT& kernel) {                             \
        kernel.template run<name>();                                                             \
    }

// Operand 0 of the text is the result.
#define WAVEDICE_UNARY(TARGET, name, ValueT, FromT, text)                               \
    TARGET static void name(ValueT* to, const FromT* a) {                               \
        asm(text                                                                        \
            : "=" WAVEDICE_REGISTER(WAVEDICE_REGISTER_AT(ValueT, to))                   \
            : WAVEDICE_REGISTER(WAVEDICE_VECTOR_AT(FromT, bytes / sizeof(ValueT), a))); \
    }
#define WAVEDICE_BINARY(TARGET, name, ValueT, text)                         \
    TARGET static void name(ValueT* to, const ValueT* a, const ValueT* b) { \
        asm(text                                                            \
            : "=" WAVEDICE_REGISTER(WAVEDICE_REGISTER_AT(ValueT, to))       \
            : WAVEDICE_REGISTER(WAVEDICE_REGISTER_AT(ValueT, a)),           \
              WAVEDICE_LAST_SOURCE(WAVEDICE_REGISTER_AT(ValueT, b)));       \
    }
// The result overwrites the source named by `reused`, and operands 2 and 3 are the other two.
#define WAVEDICE_FMA(TARGET, ValueT, text, reused, second, third)                           \
    TARGET static void fma(ValueT* to, const ValueT* a, const ValueT* b, const ValueT* c) { \
        asm(text                                                                            \
            : "=" WAVEDICE_REGISTER(WAVEDICE_REGISTER_AT(ValueT, to))                       \
            : "0"(WAVEDICE_REGISTER_AT(ValueT, reused)),                                    \
              WAVEDICE_REGISTER(WAVEDICE_REGISTER_AT(ValueT, second)),                      \
              WAVEDICE_LAST_SOURCE(WAVEDICE_REGISTER_AT(ValueT, third)));                   \
    }

#if defined(WAVEDICE_X86_LANES)

// If a constraint allows a memory operand, Clang always uses memory.
#define WAVEDICE_REGISTER "v"
#if defined(__clang__)
#define WAVEDICE_LAST_SOURCE "v"
#else
#define WAVEDICE_LAST_SOURCE "vm"
#endif

// In AT&T's order, and in Intel's.
#define WAVEDICE_X86_TWO " {%1, %0|%0, %1}"
#define WAVEDICE_X86_THREE " {%2, %1, %0|%0, %1, %2}"

#define WAVEDICE_X86_REALS(TARGET, ValueT, suffix)                                       \
    WAVEDICE_FMA(TARGET, ValueT, "vfmadd213" suffix " {%3, %2, %0|%0, %2, %3}", a, b, c) \
    WAVEDICE_UNARY(TARGET, sqrt, ValueT, ValueT, "vsqrt" suffix WAVEDICE_X86_TWO)        \
    WAVEDICE_BINARY(TARGET, lesser, ValueT, "vmin" suffix WAVEDICE_X86_THREE)            \
    WAVEDICE_BINARY(TARGET, greater, ValueT, "vmax" suffix WAVEDICE_X86_THREE)

// With only 16 registers, GCC schedules Philox a fifth faster around the builtin.
#define WAVEDICE_MULTIPLY_256(TARGET)                                                              \
    TARGET static void multiply_low_words(uint64_t* to, const uint64_t* a, const uint64_t* b) {    \
        WAVEDICE_REGISTER_AT(long long, to) =                                                      \
            __builtin_ia32_pmuludq256(WAVEDICE_REGISTER_AT(int, a), WAVEDICE_REGISTER_AT(int, b)); \
    }
#define WAVEDICE_MULTIPLY_512(TARGET) \
    WAVEDICE_BINARY(TARGET, multiply_low_words, uint64_t, "vpmuludq" WAVEDICE_X86_THREE)

// `signs` gathers the top bit of each 32-bit lane.
#define WAVEDICE_X86_SET(name, register_bytes, TARGET, MULTIPLY, signs_text, signs_result, \
                         signs_source)                                                     \
    struct name : vector_extensions {                                                      \
        static constexpr int bytes = register_bytes;                                       \
        WAVEDICE_LANE_BASICS(TARGET, name)                                                 \
        WAVEDICE_X86_REALS(TARGET, float, "ps")                                            \
        WAVEDICE_X86_REALS(TARGET, double, "pd")                                           \
        WAVEDICE_BINARY(TARGET, lesser, int32_t, "vpminsd" WAVEDICE_X86_THREE)             \
        WAVEDICE_BINARY(TARGET, lesser, uint32_t, "vpminud" WAVEDICE_X86_THREE)            \
        MULTIPLY(TARGET)                                                                   \
        WAVEDICE_UNARY(TARGET, to_doubles, double, int32_t, "vcvtdq2pd" WAVEDICE_X86_TWO)  \
        TARGET static uint32_t signs(const void* bits) {                                   \
            uint32_t mask;                                                                 \
            asm(signs_text WAVEDICE_X86_TWO                                                \
                : signs_result(mask)                                                       \
                : signs_source(WAVEDICE_REGISTER_AT(uint32_t, bits)));                     \
            return mask;                                                                   \
        }                                                                                  \
        TARGET static void store_non_temporal(void* to, const void* from) {                \
            asm("vmovntdq" WAVEDICE_X86_TWO                                                \
                : "=m"(WAVEDICE_REGISTER_AT(int64_t, to))                                  \
                : "v"(WAVEDICE_REGISTER_AT(int64_t, from)));                               \
        }                                                                                  \
    }

WAVEDICE_X86_SET(avx2, 32, __attribute__((target("avx2,fma"))), WAVEDICE_MULTIPLY_256, "vmovmskps",
                 "=r", "x");
WAVEDICE_X86_SET(avx512, 64, __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,fma"))),
                 WAVEDICE_MULTIPLY_512, "vpmovd2m", "=k", "v");

#undef WAVEDICE_X86_SET
#undef WAVEDICE_MULTIPLY_512
#undef WAVEDICE_MULTIPLY_256
#undef WAVEDICE_X86_REALS
#undef WAVEDICE_X86_THREE
#undef WAVEDICE_X86_TWO

#else

#define WAVEDICE_REGISTER "w"
#define WAVEDICE_LAST_SOURCE "w"

#define WAVEDICE_NEON_REALS(ValueT, lanes)                                     \
    WAVEDICE_FMA(, ValueT, "fmla %0" lanes ", %2" lanes ", %3" lanes, c, a, b) \
    WAVEDICE_UNARY(, sqrt, ValueT, ValueT, "fsqrt %0" lanes ", %1" lanes)

struct neon : vector_extensions {
    static constexpr int bytes = 16;
    WAVEDICE_LANE_BASICS(, neon)
    WAVEDICE_NEON_REALS(float, ".4s")
    WAVEDICE_NEON_REALS(double, ".2d")
    WAVEDICE_BINARY(, multiply_narrowed, uint64_t, "umull %0.2d, %1.2s, %2.2s")
    WAVEDICE_UNARY(, narrow, uint64_t, uint64_t, "xtn %0.2s, %1.2d")

    // NEON's own minimum puts -0 below +0, unlike the scalar code.
    template <class ValueT>
    static void lesser(ValueT* to, const ValueT* p, const ValueT* q) {
        const auto a = WAVEDICE_REGISTER_AT(ValueT, p), b = WAVEDICE_REGISTER_AT(ValueT, q);
        WAVEDICE_REGISTER_AT(ValueT, to) = a < b ? a : b;
    }
    template <class ValueT>
    static void greater(ValueT* to, const ValueT* p, const ValueT* q) {
        const auto a = WAVEDICE_REGISTER_AT(ValueT, p), b = WAVEDICE_REGISTER_AT(ValueT, q);
        WAVEDICE_REGISTER_AT(ValueT, to) = a > b ? a : b;
    }
    static void multiply_low_words(uint64_t* to, const uint64_t* a, const uint64_t* b) {
        uint64_t low_a[2];
        uint64_t low_b[2];
        narrow(low_a, a);
        narrow(low_b, b);
        multiply_narrowed(to, low_a, low_b);
    }
    static void to_doubles(double* to, const int32_t* from) { convert<2>(to, from); }
    static uint32_t signs(const void* bits) {
        const auto weighted =
            WAVEDICE_REGISTER_AT(uint32_t, bits) & vector_of<uint32_t, 4>::type{1, 2, 4, 8};
        auto sum = weighted;
        asm("addv %s0, %1.4s" : "=w"(sum) : "w"(weighted));
        return sum[0];
    }
    static void store_non_temporal(void* to, const void* from) {
        __builtin_memcpy(to, from, bytes);
    }
};

#undef WAVEDICE_NEON_REALS

#endif
#undef WAVEDICE_LAST_SOURCE
#undef WAVEDICE_REGISTER
#undef WAVEDICE_FMA
#undef WAVEDICE_BINARY
#undef WAVEDICE_UNARY
#undef WAVEDICE_LANE_BASICS
#undef WAVEDICE_REGISTER_AT
#undef WAVEDICE_VECTOR_AT
// NOLINTEND(bugprone-macro-parentheses)

WAVEDICE_SIMD_FN void prefetch_line(const void* place) { __builtin_prefetch(place); }
#else
inline void prefetch_line(const void* /*place*/) {}
#endif

// Orders the non-temporal stores before all later ones.
inline void fence_non_temporal_stores() {
#if defined(WAVEDICE_X86_LANES)
    asm volatile("sfence" ::: "memory");
#endif
}

// Calls kernel.run<Set>() for a supported set of vector instructions.
template <class KernelT>
void run_with_simd([[maybe_unused]] instruction_set instructions,
                   [[maybe_unused]] const KernelT& kernel) {
#if defined(WAVEDICE_X86_LANES)
    instructions == instruction_set::avx512 ? avx512::run(kernel) : avx2::run(kernel);
    // g++ does this itself only from -O2 on. Without it, later SSE code can run 50 times slower.
    asm volatile("vzeroupper" ::
                     : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8",
                       "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
#elif defined(WAVEDICE_NEON_LANES)
    neon::run(kernel);
#endif
}

}  // namespace detail

}  // namespace wavedice
