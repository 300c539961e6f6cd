// Runs an epidemic in many towns, with a checkpoint and a restart halfway.
#include "epidemic.hpp"

#include <cstring>
#include <sstream>
#include <vector>

#include <wavedice/fill_gpu.hpp>
#include <wavedice/io.hpp>

#include "example.hpp"

namespace {

using namespace epidemic;

constexpr unsigned count = 256;
constexpr town start{99'000, 1000, 0, 0};
constexpr disease flu{0.5, 0.24, 0.01};

struct simulation {
    support::device_vector<town> towns;
    support::device_vector<wd::mwc128x> engines;

    void run(int days) const {
        support::launch(advance<>, count / 64, 64, flu, days, towns.data(), engines.data());
    }
};

void save(std::ostream& file, const simulation& state) {
    const auto engines = state.engines.to_host();
    auto engine = engines.begin();
    for (const town& t : state.towns.to_host())
        file << t.susceptible << ' ' << t.infected << ' ' << t.recovered << ' ' << t.dead << ' '
             << *engine++ << '\n';
}

simulation load(std::istream& file) {
    std::vector<town> towns(count);
    std::vector<wd::mwc128x> engines(count);
    auto engine = engines.begin();
    for (town& t : towns) file >> t.susceptible >> t.infected >> t.recovered >> t.dead >> *engine++;
    if (!file) throw std::runtime_error("the checkpoint is damaged");
    return {support::device_vector(towns), support::device_vector(engines)};
}

// The final size equation of Kermack and McKendrick, for a large town.
double expected_cases() {
    const double people = start.susceptible + start.infected;
    double cases = people;
    for (int i = 0; i < 200; ++i)
        cases = people - start.susceptible *
                             std::exp(-flu.contacts / (flu.recovery + flu.death) * cases / people);
    return cases;
}

bool check() {
    const simulation straight{support::device_vector(std::vector<town>(count, start)),
                              support::device_vector<wd::mwc128x>(count)};
    wd::generator<>(2027).seed_states(wd::gpu{}, straight.engines.data(), count);
    straight.run(20);
    std::stringstream checkpoint;
    save(checkpoint, straight);
    straight.run(120);

    const simulation restarted = load(checkpoint);
    restarted.run(120);
    const std::vector<town> towns = straight.towns.to_host();
    const bool is_same =
        std::memcmp(towns.data(), restarted.towns.to_host().data(), count * sizeof(town)) == 0;
    std::printf("the restart gave %s result\n", is_same ? "the same" : "ANOTHER");

    double cases = 0;
    double squares = 0;
    double dead = 0;
    for (const town& t : towns) {
        cases += t.recovered + t.dead;
        squares += std::pow(t.recovered + t.dead - expected_cases(), 2);
        dead += t.dead;
    }
    const double fatality = flu.death / (flu.recovery + flu.death);
    const bool is_size_right = example::agrees("cases in a town", cases / count, expected_cases(),
                                               std::sqrt(squares) / count);
    return example::agrees("deaths per case", dead / cases, fatality,
                           std::sqrt(fatality * (1 - fatality) / cases)) &&
           is_size_right && is_same;
}

}  // namespace

int main() { return example::run(check); }
