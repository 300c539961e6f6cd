// Templates whose size is a parameter, at sizes that need loops and more than 4 KB of arguments.
#include <cmath>

#include "support/fills.hpp"

namespace {

using namespace support;

TEST(LargeTemplates, AMultivariateNormalOf64DimensionsFills) {
    constexpr std::size_t size = 64;
    using distribution = wd::multivariate_normal_distribution<float, size, wd::portable>;
    const std::vector<float> mean(size, 1);
    std::vector<float> identity(size * size);
    std::vector<float> ones(size * size);
    for (std::size_t row = 0; row < size; ++row) {
        identity[row * size + row] = 1;
        std::fill_n(&ones[row * size], row + 1, 1.0f);
    }
    const wd::stream<> s(2);
    const auto values = filled(s, distribution(mean.data(), ones.data()), 40);
    for (unsigned k = 0; k < values.size(); ++k) {
        const auto normals = wd::at(s, distribution(mean.data(), identity.data()), k);
        float expected = 1;
        for (int i = 0; i < int{size}; ++i) {
            expected += normals[i] - 1;
            ASSERT_NEAR(values[k][i], expected, 1e-4) << k << " " << i;
        }
    }
}

constexpr int step_count = 252;
using path = wd::array<float, step_count>;

struct bridge_path {
    const path* normals;
    HOST_DEVICE path operator()(unsigned k) const { return wd::brownian_bridge(normals[k], 1.0f); }
};

TEST(LargeTemplates, AnArrayBridgeOf252StepsMatchesTheRunTimeOne) {
    wd::philox4x32 rng(1);
    wd::normal_distribution<float> normal;
    path normals{};
    path times{};
    path expected{};
    for (int i = 0; i < step_count; ++i) {
        normals[i] = normal(rng);
        times[i] = static_cast<float>(i + 1) / step_count;
    }
    wd::brownian_bridge(normals.data(), times.data(), step_count, expected.data());
    const device_vector<path> input(std::vector<path>{normals});
    const path found = on_device(1, bridge_path{input.data()})[0];
    for (int i = 0; i < step_count; ++i) EXPECT_NEAR(found[i], expected[i], 1e-4) << i;
}

}  // namespace
