// cuRAND's conversions of raw outputs, for programs that call curand_Philox4x32_10 and keep no
// state. They are templates so that one that is not called costs nothing.
#pragma once

#include "conversions.hpp"
#include "vectors.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are cuRAND's
#define WAVEDICE_FROM_ONE_OUTPUT(WordT)                          \
    template <class PolicyT = wavedice::compat::curand_policy>   \
    WAVEDICE_FN float _curand_uniform(WordT x) {                 \
        return wavedice::compat::uniform_of<PolicyT, float>(x);  \
    }                                                            \
    template <class PolicyT = wavedice::compat::curand_policy>   \
    WAVEDICE_FN double _curand_uniform_double(WordT x) {         \
        return wavedice::compat::uniform_of<PolicyT, double>(x); \
    }                                                            \
    template <class RealT = float>                               \
    WAVEDICE_FN RealT _curand_normal_icdf(WordT x) {             \
        return wavedice::compat::normal_of<RealT>(x);            \
    }                                                            \
    template <class RealT = double>                              \
    WAVEDICE_FN RealT _curand_normal_icdf_double(WordT x) {      \
        return wavedice::compat::normal_of<RealT>(x);            \
    }
WAVEDICE_FROM_ONE_OUTPUT(unsigned)
WAVEDICE_FROM_ONE_OUTPUT(unsigned long long)
#undef WAVEDICE_FROM_ONE_OUTPUT

template <class PolicyT = wavedice::compat::curand_policy>
WAVEDICE_FN float4 _curand_uniform4(uint4 x) {
    namespace compat = wavedice::compat;
    return compat::to_vector(compat::uniforms_of<PolicyT>(compat::to_words(x)));
}

template <class PolicyT = wavedice::compat::curand_policy>
WAVEDICE_FN double _curand_uniform_double_hq(unsigned x, unsigned y) {
    return wavedice::compat::uniform_of_two<PolicyT>(x, y);
}

template <class PolicyT = wavedice::compat::curand_policy>
WAVEDICE_FN float2 _curand_box_muller(unsigned x, unsigned y) {
    namespace compat = wavedice::compat;
    return compat::to_vector(compat::normals_of<PolicyT, float>(x, y));
}

template <class PolicyT = wavedice::compat::curand_policy>
WAVEDICE_FN double2 _curand_box_muller_double(unsigned x, unsigned y, unsigned z, unsigned w) {
    namespace compat = wavedice::compat;
    return compat::to_vector(compat::normals_of<PolicyT, double>(x, y, z, w));
}

template <class WordT>
WAVEDICE_FN unsigned _curand_poisson(WordT x, double lambda) {
    return wavedice::compat::poisson_at(lambda).invert(x);
}
// NOLINTEND(bugprone-reserved-identifier)
