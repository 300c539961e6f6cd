// Runs scripts through the API that api.hpp includes.
#include "calls.hpp"

#include <support/device.hpp>
#include <wavedice/sobol_directions.hpp>

#include "api.hpp"
#include "inner_names.hpp"

namespace calls::SIDE {
namespace {

#if defined(__CUDACC__)
constexpr bool normals_and_lognormals_share_pairs = false;
#else
constexpr bool normals_and_lognormals_share_pairs = true;
#endif

// The zeros are spelt out, since nvcc 13.0 leaves an implicit one unset in one case of the switch.
__host__ __device__ result one(double x) { return {{x, 0, 0, 0}}; }
template <class Vector>
__host__ __device__ result two(Vector v) {
    return {{static_cast<double>(v.x), static_cast<double>(v.y)}};
}
template <class Vector>
__host__ __device__ result four(Vector v) {
    return {{static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z),
             static_cast<double>(v.w)}};
}

#if defined(HAS_ROCRAND_6)
// These keep no spare. rocRAND gives Threefry no skipahead functions, and LFSR113 only 32 bits of a
// subsequence.
template <class State>
constexpr bool skips_by_members = std::is_same_v<State, rocrand_state_lfsr113> ||
                                  std::is_same_v<State, rocrand_state_threefry2x32_20> ||
                                  std::is_same_v<State, rocrand_state_threefry2x64_20>;
#else
template <class State>
constexpr bool skips_by_members = false;
#endif

template <class State>
__host__ __device__ result call_any(step next, State* state) {
    if (next.what == call::uniform) return one(API(_uniform)(state));
    if (next.what == call::uniform_double) return one(API(_uniform_double)(state));
    if (next.what == call::raw) {
        const unsigned long long bits = API()(state);
        return {{static_cast<double>(bits >> 32), static_cast<double>(bits & 0xffffffff)}};
    }
    if constexpr (skips_by_members<State>) {
        state->discard(next.distance);
    } else {
        using distance = std::conditional_t<(sizeof(State) > 64), unsigned, unsigned long long>;
        skipahead(static_cast<distance>(next.distance), state);
    }
    return {};
}

template <class State>
__host__ __device__ void skip_far(step next, State* state) {
    if constexpr (skips_by_members<State>) {
        state->discard_subsequence(static_cast<unsigned>(next.distance));
    } else if (next.what == call::skip_sequence) {
        skipahead_sequence(next.distance, state);
    } else {
#if defined(API_curand)
        if constexpr (std::is_same_v<State, curandStateMRG32k3a_t>)
#endif
            skipahead_subsequence(next.distance, state);
    }
}

template <class State>
__host__ __device__ result call_pseudo_random(step next, State* state) {
    switch (next.what) {
        case call::skip_subsequence:
        case call::skip_sequence:
            skip_far(next, state);
            return {};
        case call::normal:
            return one(API(_normal)(state));
        case call::normal2:
            return two(API(_normal2)(state));
        case call::log_normal:
            return one(API(_log_normal)(state, 0.5f, 0.25f));
        case call::log_normal2:
            return two(API(_log_normal2)(state, -1.0f, -0.5f));
        case call::normal_double:
            return one(API(_normal_double)(state));
        case call::normal2_double:
            return two(WIDE_DOUBLE(_normal, 2)(state));
        case call::log_normal_double:
            return one(API(_log_normal_double)(state, 0.5, 0.25));
        case call::log_normal2_double:
            return two(WIDE_DOUBLE(_log_normal, 2)(state, 1.0, 0.5));
        default:
            return call_any(next, state);
    }
}

__host__ __device__ result call_philox(step next, STATE(Philox4_32_10, philox4x32_10) * state) {
    switch (next.what) {
        case call::raw4:
            return four(API(4)(state));
        case call::uniform4:
            return four(API(_uniform4)(state));
        case call::uniform2_double:
            return two(WIDE_DOUBLE(_uniform, 2)(state));
        case call::uniform4_double:
            return four(WIDE_DOUBLE(_uniform, 4)(state));
        case call::normal4:
            return four(API(_normal4)(state));
        case call::log_normal4:
            return four(API(_log_normal4)(state, 0.0f, 1.0f));
        case call::normal4_double:
            return four(WIDE_DOUBLE(_normal, 4)(state));
        case call::log_normal4_double:
            return four(WIDE_DOUBLE(_log_normal, 4)(state, 0.0, 1.0));
        default:
            return call_pseudo_random(next, state);
    }
}

// Follows which call, if any, would return a spare normal of one precision.
struct spare {
    call owner = call::raw;

    __host__ __device__ bool waits() const { return owner != call::raw; }
    __host__ __device__ void after(call made) {
        const bool used = owner == made || (waits() && normals_and_lognormals_share_pairs);
        owner = used ? call::raw : made;
    }
};

struct job {
    unsigned long long seed, subsequence, offset;
    void* directions;
    const step* steps;
    std::size_t count;
    result* out;
    void* checkpoint;
    bool loads;

    template <class State>
    __host__ __device__ void before_step(std::size_t i, State& state) const {
        if (i != count / 2) return;
        auto& saved = *static_cast<State*>(checkpoint);
        if (loads) {
            state = saved;
        } else {
            saved = state;
        }
    }
};

template <class State, class Word>
__host__ __device__ void start(const job& j, State* state) {
    const auto narrow = [](unsigned long long x) { return static_cast<unsigned>(x); };
    if constexpr (!std::is_void_v<Word>) {
        auto* directions = static_cast<Word*>(j.directions);
#if defined(HAS_ROCRAND_6)
        if constexpr (std::is_same_v<State, rocrand_state_scrambled_sobol32> ||
                      std::is_same_v<State, rocrand_state_scrambled_sobol64>) {
            rocrand_init(directions, static_cast<Word>(j.seed), narrow(j.offset), state);
        } else
#endif
            API(_init)(directions, narrow(j.offset), state);
#if defined(HAS_ROCRAND_6)
    } else if constexpr (std::is_same_v<State, rocrand_state_lfsr113>) {
        const uint4 seed{narrow(j.seed | 2), narrow(j.seed >> 8 | 8), narrow(j.seed >> 16 | 16),
                         narrow(j.seed >> 32 | 128)};
        rocrand_init(seed, narrow(j.subsequence), j.offset, state);
#endif
    } else {
        API(_init)(j.seed, j.subsequence, j.offset, state);
    }
}

// Word is void for a pseudo-random state.
template <class State, class Word>
__host__ __device__ void run_job(job j) {
    State state;
    start<State, Word>(j, &state);
    if constexpr (!std::is_void_v<Word>) {
        for (std::size_t i = 0; i < j.count; ++i) {
            j.before_step(i, state);
            j.out[i] = call_any(j.steps[i], &state);
        }
    } else {
        spare narrow;
        spare wide;
        for (std::size_t i = 0; i < j.count; ++i) {
            j.before_step(i, state);
            step next = j.steps[i];
            // The vendors keep a stale spare after a skip, so one is used up in the skip's place.
            if (!skips_by_members<State> && next.what >= call::skip &&
                next.what <= call::skip_sequence) {
                if (narrow.waits()) next.what = narrow.owner;
                if (wide.waits()) next.what = wide.owner;
            }
            if (next.what == call::normal || next.what == call::log_normal) narrow.after(next.what);
            if (next.what == call::normal_double || next.what == call::log_normal_double)
                wide.after(next.what);
            if constexpr (std::is_same_v<State, STATE(Philox4_32_10, philox4x32_10)>) {
                j.out[i] = call_philox(next, &state);
            } else {
                j.out[i] = call_pseudo_random(next, &state);
            }
        }
    }
}

template <class State, class Word>
__global__ void job_kernel(job j) {
    run_job<State, Word>(j);
}

template <class Word>
auto directions_for(const script& s) {
    using word = std::conditional_t<std::is_void_v<Word>, unsigned, Word>;
    const auto all = wavedice::sobol_directions<word>(1 + s.seed % 100);
    return std::vector<word>(all.end() - 8 * sizeof(word), all.end());
}

template <class State, class Word = void>
std::vector<result> run_on_host(const script& s) {
    auto directions = directions_for<Word>(s);
    std::vector<result> results(s.steps.size());
    run_job<State, Word>({s.seed, s.subsequence, s.offset, directions.data(), s.steps.data(),
                          s.steps.size(), results.data(), s.checkpoint, s.loads});
    return results;
}

template <class State, class Word = void>
std::vector<result> run_on(const script& s, bool on_device) {
    if (!on_device) return run_on_host<State, Word>(s);
    const support::device_vector directions(directions_for<Word>(s));
    const support::device_vector<step> steps(s.steps);
    const support::device_vector<result> out(s.steps.size());
    const support::device_vector<state_bytes> checkpoint(std::vector{*s.checkpoint});
    support::launch(job_kernel<State, Word>, 1, 1,
                    job{s.seed, s.subsequence, s.offset, directions.data(), steps.data(),
                        s.steps.size(), out.data(), checkpoint.data(), s.loads});
    *s.checkpoint = checkpoint.to_host()[0];
    return out.to_host();
}

}  // namespace

std::vector<result> run(const script& s, bool on_device) {
    switch (s.state) {
        case engine::xorwow:
            return run_on<STATE(XORWOW, xorwow)>(s, on_device);
        case engine::mrg32k3a:
            return run_on<STATE(MRG32k3a, mrg32k3a)>(s, on_device);
        case engine::philox:
            return run_on<STATE(Philox4_32_10, philox4x32_10)>(s, on_device);
#if !defined(API_hiprand) || !defined(__CUDACC__)  // hipRAND 5.3 cannot skip these on NVIDIA
        case engine::sobol32:
            return run_on<STATE(Sobol32, sobol32), unsigned>(s, on_device);
#endif
#if !defined(API_hiprand)
        case engine::sobol64:
            return run_on<STATE(Sobol64, sobol64), unsigned long long>(s, on_device);
#endif
#if defined(HAS_ROCRAND_6)  // on the host alone, since each kernel is slow to compile
        case engine::mrg31k3p:
            return run_on_host<rocrand_state_mrg31k3p>(s);
        case engine::lfsr113:
            return run_on_host<rocrand_state_lfsr113>(s);
        case engine::threefry2x32:
            return run_on_host<rocrand_state_threefry2x32_20>(s);
        case engine::threefry2x64:
            return run_on_host<rocrand_state_threefry2x64_20>(s);
        case engine::scrambled_sobol32:
            return run_on_host<rocrand_state_scrambled_sobol32, unsigned>(s);
        case engine::scrambled_sobol64:
            return run_on_host<rocrand_state_scrambled_sobol64, unsigned long long>(s);
#endif
        default:
            return {};
    }
}

}  // namespace calls::SIDE
