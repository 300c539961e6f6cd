// Each statistical check must reject a fault of the kind that it is there to find.
#include <algorithm>
#include <cmath>
#include <random>

#include "support/statistics.hpp"

namespace support {
namespace {

template <class Value = double, class Draw>
std::vector<Value> sample(std::size_t count, Draw draw) {
    std::mt19937 random(1);
    std::vector<Value> values(count);
    for (Value& value : values) value = static_cast<Value>(draw(random));
    return values;
}

std::vector<double> normals(double mean, double stddev) {
    return sample(1 << 19, std::normal_distribution<>(mean, stddev));
}

TEST(PlantedFault, ShiftedMoments) {
    EXPECT_TRUE(has_moments(normals(0, 1), normal_law(0, 1)));
    EXPECT_FALSE(has_moments(normals(0.015, 1), normal_law(0, 1)));
    EXPECT_FALSE(has_moments(normals(0, 1.01), normal_law(0, 1)));
}

TEST(PlantedFault, CutTails) {
    auto values = normals(0, 1);
    EXPECT_TRUE(fits(values, normal_law(0, 1)));
    for (double& value : values) value = std::clamp(value, -3.2, 3.2);
    EXPECT_FALSE(fits(values, normal_law(0, 1)));
    EXPECT_FALSE(is_plausible_count(0, 1e7, 6.3e-5));
    EXPECT_FALSE(is_plausible_count(900, 1e7, 6.3e-5));
}

TEST(PlantedFault, RoundedNormalForPoisson) {
    auto values = normals(400, 20);
    for (double& value : values) value = std::round(value);
    EXPECT_FALSE(fits(values, poisson_law(400)));
}

TEST(PlantedFault, ModuloBias) {
    EXPECT_FALSE(fits(sample(1 << 16, [](auto& random) { return random() % 256 % 100; }),
                      grid_law(0, 1, 100)));
}

TEST(PlantedFault, RandomPointsForQuasiRandom) {
    EXPECT_FALSE(is_stratified(normals(0, 1), normal_law(0, 1)));
}

TEST(PlantedFault, ValuesOutsideTheSupport) {
    for (const double value : {-0.0, -1.0, double{NAN}, double{INFINITY}})
        EXPECT_FALSE(is_in_support({1, value}, exponential_law(1)));
}

TEST(PlantedFault, DependentNeighbours) {
    auto values = normals(0, 1);
    for (std::size_t i = 1; i < values.size(); i += 50)
        values[i] = std::copysign(values[i - 1], values[i]);
    EXPECT_FALSE(is_serially_independent(values, normal_law(0, 1)));
}

TEST(PlantedFault, WeakSeeding) {
    auto words = sample<std::uint32_t>(1 << 16, [](auto& random) { return random(); });
    EXPECT_TRUE(are_independent_words(words, 512));
    for (std::size_t i = 500; i < words.size(); i += 16)
        words[i] = (words[i] & ~64U) | (words[i - 500] & 64);
    EXPECT_FALSE(are_independent_words(words, 512));
    std::uint32_t thread = 0;
    std::generate(words.begin(), words.end(),
                  [&] { return 1664525 * (1000000007 * thread++) + 1013904223; });
    EXPECT_FALSE(are_independent_words(words, 512));
}

}  // namespace
}  // namespace support
