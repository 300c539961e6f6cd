// Points of several dimensions: a Sobol point as an engine, and owen_point.
#include <wavedice/device_owen_sobol_table.hpp>
#include <wavedice/sobol_directions.hpp>

#include "support/fills.hpp"
#include "support/statistics.hpp"

namespace {

using namespace support;

// Code for any engine: the areas of the unit circle and of its inner quarter, and a mean square.
template <class Points>
struct three_integrands {
    Points points;

    HOST_DEVICE wd::array<float, 3> operator()(unsigned k) const {
        auto rng = points.point(k);
        const wd::uniform_real_distribution<float> uniform;
        const float x = uniform(rng);
        const float y = uniform(rng);
        const auto in_disk = wd::disk_distribution<float>()(rng);
        const auto on_sphere = wd::sphere_distribution<float>()(rng);
        return {{x * x + y * y < 1 ? 4.0f : 0.0f, in_disk[0] * in_disk[0],
                 on_sphere[0] * on_sphere[0]}};
    }
};

template <class Points>
void expect_fast_convergence(Points points) {
    constexpr unsigned n = 1 << 14;  // for which Philox's errors are 0.013, 0.002 and 0.002
    double means[3] = {};
    for (const auto& values : on_device(n, three_integrands<Points>{points})) {
        for (int i = 0; i < 3; ++i) means[i] += double{values[i]} / n;
    }
    EXPECT_NEAR(means[0], 3.14159265, 4e-3);
    EXPECT_NEAR(means[1], 0.25, 1e-4);
    EXPECT_NEAR(means[2], 1.0 / 3, 1e-4);
}

TEST(SobolPoint, MakesCodeForPhiloxQuasiMonteCarlo) {
    const device_vector<std::uint32_t> narrow(wd::sobol_directions<std::uint32_t>(6));
    const device_vector<std::uint64_t> wide(wd::sobol_directions<std::uint64_t>(6));
    expect_fast_convergence(wd::sobol_stream<std::uint32_t>(narrow.data(), 6));
    expect_fast_convergence(wd::owen_sobol_stream<std::uint64_t>(wide.data(), 6, 1, 1ULL << 40));
}

TEST(SobolPoint, DrawsAreItsDimensionsAndThenPadding) {
    const auto directions = wd::sobol_directions<std::uint32_t>(7);
    const wd::owen_sobol_stream<std::uint32_t> s(directions.data(), 7, 3, 100);
    wd::normal_distribution<double> normal;
    auto rng = s.point(77);
    EXPECT_EQ(normal(rng), wd::at(s, normal, 77, 0));
    EXPECT_EQ(wd::draw<2>(normal, rng)[1], wd::at(s, normal, 77, 2));
    const wd::multivariate_normal_distribution<double, 2> pair({{0, 0}}, {{{{1, 0}}, {{0, 1}}}});
    EXPECT_EQ(pair(rng)[1], wd::at(s, normal, 77, 4));
    auto copy = rng;
    EXPECT_EQ(wd::complex_distribution(normal)(copy).y, wd::at(s, normal, 77, 6));
    rng.discard(1);
    EXPECT_EQ(rng.dimension(), 6);
    EXPECT_FALSE(rng.is_exhausted());
    EXPECT_EQ(pair(rng)[1], wd::at(s, normal, 77, 7));
    EXPECT_TRUE(rng.is_exhausted());
    EXPECT_EQ(normal(rng), wd::at(s, normal, 77, 8));
    rng.discard((1ULL << 32) - 9);
    EXPECT_NE(normal(rng), wd::at(s, normal, 77, 0));
}

// Word k is padding dimension k % 8 of point k / 8.
template <class Points>
struct padding_words {
    Points points;
    HOST_DEVICE std::uint32_t operator()(unsigned k) const {
        auto rng = points.point(k / 8);
        rng.discard(points.dimensions + k % 8);
        return wd::bits_distribution<>()(rng);
    }
};

template <class Points>
void expect_independent_padding(Points points) {
    const auto words = on_device(1 << 16, padding_words<Points>{points});
    EXPECT_TRUE(are_independent_words(words, 17));
    EXPECT_EQ(wd::at(points, wd::bits_distribution<>(), 10, points.dimensions + 3), words[83]);
}

TEST(SobolPoint, PaddingIsIndependent) {
    const device_vector<std::uint32_t> narrow(wd::sobol_directions<std::uint32_t>(2));
    const device_vector<std::uint64_t> wide(wd::sobol_directions<std::uint64_t>(2));
    expect_independent_padding(wd::sobol_stream<std::uint32_t>(narrow.data(), 2));
    expect_independent_padding(wd::owen_sobol_stream<std::uint64_t>(wide.data(), 2, 1));
    const auto across_seeds = on_host(1 << 16, [&](unsigned k) {
        return wd::at(wd::owen_sobol_stream<std::uint32_t>(narrow.data(), 2, k % 2),
                      wd::bits_distribution<>(), k / 2, 2);
    });
    EXPECT_TRUE(are_independent_words(across_seeds, 4));
}

// Indices of every length, up to 64 bits.
HOST_DEVICE std::uint64_t get_test_index(unsigned k) { return k * 0x9E3779B97F4A7C15 >> k % 64; }

// Coordinate k % 5 of a point.
template <class Points>
struct point_coordinate {
    Points points;
    HOST_DEVICE auto operator()(unsigned k) const {
        auto rng = points.point(get_test_index(k));
        rng.discard(k % 5);
        return rng();
    }
};

template <class Word>
void expect_engines_coordinates() {
    const auto directions = wd::sobol_directions<Word>(5);
    const wd::owen_sobol_stream<Word> host_points(directions.data(), 5, 3, 100);
    const auto expected =
        on_host(640, [&](unsigned k) { return host_points.engine(k % 5, get_test_index(k))(); });
    using coordinate = point_coordinate<wd::owen_sobol_stream<Word>>;
    EXPECT_EQ(on_host(640, coordinate{host_points}), expected);
    for (const unsigned misalignment : {0U, 1U}) {
        std::vector<Word> padded(misalignment);
        padded.insert(padded.end(), directions.begin(), directions.end());
        const device_vector<Word> on_gpu(padded);
        EXPECT_EQ(on_device(640, coordinate{{on_gpu.data() + misalignment, 5, 3, 100}}), expected);
    }
}

TEST(SobolPoint, EqualsTheEnginesAtAnyIndexAndAlignment) {
    expect_engines_coordinates<std::uint32_t>();
    expect_engines_coordinates<std::uint64_t>();
}

TEST(OwenSobolTable, EqualsTheStreamIncludingPadding) {
    constexpr std::uint64_t seed = 0x123456789;
    const auto directions = wd::sobol_directions<std::uint32_t>(4);
    const wd::owen_sobol_stream<std::uint32_t> plain(directions.data(), 4, seed, 100);
    const auto expected = on_host(6400, point_coordinate<decltype(plain)>{plain});

    const wd::owen_sobol_table table(4, seed);
    const auto host_points = table.points().after(100);
    EXPECT_EQ(on_host(6400, point_coordinate<decltype(host_points)>{host_points}), expected);
    EXPECT_EQ(wd::at(host_points, wd::bits_distribution<>(), get_test_index(7), 2), expected[7]);
    EXPECT_EQ(host_points, table.points().after(40).after(60));
    EXPECT_NE(host_points, table.points());

    const wd::device_owen_sobol_table device_table(table);
    using device_points = wd::owen_table_stream<wd::device_memory>;
    EXPECT_EQ(on_device(6400, point_coordinate<device_points>{device_table.points().after(100)}),
              expected);
    EXPECT_THROW(wd::owen_sobol_table(wd::sobol_max_dimensions + 1, seed), std::invalid_argument);
}

TEST(OwenSequence, EqualsOwenPoint) {
    for (std::uint32_t epoch = 0; epoch < 2; ++epoch) {
        const wd::owen_sequence<4> sequence(5, 1ULL << 40, epoch);
        for (const std::uint32_t sample : {0U, 1U, 77U, ~0U}) {
            EXPECT_EQ(sequence(sample),
                      wd::owen_point<4>(5, std::uint64_t{epoch} << 32 | sample, 1ULL << 40));
        }
    }
}

// Two linear maps put points in the same strata if they have the same leading zeros everywhere.
template <int Dimension>
void expect_sobols_strata() {
    const auto directions = wd::sobol_directions<std::uint32_t>(4);
    for (std::uint32_t k = 1; k < 100'000; ++k) {
        const std::uint32_t number = k * 0x9E3779B9U >> k % 32;
        const std::uint32_t index = number ^ number >> 1;
        const std::uint32_t sobol = wd::detail::reverse_bits(
            wd::sobol32(&directions[std::size_t{32} * Dimension], number)());
        const std::uint32_t ours = wd::detail::reversed_sobol_coordinate<Dimension>(index);
        ASSERT_EQ(ours & (0 - ours), sobol & (0 - sobol)) << Dimension << " " << index;
    }
}

TEST(OwenPoint, HasSobolsStrata) {
    expect_sobols_strata<0>();
    expect_sobols_strata<1>();
    expect_sobols_strata<2>();
    expect_sobols_strata<3>();
}

struct owen_samples {
    HOST_DEVICE wd::array<float, 4> operator()(unsigned k) const {
        return wd::owen_point<4>(9, k % 4096, k / 4096);
    }
};

// Whether each box with 2^bits[d] divisions of dimension d holds as many of the points.
bool fills_boxes_evenly(const wd::array<float, 4>* points, int log_count, wd::array<int, 4> bits) {
    std::vector<int> counts(std::size_t{1} << (bits[0] + bits[1] + bits[2] + bits[3]));
    for (int k = 0; k < 1 << log_count; ++k) {
        std::size_t box = 0;
        for (int d = 0; d < 4; ++d)
            box = box << bits[d] | static_cast<std::size_t>(std::ldexp(points[k][d], bits[d]));
        ++counts.at(box);
    }
    return counts == std::vector<int>(counts.size(), counts[0]);
}

TEST(OwenPoint, EachPowerOfTwoPrefixIsStratified) {
    const auto points = on_device(std::size_t{4} * 4096, owen_samples());
    for (std::size_t group = 0; group < 4; ++group) {
        const auto* first = &points[group * 4096];
        for (int m = 0; m <= 12; ++m) {
            EXPECT_TRUE(fills_boxes_evenly(first, m, {{0, 0, m, 0}}));
            EXPECT_TRUE(fills_boxes_evenly(first, m, {{0, 0, 0, m}}));
            for (int a = 0; a <= m; ++a) {
                EXPECT_TRUE(fills_boxes_evenly(first, m, {{a, m - a, 0, 0}}));
                for (int b = 0; a + b < m; ++b)
                    EXPECT_TRUE(fills_boxes_evenly(first, m, {{a, b, m - 1 - a - b, 0}}));
            }
        }
        EXPECT_TRUE(fills_boxes_evenly(first, 11, {{2, 2, 2, 2}}));
        EXPECT_FALSE(fills_boxes_evenly(first + 1, 11, {{11, 0, 0, 0}}) &&
                     fills_boxes_evenly(first + 3, 11, {{5, 6, 0, 0}}));
    }
    EXPECT_EQ(wd::owen_point<2>(9, 5, 0)[1], points[5][1]);
}

TEST(OwenPoint, GroupsAndSeedsAreIndependent) {
    const auto word = [](std::uint64_t seed, unsigned sample, std::uint64_t group,
                         unsigned dimension) {
        return wd::owen_point<4, std::uint32_t>(seed, sample, group)[dimension];
    };
    EXPECT_TRUE(are_independent_words(
        on_host(1 << 16, [&](unsigned k) { return word(1, 3, k / 4, k % 4); }), 8));
    EXPECT_TRUE(are_independent_words(
        on_host(1 << 16, [&](unsigned k) { return word(k / 4, 0, 0, k % 4); }), 8));

    // With no shuffle, two groups' halves would be equal or opposite in all samples: a z of 16.
    const auto scores = on_host(2000, [&](unsigned group) {
        double sum = 0;
        for (unsigned k = 0; k < 256; ++k)
            sum += (word(1, k, group, 0) ^ word(1, k, group + 1, 0)) >> 31 != 0 ? 1 : -1;
        return sum / 16;
    });
    double mean_square = 0;
    for (const double z : scores) mean_square += z * z / 2000;
    EXPECT_LT(mean_square, 4);
}

}  // namespace
