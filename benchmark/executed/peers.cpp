// Counts the cases of cases.hpp for one library. CMake defines COUNT, the function's name, and
// COLUMN.
#include <support/device.hpp>
#include <wavedice/sobol_directions.hpp>

#include "../cases.hpp"
#include "report.hpp"

namespace bench {
namespace {

using namespace BENCH_SIDE;

constexpr unsigned threads = 64;
constexpr int rounds = 128;

template <class State>
__global__ void set_up(arguments args, unsigned id_step, State* states) {
    State state;
    initialise(state, args, support::thread_id() + blockIdx.x * id_step);
    states[support::thread_id()] = state;
}

template <class Workload, class Form, class State>
__global__ void draw_loop(arguments args, const State* states, double* sums) {
    State state;
    if constexpr (std::is_same_v<State, wd::philox4x32> ||
                  std::is_same_v<State, philox4x32::vendor_state>) {
        initialise(state, args, support::thread_id());
    } else {
        state = states[support::thread_id()];
    }
    sums[support::thread_id()] =
        static_cast<double>(sum_draws(Workload{}, Form{}, state, args.rounds));
}

#if defined(ONLY_OURS)
template <class Engine, class... Workloads, class Visit>
void each_form(Visit visit) {
    (visit_forms<Engine, Workloads>(visit, ours<1>{}, ours<8>{}), ...);
}
using scalar_form = ours<1>;
#else
template <class Engine, class... Workloads, class Visit>
void each_form(Visit visit) {
    (visit_forms<Engine, Workloads>(visit, vendor<1>{}, vendor<2>{}, vendor<4>{}), ...);
}
using scalar_form = vendor<1>;
#endif

}  // namespace

void COUNT(comparison& table) {
    const support::device_vector<unsigned> directions(wd::sobol_directions<unsigned>(2));
    const support::device_vector<double> sums(threads);
    const arguments args{1234, rounds, directions.data() + 32};

    const auto count_draws = [&](auto engine, auto workload, auto form) {
        using state = typename state_of<decltype(engine), decltype(form)>::type;
        const support::device_vector<state> states(threads);
        support::launch(set_up<state>, 1, threads, args, 0, states.data());
        const auto counted = interpreter::profile_of([&] {
            support::launch(draw_loop<decltype(workload), decltype(form), state>, 1, threads, args,
                            states.data(), sums.data());
        });
        table.add(engine.name() + " " + workload.name(), COLUMN,
                  {counted, std::size_t{threads} * rounds * draws_per_round});
    };
    each_form<philox4x32, bits, uniform_float, normal_float, lognormal_float, normal_double,
              poisson<4>, poisson<45>, poisson<800>, poisson<10000>>(count_draws);
    each_form<xorwow, normal_float, normal_double, poisson<4>, poisson<45>, poisson<800>,
              poisson<10000>, rare_poisson<1000>, rare_poisson<10>, rare_poisson<2>>(count_draws);
    each_form<mrg32k3a, bits, normal_float, normal_double>(count_draws);
    each_form<sobol32, normal_float, normal_double>(count_draws);
#if !defined(WAVEDICE_COMPAT)
    each_form<mwc128x, bits, normal_float, normal_double>(count_draws);
#endif

    // Sixteen warps, spread over the first 2^20 subsequences.
    const auto count_set_up = [&](auto engine) {
        using state = typename state_of<decltype(engine), scalar_form>::type;
        const support::device_vector<state> states(512);
        const auto counted = interpreter::profile_of(
            [&] { support::launch(set_up<state>, 16, 32, args, 2017 * 32, states.data()); });
        table.add(engine.name() + " set-up", COLUMN, {counted, 512});
    };
    count_set_up(xorwow{});
    count_set_up(mrg32k3a{});
}

}  // namespace bench
