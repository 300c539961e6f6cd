#include <map>

#include <wavedice/compat/generators/declarations/curand.h>
#include <wavedice/compat/generators/declarations/hiprand.h>
#include <wavedice/compat/generators/declarations/rocrand.h>

#include "library.hpp"

#define ENTRY(name) {#name, reinterpret_cast<void*>(&(name))}
#define CUDA_STYLE(name) ENTRY(curand##name), ENTRY(hiprand##name)
#define ALL(name, rocrand_name) CUDA_STYLE(name), ENTRY(rocrand_##rocrand_name)
#define NARROW(name, rocrand_name) ENTRY(hiprand##name), ENTRY(rocrand_##rocrand_name)

void* host_api::ours(const std::string& name) {
    static const std::map<std::string, void*> functions{
        ALL(CreateGenerator, create_generator),
        ALL(CreateGeneratorHost, create_generator_host_blocking),
        ALL(DestroyGenerator, destroy_generator),
        ALL(SetPseudoRandomGeneratorSeed, set_seed),
        ALL(SetGeneratorOffset, set_offset),
        ALL(SetGeneratorOrdering, set_ordering),
        ALL(SetStream, set_stream),
        ALL(SetQuasiRandomGeneratorDimensions, set_quasi_random_generator_dimensions),
        ALL(GenerateSeeds, initialize_generator),
        ALL(Generate, generate),
        ALL(GenerateLongLong, generate_long_long),
        ALL(GenerateUniform, generate_uniform),
        ALL(GenerateUniformDouble, generate_uniform_double),
        ALL(GenerateNormal, generate_normal),
        ALL(GenerateNormalDouble, generate_normal_double),
        ALL(GenerateLogNormal, generate_log_normal),
        ALL(GenerateLogNormalDouble, generate_log_normal_double),
        ALL(GeneratePoisson, generate_poisson),
        NARROW(GenerateChar, generate_char),
        NARROW(GenerateShort, generate_short),
        NARROW(GenerateUniformHalf, generate_uniform_half),
        NARROW(GenerateNormalHalf, generate_normal_half),
        NARROW(GenerateLogNormalHalf, generate_log_normal_half),
        ENTRY(rocrand_set_seed_uint4),
    };
    return functions.at(name);
}
