// A chain-binomial SIR model, with a thread for each town. Counts are exact, so no compartment can
// go negative, and each town's engine is part of the state that is saved.
#pragma once

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

namespace epidemic {

namespace wd = wavedice;

struct town {
    int susceptible;
    int infected;
    int recovered;
    int dead;
};

struct disease {
    double contacts;  // of an infected person in a day
    double recovery;  // the daily probabilities of recovering and of dying
    double death;
};

struct exact_counts {
    using engine = wd::mwc128x;

    __device__ static int infections(engine& rng, int susceptible, double risk) {
        return wd::binomial_distribution<int>(susceptible, risk)(rng);
    }
    __device__ static wd::array<int, 3> fates(engine& rng, int infected, disease d) {
        return wd::multinomial_distribution<int, 3>(
            infected, {{d.death, d.recovery, 1 - d.recovery - d.death}})(rng);
    }
};

// Without the second bound, ptxas spills registers to fit in one more block.
template <class Counts = exact_counts>
__global__ void __launch_bounds__(64, 1)
    advance(disease d, int days, town* towns, typename Counts::engine* engines) {
    town t = towns[support::thread_id()];
    auto rng = engines[support::thread_id()];
    const double people = t.susceptible + t.infected + t.recovered + t.dead;
    for (int day = 0; day < days; ++day) {
        const double risk = -expm1(-d.contacts * t.infected / people);
        const int cases = Counts::infections(rng, t.susceptible, risk);
        const auto [died, recovered, still_ill] = Counts::fates(rng, t.infected, d);
        t = {t.susceptible - cases, still_ill + cases, t.recovered + recovered, t.dead + died};
    }
    towns[support::thread_id()] = t;
    engines[support::thread_id()] = rng;
}

}  // namespace epidemic
