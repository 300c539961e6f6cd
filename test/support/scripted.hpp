// Feeds chosen words or points to a distribution, in a kernel.
#pragma once

#include <array>
#include <limits>

#include "kernels.hpp"

namespace support {

// An engine that cycles through a given list of outputs. It also stands in for a user's own engine.
template <class Word, bool QuasiRandom = false>
struct scripted_engine {
    using result_type = Word;
    static constexpr bool is_quasi_random = QuasiRandom;

    const Word* script;
    unsigned length;
    unsigned calls = 0;

    static constexpr Word min() { return 0; }
    static constexpr Word max() { return std::numeric_limits<Word>::max(); }
    HOST_DEVICE Word operator()() { return script[calls++ % length]; }
};

template <class Distribution, class Engine, int Values>
struct scripted_draws {
    Distribution distribution;
    Engine first;

    HOST_DEVICE auto operator()(unsigned id) const {
        Distribution own = distribution;
        Engine engine{first.script + std::size_t{id} * first.length, first.length};
        if constexpr (Values == 1) {
            return own(engine);
        } else {
            return wd::draw<Values>(own, engine);
        }
    }
};

// The first Values values from each run of `length` words.
template <int Values = 1, class Distribution, class Word>
auto from_words(const Distribution& distribution, const std::vector<Word>& words,
                unsigned length = 1) {
    const device_vector<Word> script(words);
    return on_device(words.size() / length,
                     scripted_draws<Distribution, scripted_engine<Word>, Values>{
                         distribution, {script.data(), length}});
}

// The value at each quasi-random point.
template <class Distribution, class Word>
auto from_points(const Distribution& distribution, const std::vector<Word>& points) {
    const device_vector<Word> script(points);
    return on_device(points.size(), scripted_draws<Distribution, scripted_engine<Word, true>, 1>{
                                        distribution, {script.data(), 1}});
}

template <class Word>
std::vector<Word> extreme_points() {
    constexpr Word ones = std::numeric_limits<Word>::max();
    return {0, 1, ones / 4, ones / 2, ones / 2 + 1, ones - 200, ones - 1, ones};
}

inline std::vector<std::uint32_t> every_four_extreme_words() {
    const auto extremes = extreme_points<std::uint32_t>();
    std::vector<std::uint32_t> words;
    for (unsigned choice = 0; choice < 1U << 12; ++choice) {
        for (const int shift : {0, 3, 6, 9}) words.push_back(extremes[choice >> shift & 7]);
    }
    return words;
}

// The first two values from every combination of four extreme words, and the value at every extreme
// point.
template <class Distribution>
std::vector<double> extreme_values(const Distribution& distribution) {
    std::vector<double> values;
    for (const auto& pair : from_words<2>(distribution, every_four_extreme_words(), 4)) {
        for (const auto value : pair) values.push_back(to_double(value));
    }
    for (const auto value : from_points(distribution, extreme_points<std::uint32_t>()))
        values.push_back(to_double(value));
    for (const auto value : from_points(distribution, extreme_points<std::uint64_t>())) {
        values.push_back(to_double(value));
    }
    return values;
}

// Seeded words of every magnitude, near both ends of the range and near its middle.
template <class Word>
std::vector<Word> sweep_words(std::size_t count) {
    constexpr int width = std::numeric_limits<Word>::digits;
    wd::philox4x32 rng(7);
    std::vector<Word> words = extreme_points<Word>();
    while (words.size() < count) {
        Word word = wd::bits_distribution<Word>()(rng);
        if (rng() % 2 == 0) word >>= rng() % width;
        if (rng() % 2 == 0) word = ~word;
        words.push_back(rng() % 4 == 0 ? word ^ Word{1} << (width - 1) : word);
    }
    return words;
}

// The 32-bit words that make up these, lowest first.
template <class Word>
std::vector<std::uint32_t> split(const std::vector<Word>& words) {
    std::vector<std::uint32_t> halves(words.size() * sizeof(Word) / 4);
    std::memcpy(halves.data(), words.data(), words.size() * sizeof(Word));
    return halves;
}

}  // namespace support
