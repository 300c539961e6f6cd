// Prints the turns that each sampler's loop takes: the mean for one lane, and for the slowest of a
// wave, which sets a GPU's pace. They are counted on the host, beside rocRAND's where it has one.
#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include "cases.hpp"

namespace {

namespace wd = wavedice;

template <class Turns>
void print_row(const std::string& name, const char* turn, Turns turns_of_a_draw) {
    std::vector<unsigned> turns(1 << 20);
    std::generate(turns.begin(), turns.end(), turns_of_a_draw);
    std::printf("| %s | %s |", name.c_str(), turn);
    for (const int lanes : {1, 32, 64}) {
        double sum = 0;
        for (auto wave = turns.begin(); wave != turns.end(); wave += lanes)
            sum += *std::max_element(wave, wave + lanes);
        std::printf(" %.3g |", sum * lanes / static_cast<double>(turns.size()));
    }
    std::puts("");
}

struct counting_engine : wd::mwc128x {
    using mwc128x::mwc128x;
    unsigned words = 0;

    std::uint32_t operator()() {
        ++words;
        return mwc128x::operator()();
    }
};

template <class Distribution>
void print_rejection(const char* name, unsigned words_a_turn, Distribution distribution) {
    print_row(name, "a try", [=, rng = counting_engine(1)]() mutable {
        rng.words = 0;
        distribution(rng);
        return rng.words / words_a_turn;
    });
}

void print_poisson(int rate) {
    const std::string name = "poisson " + std::to_string(rate);
    wd::mwc128x rng(1);
    if (rate < 10) {
        print_row(name, "four terms", [&] {
            return std::max(wd::poisson_distribution<unsigned>(rate)(rng) / 4 + 1, 2U);
        });
    }
    print_row(name, "the path in doubles",
              [&] { return wd::detail::poisson::estimate(rate, rng()).is_final ? 0U : 1U; });

    // A twin walks on until it gives the same two words as the state.
    rocrand_state_xorwow state;
    rocrand_init(1, 0, 0, &state);
    print_row("rocRAND's " + name, "a word", [&] {
        auto twin = state;
        rocrand_poisson(&state, rate);
        const auto next_two = [](rocrand_state_xorwow copy) {
            return std::array{rocrand(&copy), rocrand(&copy)};
        };
        unsigned words = 0;
        for (; next_two(twin) != next_two(state); rocrand(&twin)) ++words;
        return words;
    });
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
    std::puts("| sampler | a turn is | one lane | slowest of 32 | of 64 |\n|---|---|--:|--:|--:|");
    for (const int rate : {4, 45, 800}) print_poisson(rate);
    print_rejection("uniform_int of 6", 1, wd::uniform_int_distribution<int>(1, 6));
    print_rejection("uniform_int of 3e9", 1,
                    wd::uniform_int_distribution<unsigned>(1, 3'000'000'000));
    print_rejection("gamma 0.4", 4, wd::gamma_distribution<float>(0.4f));
    print_rejection("gamma 1", 4, wd::gamma_distribution<float>(1));
    print_rejection("gamma 3", 4, wd::gamma_distribution<float>(3));
    print_rejection("binomial 1459, 0.4", 4, wd::binomial_distribution<int>(1459, 0.4));
    print_rejection("truncated_normal -2, 2", 3,
                    wd::truncated_normal_distribution<float>(0, 1, -2, 2));
    print_rejection("truncated_normal 5, 9", 3,
                    wd::truncated_normal_distribution<float>(0, 1, 5, 9));
}
