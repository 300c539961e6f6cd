// Defines cuRAND's C functions.
#pragma once

#include "../dropin/curand_host.hpp"
#include "entry_points.hpp"

// From here on these names are the real functions, which call the same helpers.
#undef curandGetDirectionVectors32
#undef curandGetDirectionVectors64
#undef curandGetScrambleConstants32
#undef curandGetScrambleConstants64
#undef curandCreatePoissonDistribution
#undef curandDestroyDistribution
#undef curandDirectionVectorSet
#undef curandDirectionVectorSet_t
#undef CURAND_DIRECTION_VECTORS_32_JOEKUO6
#undef CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6
#undef CURAND_DIRECTION_VECTORS_64_JOEKUO6
#undef CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6

namespace wavedice::compat::generators {

struct curand_api {
    using status_type = curandStatus_t;
    using handle_type = curandGenerator_t;
    static constexpr int version = CURAND_VERSION;

    static bool has_type(size_t bytes) { return bytes >= 4; }
    static status_type code(status result) { return static_cast<status_type>(result); }

    static bulk_generator* make(int type, placement where) {
        using policy = curand_policy;
        switch (type) {
            case CURAND_RNG_PSEUDO_DEFAULT:
            case CURAND_RNG_PSEUDO_XORWOW:
                return new_generator<policy, xorwow>(where);
            case CURAND_RNG_PSEUDO_MRG32K3A:
                return new_generator<policy, mrg32k3a>(where);
            case CURAND_RNG_PSEUDO_PHILOX4_32_10:
                return new_generator<policy, philox4x32>(where);
            case CURAND_RNG_QUASI_DEFAULT:
            case CURAND_RNG_QUASI_SOBOL32:
                return new_generator<policy, sobol32>(where);
            case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32:
                return new_generator<policy, sobol32>(where, true);
            case CURAND_RNG_QUASI_SOBOL64:
                return new_generator<policy, sobol64>(where);
            case CURAND_RNG_QUASI_SCRAMBLED_SOBOL64:
                return new_generator<policy, sobol64>(where, true);
            default:
                return nullptr;
        }
    }
};

}  // namespace wavedice::compat::generators

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
WAVEDICE_DEFINE_CUDA_STYLE(wavedice::compat::generators::curand_api, curand, )

// Every method gets the exact sampler.
extern "C" curandStatus_t curandGeneratePoissonMethod(curandGenerator_t generator, unsigned* out,
                                                      size_t n, double lambda,
                                                      curandMethod_t /*method*/) {
    return curandGeneratePoisson(generator, out, n, lambda);
}

extern "C" curandStatus_t curandGetProperty(wavedice_curand_property property, int* value) {
    namespace ours = wavedice::compat::generators;
    const int parts[] = {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH};
    const int part = ours::number_of(property);
    if (part < 0 || part > 2) return CURAND_STATUS_OUT_OF_RANGE;
    return ours::curand_api::code(ours::report(value, parts[part]));
}
// NOLINTEND(misc-definitions-in-headers)
