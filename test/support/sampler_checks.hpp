// Checks that are applied to a sampler through each of its interfaces.
#pragma once

#include "fills.hpp"
#include "golden.hpp"
#include "portable_samplers.hpp"
#include "statistics.hpp"

namespace support {

template <class Distribution>
struct second_draw {
    Distribution distribution;

    HOST_DEVICE auto operator()(unsigned id) const {
        wd::mwc128x rng(5, id);
        return wd::draw<2>(distribution, rng)[1];
    }
};

template <class Distribution>
auto drawn(const Distribution& distribution, std::size_t n = 100'000) {
    return on_device(n, second_draw<Distribution>{distribution});
}

inline void expect_law(const std::vector<double>& values, const law& expected,
                       const std::string& name) {
    EXPECT_TRUE(is_in_support(values, expected)) << name;
    EXPECT_TRUE(fits(values, expected)) << name;
}

#define EXPECT_LAW(expected, ...) expect_law(to_doubles(drawn(__VA_ARGS__)), expected, #__VA_ARGS__)

// An engine that always returns the same word.
struct stuck_engine {
    std::uint32_t word;

    HOST_DEVICE static constexpr std::uint32_t min() { return 0; }
    HOST_DEVICE static constexpr std::uint32_t max() { return ~0U; }
    HOST_DEVICE std::uint32_t operator()() const { return word; }
};

template <class Distribution>
auto on_extreme_words(const Distribution& distribution) {
    const std::uint32_t words[] = {0,          1,          0x3fffffff, 0x7fffffff,
                                   0x80000000, 0xfffffffe, 0xffffffff};
    return on_host(std::size(words), [&](unsigned k) {
        stuck_engine engine{words[k]};
        return distribution(engine);
    });
}

}  // namespace support
