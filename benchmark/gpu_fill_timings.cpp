// Times fills on a GPU against the vendor's host API and the card's write bandwidth, and `at` and
// masks against its device API. instructions.py reads the assembly of the same kernels, but for
// those that ASSEMBLY_ONLY leaves out.
#include <stdexcept>

#include <wavedice/fill_gpu.hpp>

#include "fill_cases.hpp"
#include "gpu_timer.hpp"
#include "samplers.hpp"

#if defined(__CUDACC__)
#include <curand.h>
#include <curand_kernel.h>
#define VENDOR(cuda, rocm) curand##cuda
#define VENDOR_CONSTANT(name) CURAND_##name
#else
#include <rocrand/rocrand.h>
#include <rocrand/rocrand_kernel.h>
#define VENDOR(cuda, rocm) rocrand##rocm
#define VENDOR_CONSTANT(name) ROCRAND_##name
#endif

// A short build for the interpreter checks only the harness. It leaves out the other engines, and
// the kernels that benchmark/executed runs.
#if defined(INTERPRETED_DEVICE) && defined(SHORT_BUILD)
#define HARNESS_ONLY
#endif

namespace bench {

using vendor_state = VENDOR(StatePhilox4_32_10_t, _state_philox4x32_10);

__global__ void our_normal_at(unsigned long long seed, float* out) {
    out[support::thread_id()] =
        wd::at(wd::stream<>(seed), wd::normal_distribution<float>(), support::thread_id());
}

__global__ void vendor_normal_at(unsigned long long seed, float* out) {
    vendor_state state;
    VENDOR(_init, _init)(seed, support::thread_id(), 0, &state);
    out[support::thread_id()] = VENDOR(_normal, _normal)(&state);
}

__global__ void our_masks(unsigned long long seed, float p, unsigned words, unsigned* out) {
    const wd::bernoulli_mask_distribution<float> mask(p);
    WAVEDICE_NO_UNROLL
    for (unsigned k = support::thread_id(); k < words; k += gridDim.x * blockDim.x)
        out[k] = wd::at(wd::stream<>(seed), mask, k);
}

__global__ void vendor_masks(unsigned long long seed, float p, unsigned words, unsigned* out) {
    vendor_state state;
    VENDOR(_init, _init)(seed, support::thread_id(), 0, &state);
    WAVEDICE_NO_UNROLL
    for (unsigned k = support::thread_id(); k < words; k += gridDim.x * blockDim.x) {
        unsigned mask = 0;
        WAVEDICE_UNROLL
        for (int bit = 0; bit < 32; bit += 4) {
            const float4 u = VENDOR(_uniform4, _uniform4)(&state);
            mask |=
                ((u.x < p ? 1U : 0) | (u.y < p ? 2U : 0) | (u.z < p ? 4U : 0) | (u.w < p ? 8U : 0))
                << bit;
        }
        out[k] = mask;
    }
}

namespace {

using vendor_generator = VENDOR(Generator_t, _generator);
using vendor_generator_type = VENDOR(RngType_t, _rng_type);

struct poisson_case {
    const char* name;
    double rate;
};
constexpr poisson_case poisson_cases[] = {
    {"poisson 4", 4}, {"poisson 45", 45}, {"poisson 10^4", 1e4}, {"poisson 10^7", 1e7}};

// The table `fills`: microseconds for a call, with a row for each case and element count.
class fill_table {
public:
    explicit fill_table(const gpu_timer& timer) : timer_(timer) {
        // The vendors' normals need an even count. The largest is far above the size of any cache.
        if (!timer.is_quick())
            counts_ = {1000, 30'002, 1'000'002, 50'000'002, std::size_t{1} << 28};
        support::check(hipMalloc(&memory_, sizeof(double) * counts_.back()));
    }
    fill_table(const fill_table&) = delete;
    fill_table& operator=(const fill_table&) = delete;
    ~fill_table() { static_cast<void>(hipFree(memory_)); }

    template <class T>
    T* get_output() const {
        return static_cast<T*>(memory_);
    }

    // Times fill(n) at each element count n.
    template <class Fill>
    void time_case(const std::string& name, const std::string& column, const Fill& fill) const {
        for (const std::size_t n : counts_)
            emit_record("fills", name + ": " + std::to_string(n), column,
                        1e6 * timer_.measure_seconds([&] { fill(n); }), "us");
    }

private:
    const gpu_timer& timer_;
    std::vector<std::size_t> counts_{1000};
    void* memory_ = nullptr;
};

// With kTimesMemset, each case also times a memset of as many bytes.
template <class Engine, bool kTimesMemset = false>
void time_our_fills(const fill_table& table, const std::string& engine) {
    const auto add_from = [&](const char* name, const wd::generator<Engine>& start,
                              auto distribution, auto* out) {
        table.time_case(name, "wavedice " + engine, [&](std::size_t n) {
            wd::generator<Engine>(start).fill(wd::gpu{}, distribution, out, n);
        });
        if constexpr (kTimesMemset)
            table.time_case(name, "memset", [&](std::size_t n) {
                support::check(
                    hipMemsetAsync(table.get_output<void>(), 1, n * sizeof(*out), nullptr));
            });
    };
    wd::generator<Engine> generator(1234);
    const auto add = [&](const char* name, auto distribution) {
        add_from(name, generator, distribution,
                 table.get_output<typename decltype(distribution)::result_type>());
    };
    const wd::normal_distribution<float> normal;
    add("bits", wd::bits_distribution<>());
    add("uniform", wd::uniform_real_distribution<float>());
    add("normal", normal);
    add("lognormal", wd::lognormal_distribution<float>());
#if !defined(ASSEMBLY_ONLY)
    add("uniform, double", wd::uniform_real_distribution<double>());
    add("normal, double", wd::normal_distribution<double>());
    add("normal, bfloat16", wd::normal_distribution<wd::bfloat16>());
#endif
    for (const poisson_case& one : poisson_cases)
        add(one.name, wd::poisson_distribution<unsigned>(one.rate));
    auto* const floats = table.get_output<float>();
    add_from("normal, at address + 4", generator, normal, floats + 1);
    generator.fill(wd::gpu{}, normal, floats, 1001);
    add("normal, after 1,001 values", normal);
}

struct vendor_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void check_vendor(int status) {
    if (status != 0) throw vendor_error("the vendor's status is " + std::to_string(status));
}

// The timer's warm-up call sets up the generator's states and its Poisson table.
void time_vendor_calls(const fill_table& table, const std::string& column,
                       vendor_generator generator) {
    auto* const words = table.get_output<unsigned>();
    auto* const floats = table.get_output<float>();
    auto* const doubles = table.get_output<double>();
    const auto add = [&](const char* name, auto generate, auto* out, auto... parameters) {
        table.time_case(name, column, [&](std::size_t n) {
            check_vendor(generate(generator, out, n, parameters...));
        });
    };
    add("bits", VENDOR(Generate, _generate), words);
    add("uniform", VENDOR(GenerateUniform, _generate_uniform), floats);
    add("normal", VENDOR(GenerateNormal, _generate_normal), floats, 0.0f, 1.0f);
    add("lognormal", VENDOR(GenerateLogNormal, _generate_log_normal), floats, 0.0f, 1.0f);
    add("uniform, double", VENDOR(GenerateUniformDouble, _generate_uniform_double), doubles);
    add("normal, double", VENDOR(GenerateNormalDouble, _generate_normal_double), doubles, 0.0, 1.0);
    constexpr double max_rate = 400'000;  // cuRAND refuses a higher one
    for (const poisson_case& one : poisson_cases) {
        if (one.rate <= max_rate)
            add(one.name, VENDOR(GeneratePoisson, _generate_poisson), words, one.rate);
    }
}

// Returns false if the library refuses a call, as an older one does for some types and orderings.
bool time_vendor_fills(const fill_table& table, const std::string& engine,
                       vendor_generator_type type,
                       [[maybe_unused]] bool has_dynamic_ordering = false) {
    vendor_generator generator = nullptr;
    bool is_complete = true;
    try {
#if defined(INTERPRETED_DEVICE)
        // The interpreter cannot run the library's kernels, but its memory is the host's.
        check_vendor(curandCreateGeneratorHost(&generator, type));
#else
        check_vendor(VENDOR(CreateGenerator, _create_generator)(&generator, type));
#endif
#if defined(__CUDACC__)
        if (has_dynamic_ordering)
            check_vendor(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DYNAMIC));
#endif
        time_vendor_calls(table, "vendor " + engine, generator);
    } catch (const vendor_error& error) {
        std::fprintf(stderr, "vendor %s: %s\n", engine.c_str(), error.what());
        support::check(hipDeviceSynchronize());
        is_complete = false;
    }
    if (generator != nullptr) check_vendor(VENDOR(DestroyGenerator, _destroy_generator)(generator));
    return is_complete;
}

void time_fills(const gpu_timer& timer) {
    const fill_table table(timer);
    time_our_fills<wd::philox4x32, true>(table, "philox4x32");
    if (!time_vendor_fills(table, "philox4x32", VENDOR_CONSTANT(RNG_PSEUDO_PHILOX4_32_10)) ||
        !time_vendor_fills(table, "xorwow", VENDOR_CONSTANT(RNG_PSEUDO_XORWOW)))
        throw std::runtime_error("the vendor's Philox and XORWOW generators are required");
#if !defined(HARNESS_ONLY)
#if !defined(ASSEMBLY_ONLY)
    time_our_fills<wd::mwc128x>(table, "mwc128x");
#endif
    time_our_fills<wd::xorwow>(table, "xorwow");
    time_vendor_fills(table, "mrg32k3a", VENDOR_CONSTANT(RNG_PSEUDO_MRG32K3A));
    time_vendor_fills(table, "mtgp32", VENDOR_CONSTANT(RNG_PSEUDO_MTGP32));
#if defined(__CUDACC__)
    // The dynamic ordering sizes the grid for the card, so its values differ between cards.
    time_vendor_fills(table, "philox4x32, dynamic", CURAND_RNG_PSEUDO_PHILOX4_32_10, true);
    time_vendor_fills(table, "xorwow, dynamic", CURAND_RNG_PSEUDO_XORWOW, true);
    time_vendor_fills(table, "mrg32k3a, dynamic", CURAND_RNG_PSEUDO_MRG32K3A, true);
    time_vendor_fills(table, "mtgp32, dynamic", CURAND_RNG_PSEUDO_MTGP32, true);
    time_vendor_fills(table, "mt19937", CURAND_RNG_PSEUDO_MT19937);
#endif
#endif
}

// The other tables, in picoseconds for a value.
void time_kernels(const gpu_timer& timer) {
    const unsigned n = timer.is_quick() ? 1U << 16 : 1U << 26;
    constexpr std::size_t max_value_bytes = 16;
    const support::device_vector<char> buffer(n * max_value_bytes);
    void* const memory = buffer.data();

    const unsigned sample_count = timer.is_quick() ? 1024 : n;
    const auto add_sampler = [&](const char* name, auto distribution, auto... /*host_peer*/) {
        auto* out = static_cast<typename decltype(distribution)::result_type*>(memory);
        static_assert(sizeof(*out) <= max_value_bytes);
        timer.record_item_time("samplers", name, "wavedice", sample_count, [&] {
            wd::fill(wd::gpu{}, wd::stream<>(1234), distribution, out, sample_count);
        });
    };
#if defined(HARNESS_ONLY)
    add_sampler("normal", wd::normal_distribution<float>());
#else
    const support::device_vector<float> weights(sampler_weights());
    for_each_sampler(weights.data(), add_sampler);
#endif
    timer.record_item_time("samplers", "permutation", "wavedice", sample_count, [&] {
        wd::fill(wd::gpu{}, wd::permutation(wd::stream<>(1234), sample_count),
                 static_cast<unsigned*>(memory), sample_count);
    });

    const auto add = [&](const char* library, auto at_kernel, auto mask_kernel) {
        timer.record_item_time("values by index", "a normal", library, n, [&] {
            support::launch(at_kernel, n / 256, 256, 1234, static_cast<float*>(memory));
        });
        timer.record_item_time("values by index", "a decision of a mask", library,
                               std::size_t{32} * n, [&] {
                                   support::launch(mask_kernel, n >> 14, 256, 1234, 0.9f, n,
                                                   static_cast<unsigned*>(memory));
                               });
    };
    add("vendor", vendor_normal_at, vendor_masks);
    add("wavedice", our_normal_at, our_masks);

#if !defined(HARNESS_ONLY)
    for_each_fill(memory, n,
                  [&](const std::string& name, std::size_t values, auto fill, auto plain) {
                      timer.record_item_time("kinds of fill", name, "wavedice", values, fill);
                      if constexpr (!std::is_null_pointer_v<decltype(plain)>)
                          timer.record_item_time("kinds of fill", name, "a plain kernel", n,
                                                 [&] { plain(1); });
                  });
#endif
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    return bench::run_timings(argc, argv, [](const bench::gpu_timer& timer) {
        bench::time_fills(timer);
        bench::time_kernels(timer);
    });
}
