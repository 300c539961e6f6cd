// rocRAND's conversions of raw outputs, for programs that call an engine's next() or next4(). They
// are templates so that one that is not called costs nothing.
#pragma once

#include "conversions.hpp"
#include "vectors.hpp"

namespace rocrand_device::detail {

// Defines the function `signature`, which returns the expression that follows it.
#define WAVEDICE_CONVERSION(PrecisionT, signature, ...)                                     \
    template <class PolicyT = ::wavedice::compat::rocrand_policy, class RealT = PrecisionT> \
    WAVEDICE_FN auto signature {                                                            \
        using namespace ::wavedice::compat;                                                 \
        return __VA_ARGS__;                                                                 \
    }
#define WAVEDICE_FROM_ONE_OUTPUT(WordT)                                                      \
    WAVEDICE_CONVERSION(float, uniform_distribution(WordT x), uniform_of<PolicyT, RealT>(x)) \
    WAVEDICE_CONVERSION(double, uniform_distribution_double(WordT x),                        \
                        uniform_of<PolicyT, RealT>(x))                                       \
    WAVEDICE_CONVERSION(float, normal_distribution(WordT x), normal_of<RealT>(x))            \
    WAVEDICE_CONVERSION(double, normal_distribution_double(WordT x), normal_of<RealT>(x))

WAVEDICE_FROM_ONE_OUTPUT(unsigned)
WAVEDICE_FROM_ONE_OUTPUT(unsigned long long)
WAVEDICE_CONVERSION(float, uniform_distribution4(uint4 v),
                    to_vector(uniforms_of<PolicyT>(to_words(v))))
WAVEDICE_CONVERSION(double, uniform_distribution_double(unsigned x, unsigned y),
                    uniform_of_two<PolicyT>(x, y))
WAVEDICE_CONVERSION(double, uniform_distribution_double2(uint4 v),
                    double2{uniform_of_two<PolicyT>(v.x, v.y), uniform_of_two<PolicyT>(v.z, v.w)})
WAVEDICE_CONVERSION(float, box_muller(unsigned x, unsigned y),
                    to_vector(normals_of<PolicyT, RealT>(x, y)))
WAVEDICE_CONVERSION(float, normal_distribution2(unsigned x, unsigned y),
                    to_vector(normals_of<PolicyT, RealT>(x, y)))
WAVEDICE_CONVERSION(float, normal_distribution4(uint4 v),
                    to_vector(normals_of<PolicyT, RealT>(v.x, v.y, v.z, v.w)))
WAVEDICE_CONVERSION(double, box_muller_double(uint4 v),
                    to_vector(normals_of<PolicyT, RealT>(v.x, v.y, v.z, v.w)))
WAVEDICE_CONVERSION(double, normal_distribution_double2(uint4 v), box_muller_double<PolicyT>(v))

#undef WAVEDICE_FROM_ONE_OUTPUT
#undef WAVEDICE_CONVERSION

}  // namespace rocrand_device::detail
