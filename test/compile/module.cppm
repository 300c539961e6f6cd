// An exported template must not expose an entity with internal linkage.
module;
#include <wavedice/fill.hpp>
#include <wavedice/io.hpp>
export module samplers;

export template <class Engine>
double draw_sum(Engine& rng) {
    return wavedice::normal_distribution<double>()(rng) + wavedice::gamma_distribution<>(2)(rng) +
           wavedice::poisson_distribution<>(30)(rng);
}

export inline double draw_sum_from_seed(unsigned seed) {
    wavedice::philox4x32 counter_based(seed);
    wavedice::xorwow recurrence(seed, 1);
    return draw_sum(counter_based) + draw_sum(recurrence);
}
