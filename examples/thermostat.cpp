// Heats particles from rest with a Langevin thermostat, and with dissipative particle dynamics.
#include "thermostat.hpp"

#include <utility>
#include <vector>

#include "example.hpp"

namespace {

using namespace thermostat;

constexpr unsigned count = 1 << 12;
constexpr double temperature = 1.5;
constexpr float keep = 0.5f;

bath bath_at(unsigned step) {
    return {2027, step, keep, std::sqrt((1 - keep * keep) * float{temperature})};
}

// By equipartition, the mean square of a velocity's component is the temperature.
bool has_the_temperature(const char* name, const std::vector<particle>& particles) {
    double mean_square = 0;
    for (const particle& p : particles) {
        for (const double v : p.velocity) mean_square += v * v / (3 * count);
    }
    return example::agrees(name, mean_square, temperature,
                           temperature * std::sqrt(2.0 / (3 * count)));
}

bool check() {
    std::vector<particle> at_rest(count);
    for (unsigned i = 0; i < count; ++i) at_rest[i].tag = i * 77 % count;

    support::device_vector<particle> now(at_rest);
    for (unsigned step = 0; step < 20; ++step)
        support::launch(langevin<>, count / 256, 256, bath_at(step), now.data());
    const bool is_langevin_right = has_the_temperature("Langevin temperature", now.to_host());

    now = support::device_vector<particle>(at_rest);
    support::device_vector<particle> next(count);
    for (unsigned step = 0; step < 108; ++step) {
        support::launch(dpd<>, count / 256, 256, bath_at(step), 1U << step / 3 % 12, step % 3,
                        now.data(), next.data());
        std::swap(now, next);
    }
    // The momentum stays 0 but for rounding. With forces that did not match, it would be about 80.
    double momentum = 0;
    for (const particle& p : now.to_host()) momentum += double{p.velocity[0]};
    const bool is_conserved = example::agrees("DPD momentum", momentum, 0, 1e-4);
    return has_the_temperature("DPD temperature", now.to_host()) && is_conserved &&
           is_langevin_right;
}

}  // namespace

int main() { return example::run(check); }
