#include "statistics.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstring>
#include <numeric>

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

namespace support {

namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

// The least expected count for which the chi-square approximation is trusted.
constexpr double least_expected = 50;

struct edge {
    double cdf;
    double count;  // of values at or below the edge
};

// Bisects on the rank of the doubles, not on their value, so that it works for a distribution of
// any scale.
double quantile(const law& expected, double p) {
    const auto flip = [](std::int64_t bits) { return bits < 0 ? -(bits & INT64_MAX) : bits; };
    const auto rank_of = [&](double x) {
        std::int64_t bits = 0;
        std::memcpy(&bits, &x, sizeof(x));
        return flip(bits);
    };
    const auto at_rank = [](std::int64_t rank) {
        const std::int64_t size = std::abs(rank);
        double x = 0;
        std::memcpy(&x, &size, sizeof(x));
        return rank < 0 ? -x : x;
    };
    std::int64_t low = rank_of(expected.lowest);
    std::int64_t high = rank_of(expected.highest);
    while (low < high) {
        const std::int64_t middle = (low & high) + ((low ^ high) >> 1);
        if (expected.cdf(at_rank(middle)) < p) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return at_rank(low);
}

// Ends with the edge at infinity.
std::vector<edge> bin_edges(const std::vector<double>& values, const law& expected) {
    std::vector<double> levels;
    for (int i = 1; i < 200; ++i) levels.push_back(i / 200.0);
    for (int k = 8; k < 20; ++k)
        levels.insert(levels.end(), {std::ldexp(1.0, -k), 1 - std::ldexp(1.0, -k)});
    std::sort(levels.begin(), levels.end());

    const auto size = static_cast<double>(values.size());
    std::vector<double> positions;
    std::vector<edge> edges;
    for (const double level : levels) {
        const double x = quantile(expected, level);
        const double cdf = expected.cdf(x);
        const double since_last = cdf - (edges.empty() ? 0 : edges.back().cdf);
        if (std::min(since_last, 1 - cdf) * size < least_expected) continue;
        positions.push_back(x);
        edges.push_back({cdf, 0});
    }
    edges.push_back({1, 0});
    for (const double value : values) {
        const auto bin = std::lower_bound(positions.begin(), positions.end(), value);
        ++edges[static_cast<std::size_t>(bin - positions.begin())].count;
    }
    for (std::size_t i = 1; i < edges.size(); ++i) edges[i].count += edges[i - 1].count;
    return edges;
}

AssertionResult is_standard(double z, const char* what, double comparisons = 2) {
    if (std::abs(z) < z_limit(comparisons)) return AssertionSuccess();
    return AssertionFailure() << what << " is " << z << " standard errors off";
}

// The z-score of the sum of lagged products, for terms with mean 0 and variance 1.
double lagged_z(const std::vector<double>& terms, std::size_t lag) {
    const double sum = std::transform_reduce(terms.begin() + static_cast<std::ptrdiff_t>(lag),
                                             terms.end(), terms.begin(), 0.0);
    return sum / std::sqrt(static_cast<double>(terms.size() - lag));
}

template <class Value, class Function>
std::vector<double> mapped(const std::vector<Value>& values, Function function) {
    std::vector<double> results(values.size());
    std::transform(values.begin(), values.end(), results.begin(), function);
    return results;
}

}  // namespace

double z_limit(double comparisons) {
    return static_cast<double>(-normal_quantile(failure_rate / comparisons / 2));
}

AssertionResult is_in_support(const std::vector<double>& values, const law& expected) {
    for (const double value : values) {
        const bool negative_zero = expected.lowest == 0 && std::signbit(value);
        if (!(value >= expected.lowest && value <= expected.highest) || negative_zero) {
            return AssertionFailure() << value << " is outside the support";
        }
    }
    return AssertionSuccess();
}

AssertionResult has_moments(const std::vector<double>& values, const law& expected) {
    double sum = 0;
    double excess_squares = 0;
    for (const double value : values) {
        const double z = (value - expected.mean) / std::sqrt(expected.variance);
        sum += z;
        excess_squares += z * z - 1;
    }
    const auto size = static_cast<double>(values.size());
    if (auto mean = is_standard(sum / std::sqrt(size), "the mean"); !mean) return mean;
    return is_standard(excess_squares / std::sqrt(size * (expected.kurtosis - 1)), "the variance");
}

AssertionResult fits(const std::vector<double>& values, const law& expected) {
    const auto edges = bin_edges(values, expected);
    if (edges.size() < 2) return AssertionFailure() << "too few values for two bins";
    double statistic = 0;
    edge previous{0, 0};
    for (const edge& next : edges) {
        const double mean = (next.cdf - previous.cdf) * static_cast<double>(values.size());
        statistic += std::pow(next.count - previous.count - mean, 2) / mean;
        previous = next;
    }
    const double p = boost::math::gamma_q(static_cast<double>(edges.size() - 1) / 2, statistic / 2);
    if (p > failure_rate) return AssertionSuccess();
    return AssertionFailure() << "chi-square is " << statistic << " on " << edges.size() << " bins";
}

AssertionResult is_stratified(const std::vector<double>& values, const law& expected) {
    const auto size = static_cast<double>(values.size());
    for (const edge& next : bin_edges(values, expected)) {
        if (std::abs(next.count - next.cdf * size) > 2 + 1e-6 * size) {
            return AssertionFailure()
                   << next.count << " values where " << next.cdf * size << " belong";
        }
    }
    return AssertionSuccess();
}

AssertionResult is_serially_independent(const std::vector<double>& values, const law& expected) {
    const auto standard = mapped(
        values, [&](double x) { return (x - expected.mean) / std::sqrt(expected.variance); });
    if (auto linear = is_standard(lagged_z(standard, 1), "the correlation"); !linear) return linear;
    // Each magnitude is reduced to whether it exceeds one standard deviation, so that heavy tails
    // cannot spoil the normal approximation.
    auto far = mapped(standard, [](double z) { return std::abs(z) > 1 ? 1.0 : 0.0; });
    const double p = static_cast<double>(std::count(far.begin(), far.end(), 1.0)) /
                     static_cast<double>(far.size());
    far = mapped(far, [&](double x) { return (x - p) / std::sqrt(p * (1 - p)); });
    return is_standard(lagged_z(far, 1), "the correlation of magnitudes");
}

AssertionResult are_independent_words(const std::vector<std::uint32_t>& words, int most_lag) {
    const double limit = z_limit(33.0 * (most_lag + 1));
    const auto lags = static_cast<std::size_t>(most_lag);
    const std::size_t blocks = (words.size() - lags) / 64;
    const auto bits = static_cast<double>(64 * blocks);
    for (int bit = 0; bit < 32; ++bit) {
        std::vector<std::uint64_t> plane(words.size() / 64 + 2);
        for (std::size_t i = 0; i < words.size(); ++i)
            plane[i / 64] |= std::uint64_t{words[i] >> bit & 1} << i % 64;
        for (std::size_t lag = 0; lag <= lags; ++lag) {
            // Counts the ones in the bit itself at lag 0, and otherwise in its XOR with the later
            // bit.
            std::size_t ones = 0;
            for (std::size_t i = 0; i < blocks; ++i) {
                const std::uint64_t* from = &plane[i + lag / 64];
                const std::uint64_t later = from[0] >> lag % 64 | from[1] << 1 << (63 - lag % 64);
                ones += std::bitset<64>(lag == 0 ? later : plane[i] ^ later).count();
            }
            const double z = (2 * static_cast<double>(ones) - bits) / std::sqrt(bits);
            if (std::abs(z) > limit)
                return AssertionFailure() << "bit " << bit << ", lag " << lag << ": z = " << z;
        }
    }
    const auto standard =
        mapped(words, [](std::uint32_t word) { return (word * 0x1p-32 - 0.5) * std::sqrt(12.0); });
    for (std::size_t lag = 1; lag <= lags; ++lag) {
        const double z = lagged_z(standard, lag);
        if (std::abs(z) > limit) return AssertionFailure() << "lag " << lag << ": z = " << z;
    }
    return AssertionSuccess();
}

AssertionResult is_plausible_count(double count, double trials, double p) {
    const double at_least = count == 0 ? 1 : boost::math::ibeta(count, trials - count + 1, p);
    const double at_most = count == trials ? 1 : boost::math::ibetac(count + 1, trials - count, p);
    if (std::min(at_least, at_most) > failure_rate / 2) return AssertionSuccess();
    return AssertionFailure() << count << " where about " << trials * p << " are expected";
}

}  // namespace support
