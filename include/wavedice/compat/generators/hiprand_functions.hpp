// Defines hipRAND's C functions. They give cuRAND's values on NVIDIA's platform, and rocRAND's
// elsewhere.
#pragma once

#include "../dropin/hiprand_host.hpp"
#include "curand_functions.hpp"
#include "rocrand_functions.hpp"

// From here on these names are the real functions, which call the same helpers.
#undef hiprandGetDirectionVectors32
#undef hiprandGetDirectionVectors64
#undef hiprandGetScrambleConstants32
#undef hiprandGetScrambleConstants64
#undef hiprandCreatePoissonDistribution
#undef hiprandDestroyDistribution
#if HIPRAND_VERSION >= 201100
#undef hiprandDirectionVectorSet
#undef hiprandDirectionVectorSet_t
#undef HIPRAND_DIRECTION_VECTORS_32_JOEKUO6
#undef HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6
#undef HIPRAND_DIRECTION_VECTORS_64_JOEKUO6
#undef HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6
#else
using hiprandOrdering_t = int;  // which older headers lack
#endif

namespace wavedice::compat::generators {

struct hiprand_api {
    using status_type = hiprandStatus_t;
    using handle_type = hiprandGenerator_t;
#if defined(WAVEDICE_HIPRAND_ON_CURAND)
    using beneath = curand_api;
#else
    using beneath = rocrand_api;
#endif
    static constexpr int version = beneath::version;

    static bool has_type(size_t bytes) { return beneath::has_type(bytes); }
    static status_type code(status result) { return static_cast<status_type>(result); }

    static bulk_generator* make(int type, placement where) {
        // hipRAND's number for a type, then cuRAND's and rocRAND's.
        constexpr int numbers[][3] = {{400, 100, 400}, {401, 101, 401}, {402, 121, 402},
                                      {405, 161, 404}, {500, 200, 500}, {501, 201, 501},
                                      {502, 202, 502}, {503, 203, 504}, {504, 204, 505}};
        for (const auto& row : numbers) {
            if (row[0] == type)
                return beneath::make(row[detail::is_same<beneath, curand_api> ? 1 : 2], where);
        }
        return nullptr;
    }
};

}  // namespace wavedice::compat::generators

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
#define WAVEDICE_API wavedice::compat::generators::hiprand_api
WAVEDICE_DEFINE_CUDA_STYLE(WAVEDICE_API, hiprand, const)
WAVEDICE_DEFINE_RAW(WAVEDICE_API, hiprandGenerateChar, unsigned char)
WAVEDICE_DEFINE_RAW(WAVEDICE_API, hiprandGenerateShort, unsigned short)
WAVEDICE_DEFINE_REALS(WAVEDICE_API, hiprandGenerateUniformHalf, hiprandGenerateNormalHalf,
                      hiprandGenerateLogNormalHalf, wavedice_half)
#undef WAVEDICE_API
// NOLINTEND(misc-definitions-in-headers)
