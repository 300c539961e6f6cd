// With NATIVE_KERNELS this file uses our engines. Otherwise it calls the vendor's names, which the
// drop-in supplies if it is on the include path.
#include "cases.hpp"

#include <algorithm>

#include "kernels.hpp"

#if defined(NATIVE_KERNELS)
#include <wavedice/wavedice.hpp>
#elif defined(__CUDACC__)
#include <curand_kernel.h>
#define VENDOR(name) curand##name
#define VENDOR_STATE(cuda_name, rocm_name) curandState##cuda_name##_t
#else
#include <rocrand/rocrand_kernel.h>
#define VENDOR(name) rocrand##name
#define VENDOR_STATE(cuda_name, rocm_name) rocrand_state_##rocm_name
#endif

#if defined(NATIVE_KERNELS)
#define LIBRARY native
#elif defined(WAVEDICE_COMPAT)
#define LIBRARY drop_in
#else
#define LIBRARY vendor
#endif

// The linker must not merge one library's kernels with another's.
namespace bench::LIBRARY {

#if defined(NATIVE_KERNELS)
template <class Engine>
struct source {
    using state_type = Engine;
    Engine state;
    // NOLINTBEGIN(readability-redundant-member-init): for -Wmissing-field-initializers
    wavedice::normal_distribution<float> normal{};
    wavedice::normal_distribution<double> double_normal{};
    // NOLINTEND(readability-redundant-member-init)

    __device__ static Engine make_state(unsigned long long seed, unsigned thread) {
        return Engine(seed, thread);
    }
    __device__ float draw_uniform() { return wavedice::uniform_real_distribution<float>()(state); }
    __device__ float draw_normal() { return normal(state); }
    __device__ double draw_double_normal() { return double_normal(state); }
    __device__ float draw_poisson(float rate) {
        return static_cast<float>(wavedice::poisson_distribution<unsigned>(rate)(state));
    }
};
#else
template <class State>
struct source {
    using state_type = State;
    State state;

    __device__ static State make_state(unsigned long long seed, unsigned thread) {
        State seeded;
        VENDOR(_init)(seed, thread, 0, &seeded);
        return seeded;
    }
    __device__ float draw_uniform() { return VENDOR(_uniform)(&state); }
    __device__ float draw_normal() { return VENDOR(_normal)(&state); }
    __device__ double draw_double_normal() { return VENDOR(_normal_double)(&state); }
    __device__ float draw_poisson(float rate) {
        return static_cast<float>(VENDOR(_poisson)(&state, rate));
    }
};
#endif

// kSeedsInKernel adds the SDE from a state that the kernel builds, for engines where that is cheap.
template <class State, bool kSeedsInKernel>
void visit_engine(const char* library, const char* engine, kernel_scale scale,
                  const kernel_visitor& visit) {
    using namespace kernels;
    using random = source<State>;
    constexpr unsigned block_size = 256;
    // A one-step kernel needs more threads, so that its states do not fit in the cache.
    const unsigned one_step_block_count = scale.block_count * (scale.block_count > 64 ? 4 : 1);
    const std::size_t state_count = std::size_t{one_step_block_count} * block_size;
    // The states are allocated as bytes, since rocRAND 5.3's have no constructor on the host.
    const support::device_vector<char> state_bytes(state_count * sizeof(State));
    auto* const states = reinterpret_cast<State*>(state_bytes.data());
    const support::device_vector<float4> data(state_count);
    support::launch(seed_states<random>, one_step_block_count, block_size, 1234, states);

    const auto add_case = [&](const char* name, auto kernel, unsigned block_count, int step_count,
                              int launch_count = 1) {
        const arguments<random> args{states, data.data(), step_count, 0.01f};
        hipFuncAttributes attributes{};
        support::check(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel)));
        visit({name, library, engine,
               std::size_t{block_count} * block_size *
                   static_cast<unsigned>(step_count * launch_count),
               attributes.numRegs, [&] {
                   for (int i = 0; i < launch_count; ++i)
                       support::launch(kernel, block_count, block_size, args);
               }});
    };
    const unsigned blocks = scale.block_count;
    const int steps = scale.steps_per_thread;
    add_case("SDE", integrate_sde<random>, blocks, steps);
    if constexpr (kSeedsInKernel)
        add_case("SDE, seeded in the kernel", integrate_sde_from_seed<random>, blocks, steps);
    add_case("Heston", integrate_heston<random>, blocks, std::max(steps / 4, 1));
    add_case("Transport", transport_particles<random>, blocks, std::max(steps / 4, 1));
    // A vendor's state keeps its fourth normal, and its Philox the rest of a block, so its costs
    // repeat only after four launches.
    add_case("Langevin", apply_langevin_step<random>, one_step_block_count, 1, 4);
    add_case("Tau leaping", leap_reactions<random>, blocks, std::max(steps / 16, 1));
    add_case("Ising", update_spins<random>, blocks, steps);
    if constexpr (kSeedsInKernel)
        add_case("Bernoulli, unrolled", pack_trials<random>, blocks, packed_trial_count);
}

}  // namespace bench::LIBRARY

#if defined(NATIVE_KERNELS)
void bench::visit_native_kernels(kernel_scale scale, const kernel_visitor& visit) {
    native::visit_engine<wavedice::mwc128x, true>("wavedice", "mwc128x", scale, visit);
    native::visit_engine<wavedice::xorwow, false>("wavedice", "xorwow", scale, visit);
    native::visit_engine<wavedice::philox4x32, true>("wavedice", "philox4x32", scale, visit);
}
#else
#if defined(WAVEDICE_COMPAT)
void bench::visit_drop_in_kernels(kernel_scale scale, const kernel_visitor& visit) {
    const char* library = "drop-in";
#else
void bench::visit_vendor_kernels(kernel_scale scale, const kernel_visitor& visit) {
    const char* library = "vendor";
    LIBRARY::visit_engine<VENDOR_STATE(MRG32k3a, mrg32k3a), false>(library, "mrg32k3a", scale,
                                                                   visit);
#endif
    LIBRARY::visit_engine<VENDOR_STATE(XORWOW, xorwow), false>(library, "xorwow", scale, visit);
    LIBRARY::visit_engine<VENDOR_STATE(Philox4_32_10, philox4x32_10), true>(library, "philox4x32",
                                                                            scale, visit);
}
#endif
