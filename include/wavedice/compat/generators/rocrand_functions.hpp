// Defines rocRAND's C functions.
#pragma once

#include "../dropin/rocrand_host.hpp"
#include "entry_points.hpp"

// From here on these names are the real functions, which call the same helpers.
#undef rocrand_get_direction_vectors32
#undef rocrand_get_direction_vectors64
#undef rocrand_get_scramble_constants32
#undef rocrand_get_scramble_constants64
#undef rocrand_create_poisson_distribution
#undef rocrand_create_discrete_distribution
#undef rocrand_destroy_discrete_distribution
#if ROCRAND_VERSION >= 300000
#undef rocrand_direction_vector_set
#undef ROCRAND_DIRECTION_VECTORS_32_JOEKUO6
#undef ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6
#undef ROCRAND_DIRECTION_VECTORS_64_JOEKUO6
#undef ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6
#else
using rocrand_ordering = int;  // which older headers lack
#endif

namespace wavedice::compat::generators {

struct rocrand_api {
    using status_type = rocrand_status;
    using handle_type = rocrand_generator;
    static constexpr int version = ROCRAND_VERSION;

    static bool has_type(size_t /*bytes*/) { return true; }

    static status_type code(status result) {
        if (result == status::launch_failure) return ROCRAND_STATUS_LAUNCH_FAILURE;
        if (result > status::launch_failure) return ROCRAND_STATUS_INTERNAL_ERROR;
        return static_cast<status_type>(result);
    }

    // The types go by number, since older headers lack some of the names.
    static bulk_generator* make(int type, placement where) {
        using policy = rocrand_policy;
        switch (type) {
            case 400:
            case 401:
                return new_generator<policy, xorwow>(where);
            case 402:
                return new_generator<policy, mrg32k3a>(where);
            case 404:
                return new_generator<policy, philox4x32>(where);
            case 405:
                return new_generator<policy, mrg31k3p>(where);
            case 406:
                return new_generator<policy, lfsr113>(where);
            case 408:
                return new_generator<policy, threefry2x32>(where);
            case 409:
                return new_generator<policy, threefry2x64>(where);
            case 410:
                return new_generator<policy, threefry4x32>(where);
            case 411:
                return new_generator<policy, threefry4x64>(where);
            case 500:
            case 501:
            case 502:
                return new_generator<policy, sobol32>(where, type == 502);
            case 504:
            case 505:
                return new_generator<policy, sobol64>(where, type == 505);
            default:
                return nullptr;
        }
    }
};

}  // namespace wavedice::compat::generators

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
#define WAVEDICE_API wavedice::compat::generators::rocrand_api
WAVEDICE_DEFINE_CREATE(WAVEDICE_API, rocrand_create_generator, rocrand_rng_type, device)
WAVEDICE_DEFINE_CREATE(WAVEDICE_API, rocrand_create_generator_host, rocrand_rng_type,
                       host_after_stream)
WAVEDICE_DEFINE_CREATE(WAVEDICE_API, rocrand_create_generator_host_blocking, rocrand_rng_type, host)
WAVEDICE_DEFINE_LIFETIME(WAVEDICE_API, rocrand_destroy_generator, rocrand_initialize_generator,
                         rocrand_get_version)
WAVEDICE_DEFINE_SETTER(WAVEDICE_API, rocrand_set_stream, set_stream, wavedice_rocrand_stream, value)
WAVEDICE_DEFINE_SETTER(WAVEDICE_API, rocrand_set_seed, set_seed, unsigned long long, value)
WAVEDICE_DEFINE_SETTER(WAVEDICE_API, rocrand_set_seed_uint4, set_seed_words, wavedice_uint4,
                       (wavedice::array<uint32_t, 4>{{value.x, value.y, value.z, value.w}}))
WAVEDICE_DEFINE_SETTER(WAVEDICE_API, rocrand_set_offset, set_offset, unsigned long long, value)
WAVEDICE_DEFINE_SETTER(WAVEDICE_API, rocrand_set_ordering, set_ordering, rocrand_ordering,
                       ours::number_of(value))
WAVEDICE_DEFINE_SETTER(WAVEDICE_API, rocrand_set_quasi_random_generator_dimensions, set_dimensions,
                       unsigned, value)
WAVEDICE_DEFINE_RAW(WAVEDICE_API, rocrand_generate_char, unsigned char)
WAVEDICE_DEFINE_RAW(WAVEDICE_API, rocrand_generate_short, unsigned short)
WAVEDICE_DEFINE_RAW(WAVEDICE_API, rocrand_generate, unsigned)
WAVEDICE_DEFINE_RAW(WAVEDICE_API, rocrand_generate_long_long, unsigned long long)
WAVEDICE_DEFINE_REALS(WAVEDICE_API, rocrand_generate_uniform_half, rocrand_generate_normal_half,
                      rocrand_generate_log_normal_half, wavedice_half)
WAVEDICE_DEFINE_REALS(WAVEDICE_API, rocrand_generate_uniform, rocrand_generate_normal,
                      rocrand_generate_log_normal, float)
WAVEDICE_DEFINE_REALS(WAVEDICE_API, rocrand_generate_uniform_double, rocrand_generate_normal_double,
                      rocrand_generate_log_normal_double, double)
WAVEDICE_DEFINE_POISSON(WAVEDICE_API, rocrand_generate_poisson)

WAVEDICE_DEFINE_GETTERS(WAVEDICE_API, rocrand_get_direction_vectors32,
                        rocrand_get_scramble_constants32, const unsigned, const unsigned,
                        rocrand_direction_vector_set)
WAVEDICE_DEFINE_GETTERS(WAVEDICE_API, rocrand_get_direction_vectors64,
                        rocrand_get_scramble_constants64, const unsigned long long,
                        const unsigned long long, rocrand_direction_vector_set)
WAVEDICE_DEFINE_TABLES(WAVEDICE_API, rocrand_create_poisson_distribution,
                       rocrand_destroy_discrete_distribution, rocrand_discrete_distribution)

extern "C" rocrand_status rocrand_create_discrete_distribution(
    const double* probabilities, unsigned size, unsigned offset,
    rocrand_discrete_distribution* table) {
    return wavedice::compat::generators::call_table_helper<WAVEDICE_API>(
        [](auto... all) { return wavedice_rocrand_create_discrete_distribution(all...); },
        probabilities, size, offset, table);
}
#undef WAVEDICE_API
// NOLINTEND(misc-definitions-in-headers)
