// Times every case of cases.hpp on a GPU. instructions.py reads the assembly of the same kernels.
#include <string>

#include <support/device.hpp>
#include <wavedice/sobol_directions.hpp>

#include "../examples/asian_paths.hpp"
#include "cases.hpp"
#include "gpu_timer.hpp"
#include "results.hpp"

namespace bench::BENCH_SIDE {

template <class State>
__global__ void set_up(arguments args, State* states) {
    State state;
    initialise(state, args, support::thread_id());
    states[support::thread_id()] = state;
}

// Where a kernel's state comes from. The compiler can see a built Philox's place in its block.
struct built {};
struct loaded {};

// instructions.py reads only the loop, so its build stores no state, and builds only a
// counter-based one.
#if defined(ASSEMBLY_ONLY)
constexpr bool is_timed = false;
#else
constexpr bool is_timed = true;
#endif

// Storing a Sobol state would put the vendor's at its worst.
template <class Engine, class Workload, class Form, class Origin, int PerRound = draws_per_round>
__global__ void draw_loop(arguments args, typename state_of<Engine, Form>::type* states,
                          double* sums) {
    const unsigned id = support::thread_id();
    typename state_of<Engine, Form>::type state;
    if constexpr (std::is_same_v<Origin, built>) {
        initialise(state, args, id);
    } else {
        state = states[id];
    }
    sums[id] = static_cast<double>(
        sum_draws<PerRound>(Workload{}, Form{}, state, PerRound == 1 ? 1 : args.rounds));
    if constexpr (is_timed && std::is_same_v<Origin, loaded> && !std::is_same_v<Engine, sobol32>)
        states[id] = state;
}

// The option example's source of normals, on the vendor's widest call.
template <class State>
struct vendor_paths {
    using argument = std::uint64_t;
    State state;

    __device__ vendor_paths(std::uint64_t seed, unsigned thread) {
        VENDOR(_init)(seed, thread, 0, &state);
    }
    __device__ auto draw(normal& shock, std::uint64_t /*first_path*/, int /*step*/) {
        constexpr int width = widest_call<State>;
        wd::array<float, batch> values;
        WAVEDICE_UNROLL
        for (int first = 0; first < batch; first += width) {
            const auto z = wd::detail::bit_cast<wd::array<float, width>>(
                normal_float::call(vendor<width>{}, &state));
            WAVEDICE_UNROLL
            for (int i = 0; i < width; ++i)
                values[first + i] = shock.mean() + shock.stddev() * z[i];
        }
        return values;
    }
};

namespace {

constexpr unsigned block_size = 256;

unsigned get_thread_count(const gpu_timer& timer) {
    return timer.is_quick() ? block_size : 1U << 20;
}

template <class Engine>
void time_option(const gpu_timer& timer) {
    const unsigned thread_count = get_thread_count(timer);
    const std::uint64_t paths = std::uint64_t{64} * thread_count;
    const support::device_vector<payoffs> out(thread_count);
    const auto add = [&](const char* library, auto kernel) {
        timer.record_item_time("a time step of the option", Engine::name(), library, paths * steps,
                               [&] {
                                   support::launch(kernel, thread_count / block_size, block_size,
                                                   1234U, paths, out.data());
                               });
    };
    add(VENDOR_LABEL, simulate<vendor_paths<typename Engine::vendor_state>>);
#if !defined(WAVEDICE_COMPAT)
    add(OUR_LABEL, simulate<pseudo_random<typename Engine::our_state>>);
#endif
}

}  // namespace

void time_cases(const gpu_timer& timer) {
    time_option<philox4x32>(timer);
    time_option<mwc128x>(timer);
    const unsigned thread_count = get_thread_count(timer);
    const unsigned block_count = thread_count / block_size;
    const support::device_vector<unsigned> directions(wd::sobol_directions<unsigned>(2));
    const support::device_vector<double> sums(thread_count);
    const arguments args{1234, 0, directions.data() + 32};
    // One allocation serves all cases.
    constexpr std::size_t max_state_bytes = 256;
    const support::device_vector<char> memory(thread_count * max_state_bytes);
    const auto get_states = [&](auto engine, auto form) {
        using state = typename state_of<decltype(engine), decltype(form)>::type;
        static_assert(sizeof(state) <= max_state_bytes);
        return reinterpret_cast<state*>(memory.data());
    };
    for_each_setup([&](auto engine, auto form) {
        using state = typename state_of<decltype(engine), decltype(form)>::type;
        timer.record_item_time("set-up", engine.name(), form.library, thread_count, [&] {
            support::launch(set_up<state>, block_count, block_size, args, get_states(engine, form));
        });
    });
    for_each_case([&](auto engine, auto workload, auto form) {
        using Engine = decltype(engine);
        using Form = decltype(form);
        using state = typename state_of<Engine, Form>::type;
        state* const states = get_states(engine, form);
        support::launch(set_up<state>, block_count, block_size, args, states);
        const std::string row = engine.name() + " " + workload.name();
        const std::string column = Form::library + (", " + std::to_string(Form::width) + "-wide");
        const auto add = [&](auto origin, const std::string& title) {
            const auto add_row = [&](auto kernel, int draws) {
                const arguments loop_args{args.seed, draws / draws_per_round, args.directions};
                timer.record_item_time(
                    title + ", " + std::to_string(draws) + " a thread", row, column,
                    std::size_t{thread_count} * static_cast<unsigned>(draws), [&] {
                        support::launch(kernel, block_count, block_size, loop_args, states,
                                        sums.data());
                    });
            };
            if constexpr (is_timed && Form::width == 1)
                add_row(draw_loop<Engine, decltype(workload), Form, decltype(origin), 1>, 1);
            for (const int draws : {16, timer.is_quick() ? 32 : 1024})
                add_row(draw_loop<Engine, decltype(workload), Form, decltype(origin)>, draws);
        };
        if constexpr (is_timed || wd::detail::engine_traits<
                                      typename decltype(engine)::our_state>::is_counter_based)
            add(built{}, "draws from a built state");
        add(loaded{}, "draws from a loaded state");
    });
}

}  // namespace bench::BENCH_SIDE
