// Converts between the library's arrays and the vector types of the vendors' functions and fields.
#pragma once

#include "../../detail/array.hpp"
#include "../../detail/platform/runtime.hpp"
#include "../../detail/platform/type_traits.hpp"

#if !defined(WAVEDICE_RTC)
#include "../../detail/platform/standard_library.hpp"  // programs rely on the vendors' headers to bring <math.h>
#if !defined(WAVEDICE_RUNTIME)
#include "plain_vectors.hpp"
#endif
#endif

namespace wavedice::compat {

// CUDA 13 deprecates the 32-byte vectors, but cuRAND still returns them.
#if defined(__NV_SILENCE_DEPRECATION_BEGIN)
__NV_SILENCE_DEPRECATION_BEGIN
#endif
template <class ValueT, int kCount>
struct vector_of;
#define WAVEDICE_VECTOR_OF(ValueT, kCount, Vector) \
    template <>                                    \
    struct vector_of<ValueT, kCount> {             \
        using type = Vector;                       \
    }
WAVEDICE_VECTOR_OF(uint32_t, 2, uint2);
WAVEDICE_VECTOR_OF(uint32_t, 4, uint4);
WAVEDICE_VECTOR_OF(unsigned long long, 2, ulonglong2);
WAVEDICE_VECTOR_OF(unsigned long long, 4, ulonglong4);
WAVEDICE_VECTOR_OF(float, 2, float2);
WAVEDICE_VECTOR_OF(float, 4, float4);
WAVEDICE_VECTOR_OF(double, 2, double2);
WAVEDICE_VECTOR_OF(double, 4, double4);
#undef WAVEDICE_VECTOR_OF

// The vendors' 64-bit word is unsigned long long, which uint64_t may not be.
template <class ValueT, int kCount>
using vector_for = typename vector_of<
    detail::conditional<detail::is_same<ValueT, uint64_t>, unsigned long long, ValueT>,
    kCount>::type;

template <class ValueT, int kCount>
WAVEDICE_FN auto to_vector(array<ValueT, kCount> v) {
    if constexpr (kCount == 1) {
        return v[0];
    } else if constexpr (kCount == 2) {
        return vector_for<ValueT, 2>{v[0], v[1]};
    } else {
        return vector_for<ValueT, 4>{v[0], v[1], v[2], v[3]};
    }
}

template <class VectorT>
using member_z_of = decltype(detail::declval<VectorT>().z);

// The members of HIP's vectors can be proxies, which are as large as the whole.
template <class VectorT>
WAVEDICE_FN auto to_words(const VectorT& v) {
    constexpr size_t count = detail::is_detected<member_z_of, VectorT> ? 4 : 2;
    using word = detail::conditional<sizeof(v) == 8 * count, uint64_t, uint32_t>;
    if constexpr (count == 2) {
        return array<word, 2>{{v.x, v.y}};
    } else {
        return array<word, 4>{{v.x, v.y, v.z, v.w}};
    }
}

// One word at a time: after a store of a whole vector, AMD's compiler keeps the words packed.
template <class VectorT, class WordT, int kCount>
WAVEDICE_FN void set_words(VectorT& v, array<WordT, kCount> words) {
    v.x = words[0];
    v.y = words[1];
    if constexpr (kCount == 4) {
        v.z = words[2];
        v.w = words[3];
    }
}
#if defined(__NV_SILENCE_DEPRECATION_END)
__NV_SILENCE_DEPRECATION_END
#endif

}  // namespace wavedice::compat
