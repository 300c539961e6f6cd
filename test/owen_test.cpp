// Owen scrambling and the Brownian bridge.
#include <wavedice/device_brownian_bridge_plan.hpp>
#include <wavedice/sobol_directions.hpp>

#include "support/fills.hpp"
#include "support/golden.hpp"
#include "support/statistics.hpp"

namespace {

using namespace support;

template <class Word>
class Owen : public testing::Test {
protected:
    static constexpr unsigned dimensions = 12;
    static constexpr int width = 8 * sizeof(Word);

    wd::owen_sobol_stream<Word> points(std::uint64_t seed) const {
        return {directions_.data(), dimensions, seed};
    }

    std::vector<Word> directions_ = wd::sobol_directions<Word>(dimensions);
};
using word_types = testing::Types<std::uint32_t, std::uint64_t>;
TYPED_TEST_SUITE(Owen, word_types);

TYPED_TEST(Owen, FillsEveryStratumBelowOne) {
    constexpr std::size_t n = 1 << 16;
    const device_vector<TypeParam> directions(this->directions_);
    const wd::owen_sobol_stream<TypeParam> s(directions.data(), this->dimensions, 7);
    const auto values = written<float>(n * s.dimensions, 1, [&](float* out) {
        wd::fill(wd::gpu{}, s, wd::uniform_real_distribution<float>(), out, n,
                 wd::point_order::dimension_major);
    });
    std::vector<int> cells(values.size());
    std::vector<int> squares(n);
    for (std::size_t k = 0; k < values.size(); ++k) {
        ASSERT_LT(values[k], 1);
        ++cells[k / n * n + static_cast<std::size_t>(values[k] * n)];
        if (k < n)
            ++squares[static_cast<std::size_t>(values[k] * 256) * 256 +
                      static_cast<std::size_t>(values[n + k] * 256)];
    }
    EXPECT_EQ(cells, std::vector<int>(cells.size(), 1));
    EXPECT_EQ(squares, std::vector<int>(n, 1));
    EXPECT_EQ(values[3 * n + 1001],
              wd::at(this->points(7), wd::uniform_real_distribution<float>(), 1001, 3));
    EXPECT_TRUE(is_golden("owen_sobol" + std::to_string(this->width), to_bits(values)));
}

TYPED_TEST(Owen, SeedsAndDimensionsAreIndependent) {
    const auto firsts = on_host(1 << 16, [&](unsigned k) {
        return static_cast<std::uint32_t>(this->points(k / 4).engine(k % 4)() >>
                                          (this->width - 32));
    });
    EXPECT_TRUE(are_independent_words(firsts, 8));
}

// Once two points differ in some digit, all of their later digits are independent. A digital shift
// or a linear scramble of the direction numbers would leave a dependence among four points.
TYPED_TEST(Owen, LaterDigitsAreIndependentBetweenStrata) {
    const auto later_digits = on_host(40'000, [&](unsigned seed) {
        auto engine = this->points(seed).engine(0);
        TypeParam all = 0;
        for (int k = 0; k < 4; ++k) all ^= engine();
        return static_cast<double>(all >> (this->width - 16) & 127);
    });
    EXPECT_TRUE(fits(later_digits, grid_law(0, 1, 128)));
}

// In one dimension, a nested scramble is stratified sampling: the mean of n points has the variance
// 1 / (12 n^3). A digital shift has 1 / (12 n^2).
TYPED_TEST(Owen, HasTheVarianceOfANestedScramble) {
    constexpr unsigned n = 256;
    const auto means = on_host(4000, [&](unsigned seed) {
        auto engine = this->points(seed).engine(3);
        double sum = 0;
        for (unsigned k = 0; k < n; ++k) sum += wd::uniform_real_distribution<double>()(engine);
        return sum / n;
    });
    EXPECT_TRUE(has_moments(means, normal_law(0.5, std::sqrt(1.0 / 12 / n / n / n))));
}

template <int Steps>
struct unit_response {
    HOST_DEVICE auto operator()(unsigned which) const {
        const auto normals = wd::detail::collect<Steps>(
            [&](int k) { return k == static_cast<int>(which) ? 1.0f : 0.0f; });
        return wd::brownian_bridge(normals, 3);
    }
};

// A path is linear in its normals, so passing unit vectors as the normals gives its exact
// covariance, which must be min(s, t).
template <class Paths>
void expect_covariance(const Paths& paths, const std::vector<double>& times, double tolerance) {
    for (std::size_t i = 0; i < times.size(); ++i) {
        for (std::size_t j = i; j < times.size(); ++j) {
            double covariance = 0;
            for (const auto& path : paths) covariance += double{path[i]} * path[j];
            ASSERT_NEAR(covariance, times[i], tolerance) << times.size() << " steps";
        }
        EXPECT_NEAR(paths[0][i], times[i] / std::sqrt(times.back()), tolerance);
    }
}

template <int Steps>
void expect_equal_steps() {
    expect_covariance(on_device(Steps, unit_response<Steps>()),
                      on_host(Steps, [](unsigned i) { return 3.0 * (i + 1) / Steps; }), 1e-5);
}

TEST(BrownianBridge, HasBrownianCovarianceAndStartsWithTheEnd) {
    expect_equal_steps<1>();
    expect_equal_steps<7>();
    expect_equal_steps<64>();
    for (unsigned steps = 2; steps < 40; ++steps) {
        const auto times =
            on_host(steps, [](unsigned i) { return 0.01 * i * i + (i > 0 ? 0.5 : 0); });
        const auto paths = on_host(steps, [&](unsigned which) {
            std::vector<double> normals(steps);
            std::vector<double> path(steps);
            normals[which] = 1;
            wd::brownian_bridge(normals.data(), times.data(), static_cast<int>(steps), path.data());
            return path;
        });
        expect_covariance(paths, times, 1e-13);
    }
}

TEST(BrownianBridge, BadTimesGiveNan) {
    const float normals[] = {1, 1};
    const float times[] = {2, 1};
    float path[2] = {};
    wd::brownian_bridge(normals, times, 2, path);
    EXPECT_TRUE(std::isnan(path[0]) && std::isnan(path[1]));
    EXPECT_TRUE(std::isnan(wd::brownian_bridge(wd::array<float, 2>{{1, 1}}, -1)[0]));
}

// Unequal steps, of which the first and every seventh have no duration.
template <class Real = double>
std::vector<Real> make_times(unsigned step_count) {
    std::vector<Real> times(step_count);
    for (unsigned i = 1; i < step_count; ++i)
        times[i] = times[i - 1] + static_cast<Real>(i % 7) / 64;
    return times;
}

// Element step * 2 + factor is that factor's increment.
template <class Path>
std::vector<double> collect_increments(Path path, unsigned step_count) {
    std::vector<double> increments;
    for (unsigned step = 0; step < step_count; ++step) {
        for (const double increment : path.next()) increments.push_back(increment);
    }
    return increments;
}

struct stored_normals {
    const double* normals;
    unsigned* request_count;

    HOST_DEVICE double operator()(unsigned dimension) const {
        if (request_count != nullptr) ++*request_count;
        return normals[dimension];
    }
};

template <class Real>
std::vector<double> get_increments(const wd::brownian_bridge_plan<Real>& plan,
                                   const std::vector<double>& normals,
                                   unsigned* request_count = nullptr) {
    const stored_normals get_normal{normals.data(), request_count};
    return collect_increments(plan.motion().template increments_from_normals<2>(get_normal),
                              plan.dimension_count() / 2);
}

// The plan is linear, so the responses to unit normals give the exact covariance.
TEST(BrownianBridgePlan, IncrementsAreUncorrelatedWithTheirDurationsAsVariances) {
    for (const unsigned step_count : {1U, 2U, 3U, 7U, 33U, 64U, 75U}) {
        auto times = make_times(step_count);
        for (double& time : times) time += 0.25;
        const wd::brownian_bridge_plan<double> plan(times.data(), step_count, 2);
        ASSERT_EQ(plan.dimension_count(), 2 * step_count);
        const auto responses = on_host(plan.dimension_count(), [&](unsigned unit) {
            std::vector<double> normals(plan.dimension_count());
            normals[unit] = 1;
            return get_increments(plan, normals);
        });
        for (unsigned i = 0; i < 2 * step_count; ++i) {
            const double duration = times[i / 2] - (i < 2 ? 0 : times[i / 2 - 1]);
            ASSERT_EQ(plan.motion().step_duration(static_cast<int>(i / 2)), duration);
            for (unsigned j = 0; j <= i; ++j) {
                double covariance = 0;
                for (const auto& response : responses) covariance += response[i] * response[j];
                ASSERT_NEAR(covariance, i == j ? duration : 0, 1e-15) << step_count << " steps";
            }
        }
    }
}

template <class Real>
void expect_brownian_bridges_path(unsigned step_count, double tolerance) {
    const auto times = make_times<Real>(step_count);
    const auto get_normal = [](unsigned dimension) {
        return wd::at(wd::stream<>(9), wd::normal_distribution<Real>(), dimension);
    };
    const wd::brownian_bridge_plan<Real> plan(times.data(), step_count, 2);
    const auto increments = get_increments(
        plan, on_host(plan.dimension_count(), [&](unsigned k) { return double{get_normal(k)}; }));
    for (unsigned factor = 0; factor < 2; ++factor) {
        const auto normals =
            on_host(step_count, [&](unsigned k) { return get_normal(2 * k + factor); });
        std::vector<Real> expected(step_count);
        wd::brownian_bridge(normals.data(), times.data(), static_cast<int>(step_count),
                            expected.data());
        double position = 0;
        for (unsigned step = 0; step < step_count; ++step) {
            position += increments[2 * step + factor];
            ASSERT_NEAR(position, expected[step], tolerance) << step << " of " << step_count;
        }
    }
}

TEST(BrownianBridgePlan, AgreesWithBrownianBridgeForEachFactor) {
    for (unsigned step_count = 1; step_count <= 140; ++step_count)
        expect_brownian_bridges_path<double>(step_count, 1e-13);
    for (const unsigned step_count : {1023U, 4096U, 4097U, 10'000U})
        expect_brownian_bridges_path<double>(step_count, 1e-12);
    expect_brownian_bridges_path<float>(1000, 2e-5);
}

TEST(BrownianBridgePlan, RequestsFewNormalsTwice) {
    for (const auto& [step_count, max_request_count] :
         {std::pair{32U, 32U}, {64U, 66U}, {4096U, 4992U}}) {
        const wd::brownian_bridge_plan<double> plan(make_times(step_count).data(), step_count, 2);
        unsigned request_count = 0;
        get_increments(plan, std::vector<double>(plan.dimension_count()), &request_count);
        EXPECT_LE(request_count, 2 * max_request_count);
    }
}

constexpr unsigned path_step_count = 67;

// Writes the increments of path k, which starts at dimension 1, and returns the next dimension.
struct point_path {
    wd::owen_sobol_stream<std::uint32_t> points;
    wd::brownian_motion<double, wd::device_memory> motion;
    double* out;

    HOST_DEVICE std::uint64_t operator()(unsigned k) const {
        double* values = out + std::size_t{k} * motion.dimension_count();
        auto rng = points.point(k);
        rng.discard(1);
        auto path = motion.increments<2, wd::portable>(rng);
        for (int step = 0; step < motion.step_count(); ++step) {
            const auto increments = path.next();
            *values++ = increments[0];
            *values++ = increments[1];
        }
        return rng.dimension();
    }
};

TEST(BrownianBridgePlan, DeviceCopyGivesTheHostsPathOfAPoint) {
    const wd::brownian_bridge_plan<double> plan(make_times(path_step_count).data(), path_step_count,
                                                2);
    const wd::device_brownian_bridge_plan device_plan(plan);
    ASSERT_EQ(device_plan.dimension_count(), plan.dimension_count());
    // The last dimensions are padding.
    const auto directions = wd::sobol_directions<std::uint32_t>(100);
    const device_vector<std::uint32_t> on_gpu(directions);
    const wd::owen_sobol_stream<std::uint32_t> points(directions.data(), 100, 5);
    const device_vector<double> out(std::size_t{8} * plan.dimension_count());
    const auto next_dimensions =
        on_device(8, point_path{{on_gpu.data(), 100, 5}, device_plan.motion(), out.data()});
    std::vector<double> expected;
    for (unsigned k = 0; k < next_dimensions.size(); ++k) {
        const auto get_normal = [&](unsigned dimension) {
            return wd::at(points, wd::normal_distribution<double, wd::portable>(), k,
                          1 + dimension);
        };
        const auto increments = get_increments(plan, on_host(plan.dimension_count(), get_normal));
        expected.insert(expected.end(), increments.begin(), increments.end());
        EXPECT_EQ(next_dimensions[k], 1 + plan.dimension_count());
    }
    EXPECT_EQ(out.to_host(), expected);
}

TEST(BrownianBridgePlan, PseudoRandomEngineGivesScaledNormalsInTimeOrder) {
    const double times[] = {4, 4, 13};
    const wd::brownian_bridge_plan<double> plan(times, 3, 2);
    wd::philox4x32 reference(7);
    const auto z = wd::draw<6>(wd::normal_distribution<double>(), reference);
    const std::vector<double> expected{2 * z[0], 2 * z[1], 0, 0, 3 * z[4], 3 * z[5]};
    wd::philox4x32 rng(7);
    EXPECT_EQ(collect_increments(plan.motion().increments<2>(rng), 3), expected);
    EXPECT_EQ(rng, reference);
    EXPECT_EQ(collect_increments(plan.motion().increments<2>(wd::philox4x32(7)), 3), expected);
}

TEST(BrownianBridgePlan, MissingStepOrWrongFactorCountGivesNan) {
    const double times[] = {1};
    const wd::brownian_bridge_plan<double> plan(times, 1);
    const double normal = 3;
    auto path = plan.motion().increments_from_normals(stored_normals{&normal, nullptr});
    EXPECT_EQ(path.next()[0], 3);
    EXPECT_TRUE(std::isnan(path.next()[0]));
    EXPECT_TRUE(std::isnan(plan.motion().increments<2>(wd::philox4x32(7)).next()[0]));
    EXPECT_TRUE(std::isnan(plan.motion().step_duration(-1)));
    EXPECT_TRUE(std::isnan(plan.motion().step_duration(1)));
}

std::string get_plan_error(const std::vector<double>& times, std::int64_t step_count,
                           std::int64_t factor_count) try {
    const wd::brownian_bridge_plan<double> plan(times.empty() ? nullptr : times.data(), step_count,
                                                factor_count);
    return "";
} catch (const std::invalid_argument& error) {
    return error.what();
}

TEST(BrownianBridgePlan, InvalidArgumentsThrowWithTheirNamesAndValues) {
    const std::string prefix = "wavedice::brownian_bridge_plan: ";
    EXPECT_EQ(get_plan_error({}, 1, 1), prefix + "times is null");
    EXPECT_EQ(get_plan_error({1}, 0, 1),
              prefix + "step_count is 0, but must be from 1 to 16777216");
    EXPECT_EQ(get_plan_error({1}, 1, -2),
              prefix + "factor_count is -2, but must be from 1 to 16777216");
    EXPECT_EQ(get_plan_error({1, 2}, 2, 1 << 24),
              prefix + "factor_count is 16777216, but must be from 1 to 8388608");
    EXPECT_EQ(get_plan_error({-0.5}, 1, 1),
              prefix + "times[0] is -0.5, but must be finite and not negative");
    EXPECT_EQ(get_plan_error({1, HUGE_VAL}, 2, 1),
              prefix + "times[1] is inf, but must be finite and not negative");
    EXPECT_EQ(get_plan_error({2, 1.5}, 2, 1),
              prefix + "times[1] is 1.5, but times[0] is 2 and the times must not decrease");
}

}  // namespace
