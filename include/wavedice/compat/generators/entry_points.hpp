// Host code: what the C functions of the three APIs share. No exception leaves these.
#pragma once

#include "counter_generator.hpp"
#include "interleaved_generator.hpp"
#include "sobol_generator.hpp"

namespace wavedice::compat::generators {

template <class PolicyT, class EngineT>
bulk_generator* new_generator(placement where, [[maybe_unused]] bool is_scrambled = false) {
    using chosen = source<PolicyT, EngineT>;
    if constexpr (chosen::is_quasi_random) {
        return new sobol_generator<chosen>(where, is_scrambled);
    } else if constexpr (detail::engine_traits<EngineT>::is_counter_based && !chosen::is_curand) {
        return new counter_generator<chosen>(where);
    } else {
        return new interleaved_generator<chosen>(where);
    }
}

template <class WorkT>
status guarded(WorkT work) noexcept {
    try {
        return catching_bad_alloc(work);
    } catch (...) {
        return status::launch_failure;
    }
}

// make(where) returns a new generator, or null for a type that there is none of.
template <class HandleT, class MakeT>
status create(HandleT* handle, placement where, MakeT make) noexcept {
    if (handle == nullptr) return status::not_created;
    if (where == placement::host_after_stream && !has_device()) where = placement::host;
    return guarded([&] {
        std::unique_ptr<bulk_generator> made(make(where));
        if (made == nullptr) return status::type_error;
        if (where == placement::device && !has_device()) return status::initialization_failed;
        *handle = reinterpret_cast<HandleT>(made.release());
        return status::success;
    });
}

inline status destroy(void* handle) noexcept {
    delete static_cast<bulk_generator*>(handle);
    return handle == nullptr ? status::not_created : status::success;
}

template <class MemberT, class... ArgumentsT>
status call(void* handle, MemberT member, ArgumentsT... arguments) noexcept {
    if (handle == nullptr) return status::not_created;
    return guarded([&] { return (static_cast<bulk_generator*>(handle)->*member)(arguments...); });
}

inline status generate(void* handle, const request& wanted) noexcept {
    return call(handle, &bulk_generator::generate, wanted);
}

// Each platform has its own type for a half, but all have the same bits.
template <class ParameterT>
double value_of(const ParameterT& parameter) {
    if constexpr (sizeof(ParameterT) == 2) {
        uint16_t bits = 0;
        std::memcpy(&bits, &parameter, sizeof(bits));
        return detail::binary16::decode(bits);
    } else {
        return parameter;
    }
}

// A C program may pass any int for an enumeration, but C++ may read only those in its range.
template <class EnumerationT>
int number_of(const EnumerationT& enumerator) {
    int number = 0;
    static_assert(sizeof(enumerator) == sizeof(number));
    std::memcpy(&number, &enumerator, sizeof(number));
    return number;
}

inline status report(int* place, int number) {
    if (place == nullptr) return status::out_of_range;
    *place = number;
    return status::success;
}

// A table is for kernels. A file that sees a runtime's header but has no kernels makes none, so
// that it does not need that runtime's library.
#if defined(WAVEDICE_RUNTIME) && !defined(WAVEDICE_LAUNCHES_KERNELS)
inline constexpr bool makes_tables = false;
#else
inline constexpr bool makes_tables = true;
#endif

template <class ApiT, class HelperT, class... ArgumentsT>
typename ApiT::status_type call_table_helper([[maybe_unused]] HelperT helper,
                                             [[maybe_unused]] ArgumentsT... arguments) {
    if constexpr (makes_tables) {
        return helper(arguments...);
    } else {
        return ApiT::code(status::initialization_failed);
    }
}

}  // namespace wavedice::compat::generators

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names

// Each of these defines one C function. `api` is a struct with the API's status_type and
// handle_type, and with code(status).
#define WAVEDICE_DEFINE_SETTER(api, name, member, Parameter, argument)                    \
    extern "C" api::status_type name(api::handle_type generator, Parameter value) {       \
        namespace ours = wavedice::compat::generators;                                    \
        return api::code(ours::call(generator, &ours::bulk_generator::member, argument)); \
    }

#define WAVEDICE_DEFINE_GENERATE(api, name, kind, Value, mean, stddev, ...)                     \
    extern "C" api::status_type name(api::handle_type generator, Value* out, __VA_ARGS__) {     \
        namespace ours = wavedice::compat::generators;                                          \
        if (!api::has_type(sizeof(Value)))                                                      \
            return api::code(wavedice::compat::status::not_implemented);                        \
        return api::code(                                                                       \
            ours::generate(generator, {ours::law::kind, sizeof(Value), out, n, mean, stddev})); \
    }
#define WAVEDICE_DEFINE_RAW(api, name, Value) \
    WAVEDICE_DEFINE_GENERATE(api, name, raw, Value, 0, 0, size_t n)
#define WAVEDICE_DEFINE_POISSON(api, name) \
    WAVEDICE_DEFINE_GENERATE(api, name, poisson, unsigned, lambda, 0, size_t n, double lambda)
#define WAVEDICE_DEFINE_NORMAL(api, name, kind, Value)                                             \
    WAVEDICE_DEFINE_GENERATE(api, name, kind, Value, ours::value_of(mean), ours::value_of(stddev), \
                             size_t n, Value mean, Value stddev)
#define WAVEDICE_DEFINE_REALS(api, uniform_name, normal_name, log_normal_name, Value) \
    WAVEDICE_DEFINE_GENERATE(api, uniform_name, uniform, Value, 0, 0, size_t n)       \
    WAVEDICE_DEFINE_NORMAL(api, normal_name, normal, Value)                           \
    WAVEDICE_DEFINE_NORMAL(api, log_normal_name, log_normal, Value)

#define WAVEDICE_DEFINE_CREATE(api, name, Type, where)                                             \
    extern "C" api::status_type name(api::handle_type* generator, Type type) {                     \
        namespace ours = wavedice::compat::generators;                                             \
        return api::code(ours::create(generator, ours::placement::where, [&](ours::placement at) { \
            return api::make(ours::number_of(type), at);                                           \
        }));                                                                                       \
    }

#define WAVEDICE_DEFINE_LIFETIME(api, destroy_name, seeds_name, version_name)           \
    extern "C" api::status_type destroy_name(api::handle_type generator) {              \
        return api::code(wavedice::compat::generators::destroy(generator));             \
    }                                                                                   \
    extern "C" api::status_type seeds_name(api::handle_type generator) {                \
        namespace ours = wavedice::compat::generators;                                  \
        return api::code(ours::call(generator, &ours::bulk_generator::generate_seeds)); \
    }                                                                                   \
    extern "C" api::status_type version_name(int* version) {                            \
        return api::code(wavedice::compat::generators::report(version, api::version));  \
    }

// These give the drop-in's helpers their real names, for C and older C++.
#define WAVEDICE_DEFINE_GETTERS(api, vectors_name, constants_name, Vectors, Word, Set)      \
    extern "C" api::status_type vectors_name(Vectors** vectors, Set set) {                  \
        const int number = wavedice::compat::generators::number_of(set);                    \
        if (number < wavedice_vectors_32 || number > wavedice_scrambled_vectors_64)         \
            return api::code(wavedice::compat::status::out_of_range);                       \
        return wavedice_##vectors_name(vectors,                                             \
                                       static_cast<wavedice_direction_vector_set>(number)); \
    }                                                                                       \
    extern "C" api::status_type constants_name(Word** constants) {                          \
        return wavedice_##constants_name(constants);                                        \
    }
#define WAVEDICE_DEFINE_TABLES(api, create_name, destroy_name, Table)                   \
    extern "C" api::status_type create_name(double lambda, Table* table) {              \
        return wavedice::compat::generators::call_table_helper<api>(                    \
            [](auto... all) { return wavedice_##create_name(all...); }, lambda, table); \
    }                                                                                   \
    extern "C" api::status_type destroy_name(Table table) {                             \
        return wavedice::compat::generators::call_table_helper<api>(                    \
            [](auto one) { return wavedice_##destroy_name(one); }, table);              \
    }

// What cuRAND and hipRAND share but for their prefix.
#define WAVEDICE_DEFINE_CUDA_STYLE(api, vendor, qualifier)                                         \
    WAVEDICE_DEFINE_CREATE(api, vendor##CreateGenerator, vendor##RngType_t, device)                \
    WAVEDICE_DEFINE_CREATE(api, vendor##CreateGeneratorHost, vendor##RngType_t, host)              \
    WAVEDICE_DEFINE_LIFETIME(api, vendor##DestroyGenerator, vendor##GenerateSeeds,                 \
                             vendor##GetVersion)                                                   \
    WAVEDICE_DEFINE_SETTER(api, vendor##SetStream, set_stream, wavedice_##vendor##_stream, value)  \
    WAVEDICE_DEFINE_SETTER(api, vendor##SetPseudoRandomGeneratorSeed, set_seed,                    \
                           unsigned long long, value)                                              \
    WAVEDICE_DEFINE_SETTER(api, vendor##SetGeneratorOffset, set_offset, unsigned long long, value) \
    WAVEDICE_DEFINE_SETTER(api, vendor##SetGeneratorOrdering, set_ordering, vendor##Ordering_t,    \
                           ours::number_of(value))                                                 \
    WAVEDICE_DEFINE_SETTER(api, vendor##SetQuasiRandomGeneratorDimensions, set_dimensions,         \
                           unsigned, value)                                                        \
    WAVEDICE_DEFINE_RAW(api, vendor##Generate, unsigned)                                           \
    WAVEDICE_DEFINE_RAW(api, vendor##GenerateLongLong, unsigned long long)                         \
    WAVEDICE_DEFINE_REALS(api, vendor##GenerateUniform, vendor##GenerateNormal,                    \
                          vendor##GenerateLogNormal, float)                                        \
    WAVEDICE_DEFINE_REALS(api, vendor##GenerateUniformDouble, vendor##GenerateNormalDouble,        \
                          vendor##GenerateLogNormalDouble, double)                                 \
    WAVEDICE_DEFINE_POISSON(api, vendor##GeneratePoisson)                                          \
    WAVEDICE_DEFINE_GETTERS(api, vendor##GetDirectionVectors32, vendor##GetScrambleConstants32,    \
                            vendor##DirectionVectors32_t, qualifier unsigned,                      \
                            vendor##DirectionVectorSet_t)                                          \
    WAVEDICE_DEFINE_GETTERS(api, vendor##GetDirectionVectors64, vendor##GetScrambleConstants64,    \
                            vendor##DirectionVectors64_t, qualifier unsigned long long,            \
                            vendor##DirectionVectorSet_t)                                          \
    WAVEDICE_DEFINE_TABLES(api, vendor##CreatePoissonDistribution, vendor##DestroyDistribution,    \
                           vendor##DiscreteDistribution_t)

// NOLINTEND(bugprone-macro-parentheses)
