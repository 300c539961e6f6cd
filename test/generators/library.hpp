// Calls a host API by its functions' names, so that one program can drive ours and a vendor's.
#pragma once

#include <dlfcn.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

namespace host_api {

enum class vendor { curand, rocrand, hiprand };

// Gives a function's address.
using library = std::function<void*(const std::string&)>;

// The functions of wavedice::generators.
void* ours(const std::string& name);

inline library load(const char* path) {
    void* handle = dlopen(path, RTLD_LAZY);
    if (handle == nullptr) throw std::runtime_error(dlerror());
    return [=](const std::string& name) { return dlsym(handle, name.c_str()); };
}

enum class law { raw, uniform, normal, log_normal, poisson };

struct output_kind {
    const char* name;
    const char* rocrand_name;
    law values;
    unsigned bytes;
};

// cuRAND has the first nine.
constexpr int curand_kinds = 9;
constexpr output_kind kinds[] = {
    {"Generate", "generate", law::raw, 4},
    {"GenerateUniform", "generate_uniform", law::uniform, 4},
    {"GenerateUniformDouble", "generate_uniform_double", law::uniform, 8},
    {"GenerateNormal", "generate_normal", law::normal, 4},
    {"GenerateNormalDouble", "generate_normal_double", law::normal, 8},
    {"GenerateLogNormal", "generate_log_normal", law::log_normal, 4},
    {"GenerateLogNormalDouble", "generate_log_normal_double", law::log_normal, 8},
    {"GeneratePoisson", "generate_poisson", law::poisson, 4},
    {"GenerateLongLong", "generate_long_long", law::raw, 8},
    {"GenerateChar", "generate_char", law::raw, 1},
    {"GenerateShort", "generate_short", law::raw, 2},
    {"GenerateUniformHalf", "generate_uniform_half", law::uniform, 2},
    {"GenerateNormalHalf", "generate_normal_half", law::normal, 2},
    {"GenerateLogNormalHalf", "generate_log_normal_half", law::log_normal, 2},
};

struct generator_type {
    const char* name;
    vendor api;
    int number;
    std::size_t round;  // the 32-bit values that take one turn from every subsequence

    bool is_sobol() const { return number % 300 >= 200; }
    int kind_count() const { return api == vendor::curand ? curand_kinds : int{std::size(kinds)}; }
};

constexpr generator_type types[] = {
    {"curand_xorwow", vendor::curand, 101, 4096},
    {"curand_mrg32k3a", vendor::curand, 121, 81920},
    {"curand_philox", vendor::curand, 161, 262144},
    {"curand_sobol32", vendor::curand, 201, 4096},
    {"curand_scrambled_sobol32", vendor::curand, 202, 4096},
    {"curand_sobol64", vendor::curand, 203, 4096},
    {"curand_scrambled_sobol64", vendor::curand, 204, 4096},
    {"rocrand_xorwow", vendor::rocrand, 401, 131072},
    {"rocrand_mrg32k3a", vendor::rocrand, 402, 131072},
    {"rocrand_philox", vendor::rocrand, 404, 4096},
    {"rocrand_mrg31k3p", vendor::rocrand, 405, 131072},
    {"rocrand_lfsr113", vendor::rocrand, 406, 131072},
    {"rocrand_threefry2x32", vendor::rocrand, 408, 4096},
    {"rocrand_threefry2x64", vendor::rocrand, 409, 4096},
    {"rocrand_threefry4x32", vendor::rocrand, 410, 4096},
    {"rocrand_threefry4x64", vendor::rocrand, 411, 4096},
    {"rocrand_sobol32", vendor::rocrand, 501, 4096},
    {"rocrand_scrambled_sobol32", vendor::rocrand, 502, 4096},
    {"rocrand_sobol64", vendor::rocrand, 504, 4096},
    {"rocrand_scrambled_sobol64", vendor::rocrand, 505, 4096},
};

// Every member returns the API's status. A normal has mean 0.5 and stddev 0.25.
class generator {
public:
    generator(library functions, generator_type type, bool on_device = false)
        : functions_(std::move(functions)), api_(type.api) {
        void* create = on_device ? find("CreateGenerator", "create_generator")
                                 : find("CreateGeneratorHost", "create_generator_host_blocking");
        if (reinterpret_cast<int (*)(void**, int)>(create)(&handle_, type.number) != 0)
            throw std::runtime_error(std::string("could not create ") + type.name);
    }
    generator(const generator&) = delete;
    generator& operator=(const generator&) = delete;
    ~generator() { call(destroy_); }

    int set_seed(std::uint64_t seed) {
        return call(find("SetPseudoRandomGeneratorSeed", "set_seed"), seed);
    }
    int set_offset(std::uint64_t offset) {
        return call(find("SetGeneratorOffset", "set_offset"), offset);
    }
    int set_ordering(int order) {
        return call(find("SetGeneratorOrdering", "set_ordering"), order);
    }
    int set_stream(void* stream) { return call(find("SetStream", "set_stream"), stream); }
    int generate_seeds() { return call(find("GenerateSeeds", "initialize_generator")); }
    int set_dimensions(unsigned count) {
        return call(
            find("SetQuasiRandomGeneratorDimensions", "set_quasi_random_generator_dimensions"),
            count);
    }
    int set_seed_words(std::uint64_t front, std::uint64_t back) {
        struct words {
            std::uint64_t first, second;
        };
        return call(find("", "set_seed_uint4"), words{front, back});
    }

    int generate(const output_kind& kind, void* out, std::size_t n, double rate = 30) {
        if (&kind != last_kind_) last_function_ = find(kind.name, kind.rocrand_name);
        last_kind_ = &kind;
        if (last_function_ == nullptr) return -1;
        if (kind.values == law::poisson) return call(last_function_, out, n, rate);
        if (kind.values == law::raw || kind.values == law::uniform)
            return call(last_function_, out, n);
        if (kind.bytes == 8) return call(last_function_, out, n, 0.5, 0.25);
        if (kind.bytes == 4) return call(last_function_, out, n, 0.5f, 0.25f);
        struct half_bits {
            std::uint16_t bits;
        };
        return call(last_function_, out, n, half_bits{0x3800}, half_bits{0x3400});
    }

private:
    void* find(const char* name, const char* rocrand_name) const {
        if (api_ == vendor::rocrand) return functions_(std::string("rocrand_") + rocrand_name);
        return functions_(std::string(api_ == vendor::curand ? "curand" : "hiprand") + name);
    }

    template <class... Arguments>
    int call(void* function, Arguments... arguments) {
        return reinterpret_cast<int (*)(void*, Arguments...)>(function)(handle_, arguments...);
    }

    library functions_;
    vendor api_;
    void* destroy_ = find("DestroyGenerator", "destroy_generator");
    void* handle_ = nullptr;
    const output_kind* last_kind_ = nullptr;
    void* last_function_ = nullptr;
};

}  // namespace host_api
