// What the benchmarks measure: each engine and workload, in every form that we and the vendor
// offer. The vendor is cuRAND under nvcc and rocRAND otherwise. With the drop-in on the include
// path, the same calls measure the drop-in.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>

#include <hip/hip_runtime.h>

#if defined(__CUDACC__)
#define QUALIFIERS static __forceinline__ __host__ __device__
#include <curand_kernel.h>
#define VENDOR(name) curand##name
#define VENDOR_NORMAL2_DOUBLE curand_normal2_double
#define VENDOR_STATE(cuda_name, rocm_name) curandState##cuda_name##_t
#else
#define FQUALIFIERS inline __attribute__((always_inline)) __host__ __device__
#include <rocrand/rocrand_kernel.h>
#define VENDOR(name) rocrand##name
#define VENDOR_NORMAL2_DOUBLE rocrand_normal_double2
#define VENDOR_STATE(cuda_name, rocm_name) rocrand_state_##rocm_name
#endif

#include <wavedice/wavedice.hpp>

// clang would otherwise run two rounds of an integer sum at once, which doubles the loop's length.
#if defined(__clang__)
#define ONE_ROUND_AN_ITERATION \
    _Pragma("clang loop unroll(disable) vectorize(disable) interleave(disable)")
#else
#define ONE_ROUND_AN_ITERATION WAVEDICE_NO_UNROLL
#endif

#if defined(WAVEDICE_COMPAT)
#define BENCH_SIDE with_drop_in
#define VENDOR_LABEL "drop-in"
#define OUR_LABEL "wavedice"
#elif defined(WITH_FAST_MATH)
#define BENCH_SIDE with_fast_math
#define VENDOR_LABEL "peer, fast math"
#define OUR_LABEL "wavedice, fast math"
#else
#define BENCH_SIDE with_vendor
#define VENDOR_LABEL "peer"
#define OUR_LABEL "wavedice"
#endif

namespace bench::BENCH_SIDE {

namespace wd = wavedice;

constexpr int draws_per_round = 8;

struct arguments {
    unsigned long long seed;
    int rounds;
    unsigned* directions;
};

// A form is a library and the number of values that one call gives.
template <int Width>
struct ours {
    static constexpr const char* library = OUR_LABEL;
    static constexpr int width = Width;
};
template <int Width>
struct vendor {
    static constexpr const char* library = VENDOR_LABEL;
    static constexpr int width = Width;
};

// An engine that a vendor lacks is set against the nearest kind that both have.
#define ENGINE(tag, Ours, Theirs)                  \
    struct tag {                                   \
        static std::string name() { return #tag; } \
        using our_state = Ours;                    \
        using vendor_state = Theirs;               \
    }
ENGINE(philox4x32, wd::philox4x32, VENDOR_STATE(Philox4_32_10, philox4x32_10));
ENGINE(mwc128x, wd::mwc128x, VENDOR_STATE(XORWOW, xorwow));
ENGINE(xorwow, wd::xorwow, VENDOR_STATE(XORWOW, xorwow));
ENGINE(mrg32k3a, wd::mrg32k3a, VENDOR_STATE(MRG32k3a, mrg32k3a));
ENGINE(taus_lcg, wd::taus_lcg, VENDOR_STATE(XORWOW, xorwow));
ENGINE(mrg31k3p, wd::mrg31k3p, VENDOR_STATE(MRG32k3a, mrg32k3a));
ENGINE(lfsr113, wd::lfsr113, VENDOR_STATE(XORWOW, xorwow));
ENGINE(threefry4x32, wd::threefry4x32, VENDOR_STATE(Philox4_32_10, philox4x32_10));
ENGINE(sobol32, wd::sobol32, VENDOR_STATE(Sobol32, sobol32));

// The vendors offer 4-wide calls for Philox, and 2-wide ones for the pseudo-random engines.
template <class State>
constexpr int widest_call = std::is_same_v<State, philox4x32::vendor_state> ? 4
                            : std::is_same_v<State, sobol32::vendor_state>  ? 1
                                                                            : 2;

#define VENDOR_CALL(width, ...)                                                     \
    template <class State, class = std::enable_if_t<(width) <= widest_call<State>>> \
    WAVEDICE_FN static auto call(vendor<width>, State* state) {                     \
        return __VA_ARGS__;                                                         \
    }

#define WORKLOAD(tag, Distribution, calls)         \
    struct tag {                                   \
        static std::string name() { return #tag; } \
        using distribution = Distribution;         \
        calls                                      \
    }
#define ONE_TWO_FOUR(name, ...)                  \
    VENDOR_CALL(1, VENDOR(name)(__VA_ARGS__))    \
    VENDOR_CALL(2, VENDOR(name##2)(__VA_ARGS__)) \
    VENDOR_CALL(4, VENDOR(name##4)(__VA_ARGS__))

using portable_normal = wd::normal_distribution<float, wd::portable>;
WORKLOAD(bits, wd::bits_distribution<>,
         VENDOR_CALL(1, VENDOR()(state)) VENDOR_CALL(4, VENDOR(4)(state)));
WORKLOAD(uniform_float, wd::uniform_real_distribution<float>,
         VENDOR_CALL(1, VENDOR(_uniform)(state)) VENDOR_CALL(4, VENDOR(_uniform4)(state)));
WORKLOAD(normal_float, wd::normal_distribution<float>, ONE_TWO_FOUR(_normal, state));
WORKLOAD(normal_portable, portable_normal, ONE_TWO_FOUR(_normal, state));
WORKLOAD(lognormal_float, wd::lognormal_distribution<float>,
         ONE_TWO_FOUR(_log_normal, state, 0.0f, 1.0f));
WORKLOAD(normal_double, wd::normal_distribution<double>,
         VENDOR_CALL(1, VENDOR(_normal_double)(state))
             VENDOR_CALL(2, VENDOR_NORMAL2_DOUBLE(state)));

// The rate changes at each call, by up to 6%.
template <int Rate>
struct poisson {
    static std::string name() { return "poisson_" + std::to_string(Rate); }
};

// The same at a rate of 1 / Period.
template <int Period>
struct rare_poisson {
    static std::string name() { return "poisson_1/" + std::to_string(Period); }
};

template <class Workload>
constexpr double poisson_rate = 0;
template <int Rate>
constexpr double poisson_rate<poisson<Rate>> = Rate;
template <int Period>
constexpr double poisson_rate<rare_poisson<Period>> = 1.0 / Period;

template <class Engine, class Form>
struct state_of {
    using type = typename Engine::vendor_state;
};
template <class Engine, int Width>
struct state_of<Engine, ours<Width>> {
    using type = typename Engine::our_state;
};

template <class State>
WAVEDICE_FN void initialise(State& state, const arguments& args, unsigned id) {
    if constexpr (std::is_same_v<State, wd::sobol32>) {
        state = State(args.directions, id);
    } else if constexpr (std::is_same_v<State, sobol32::vendor_state>) {
        VENDOR(_init)(args.directions, id, &state);
    } else if constexpr (std::is_invocable_v<State> && std::is_trivial_v<State>) {
        state = State(args.seed, id, 0);
    } else {
        VENDOR(_init)(args.seed, id, 0, &state);
    }
}

template <int PerRound = draws_per_round, class Workload, int Width, class State,
          class = typename Workload::distribution>
WAVEDICE_FN auto sum_draws(Workload /*workload*/, ours<Width> /*form*/, State& state, int rounds) {
    typename Workload::distribution distribution;
    typename Workload::distribution::result_type sum = 0;
    ONE_ROUND_AN_ITERATION
    for (int round = 0; round < rounds; ++round) {
        WAVEDICE_UNROLL
        for (int call = 0; call < PerRound / Width; ++call) {
            if constexpr (Width == 1) {
                sum += distribution(state);
            } else {
                const auto values = wd::draw<Width>(distribution, state);
                WAVEDICE_UNROLL
                for (int i = 0; i < Width; ++i) sum += values[i];
            }
        }
    }
    return sum;
}

template <int PerRound = draws_per_round, class Workload, int Width, class State,
          class = decltype(Workload::call(vendor<Width>{}, static_cast<State*>(nullptr)))>
WAVEDICE_FN auto sum_draws(Workload /*workload*/, vendor<Width> form, State& state, int rounds) {
    typename Workload::distribution::result_type sum = 0;
    ONE_ROUND_AN_ITERATION
    for (int round = 0; round < rounds; ++round) {
        WAVEDICE_UNROLL
        for (int call = 0; call < PerRound / Width; ++call) {
            const auto values = Workload::call(form, &state);
            if constexpr (Width == 1) sum += values;
            if constexpr (Width >= 2) sum = sum + values.x + values.y;
            if constexpr (Width == 4) sum = sum + values.z + values.w;
        }
    }
    return sum;
}

template <int PerRound = draws_per_round, class Workload, template <int> class Library, class State,
          std::enable_if_t<(poisson_rate<Workload> > 0), int> = 0>
WAVEDICE_FN unsigned sum_draws(Workload /*workload*/, Library<1> /*form*/, State& state,
                               int rounds) {
    constexpr double min_rate = poisson_rate<Workload>;
    unsigned sum = 0;
    ONE_ROUND_AN_ITERATION
    for (int i = 0; i < rounds * PerRound; ++i) {
        const double rate = min_rate + (min_rate / 1024) * (i % 64);
        if constexpr (std::is_same_v<Library<1>, ours<1>>) {
            sum += wd::poisson_distribution<unsigned>(rate)(state);
        } else {
            sum += VENDOR(_poisson)(&state, rate);
        }
    }
    return sum;
}

template <class Engine, class Workload, class Form, class = void>
constexpr bool is_offered = false;
template <class Engine, class Workload, class Form>
constexpr bool is_offered<
    Engine, Workload, Form,
    std::void_t<decltype(sum_draws(
        Workload{}, Form{}, std::declval<typename state_of<Engine, Form>::type&>(), 0))>> = true;

template <class Engine, class Workload, class Visit, class... Forms>
void visit_forms(Visit& visit, Forms... forms) {
    const auto visit_form = [&](auto form) {
        if constexpr (is_offered<Engine, Workload, decltype(form)>)
            visit(Engine{}, Workload{}, form);
    };
    (visit_form(forms), ...);
}

template <class Engine, class... Workloads, class Visit>
void visit_engine(Visit& visit) {
#if !defined(WAVEDICE_COMPAT)
    (visit_forms<Engine, Workloads>(visit, ours<1>{}, ours<8>{}), ...);
#endif
    (visit_forms<Engine, Workloads>(visit, vendor<1>{}, vendor<2>{}, vendor<4>{}), ...);
}

// Calls visit(engine, workload, form) for every case.
template <class Visit>
void for_each_case(Visit visit) {
    visit_engine<philox4x32, bits, uniform_float, normal_float, lognormal_float, normal_double,
                 poisson<4>, poisson<45>, poisson<800>>(visit);
    visit_engine<xorwow, bits, uniform_float, normal_float, lognormal_float, normal_double,
                 poisson<4>, poisson<45>, poisson<800>>(visit);
    visit_engine<mrg32k3a, bits, uniform_float, normal_float, normal_double>(visit);
    visit_engine<sobol32, bits, normal_float, normal_double>(visit);
#if !defined(WAVEDICE_COMPAT)
    visit_engine<philox4x32, normal_portable>(visit);
    visit_engine<mwc128x, bits, uniform_float, normal_float, lognormal_float, normal_double,
                 poisson<4>, poisson<45>, poisson<800>>(visit);
    visit_engine<taus_lcg, bits, normal_float>(visit);
    visit_engine<mrg31k3p, bits, normal_float>(visit);
    visit_engine<lfsr113, bits, normal_float>(visit);
    visit_engine<threefry4x32, bits, normal_float>(visit);
#endif
}

// Calls visit(engine, form) for each library's set-up of every engine that takes a seed.
template <class Visit>
void for_each_setup(Visit visit) {
    const auto each = [&](auto form, auto... engines) { (visit(engines, form), ...); };
    each(vendor<1>{}, philox4x32{}, xorwow{}, mrg32k3a{});
#if !defined(WAVEDICE_COMPAT)
    each(vendor<1>{}, mwc128x{}, taus_lcg{});
    each(ours<1>{}, philox4x32{}, xorwow{}, mrg32k3a{}, mwc128x{}, taus_lcg{});
#endif
}

}  // namespace bench::BENCH_SIDE
