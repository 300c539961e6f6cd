#include "laws.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include <boost/math/distributions/non_central_chi_squared.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>

namespace support {

namespace {

constexpr double largest = std::numeric_limits<double>::max();
constexpr double smallest = std::numeric_limits<double>::denorm_min();

double normal_cdf(double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; }

law from_cdf(std::function<double(double)> cdf, double lowest, double highest) {
    return {std::move(cdf), lowest, highest, NAN, NAN, NAN};
}

// Boost overflows on the way to a result of 0 for a large shape.
double gamma_cdf(long double shape, long double x) {
    if (x < shape - 40 * std::sqrt(shape)) return 0;
    return static_cast<double>(boost::math::gamma_p(shape, x));
}

// P(X / Y <= odds), for gamma values of shapes a and b.
double odds_cdf(long double a, long double b, long double odds) {
    return static_cast<double>(odds < 1 ? boost::math::ibeta(a, b, odds / (1 + odds))
                                        : boost::math::ibetac(b, a, 1 / (1 + odds)));
}

}  // namespace

law hypergeometric_law(double good, double bad, double draws) {
    const double first = std::max(draws - bad, 0.0);
    std::vector<long double> logs{0};
    while (first + static_cast<double>(logs.size()) <= std::min(good, draws)) {
        const long double k = first + static_cast<long double>(logs.size() - 1);
        logs.push_back(logs.back() +
                       std::log((good - k) * (draws - k) / ((k + 1) * (bad - draws + k + 1))));
    }
    const long double top = *std::max_element(logs.begin(), logs.end());
    std::vector<double> weights(logs.size());
    for (std::size_t i = 0; i < logs.size(); ++i)
        weights[i] = static_cast<double>(std::exp(logs[i] - top));
    const law from_zero = weighted_law(weights);
    return from_cdf([=](double x) { return from_zero.cdf(x - first); }, first,
                    std::min(good, draws));
}

// Boost needs some degrees of freedom. F(x; 0) = F(x; 2) + 2 f(x; 2), by the Poisson mixture.
law noncentral_chi_squared_law(double degrees, double lambda) {
    const boost::math::non_central_chi_squared exact(degrees == 0 ? 2 : degrees, lambda);
    const auto at_most = [=](double x) {
        if (x < 0 || x > 1e4) return x < 0 ? 0.0 : 1.0;
        if (x < 1e-200) return degrees == 0 ? std::exp(-lambda / 2) : 0.0;
        return cdf(exact, x) + (degrees == 0 ? 2 * pdf(exact, x) : 0);
    };
    return from_cdf(at_most, 0, largest);
}

law uniform_law(double a, double b) {
    const auto cdf = [=](double x) { return std::clamp((x - a) / (b - a), 0.0, 1.0); };
    return {cdf, a, b, (a + b) / 2, (b - a) * (b - a) / 12, 1.8};
}

law grid_law(double first, double step, double count) {
    const auto cdf = [=](double x) {
        const double nearest = std::round((x - first) / step);
        return std::clamp((nearest + (first + nearest * step <= x ? 1 : 0)) / count, 0.0, 1.0);
    };
    const double last = first + step * (count - 1);
    const double squares = count * count - 1;
    return {cdf, first, last, (first + last) / 2, step * step * squares / 12, 1.8 - 2.4 / squares};
}

law normal_law(double mean, double stddev) {
    const auto cdf = [=](double x) { return normal_cdf((x - mean) / stddev); };
    return {cdf, -largest, largest, mean, stddev * stddev, 3};
}

law lognormal_law(double m, double s) {
    const auto cdf = [=](double x) { return x > 0 ? normal_cdf((std::log(x) - m) / s) : 0; };
    const double w = std::exp(s * s);
    const double mean = std::exp(m + s * s / 2);
    return {cdf, smallest, largest, mean, mean * mean * (w - 1), w * w * (w * w + 2 * w + 3) - 3};
}

law exponential_law(double lambda) {
    const auto cdf = [=](double x) { return x > 0 ? -std::expm1(-lambda * x) : 0; };
    return {cdf, 0, largest, 1 / lambda, 1 / (lambda * lambda), 9};
}

law poisson_law(double rate) {
    const auto cdf = [=](double x) {
        return x < 0 ? 0 : static_cast<double>(poisson_cdf(rate, std::floor(x)));
    };
    return {cdf, 0, rate + 10 * std::sqrt(rate) + 20, rate, rate, 3 + 1 / rate};
}

law weighted_law(const std::vector<double>& weights) {
    std::vector<double> sums(weights.size());
    std::partial_sum(weights.begin(), weights.end(), sums.begin());
    const auto moment = [&](double centre, int order) {
        double sum = 0;
        double item = 0;
        for (const double weight : weights) sum += weight * std::pow(item++ - centre, order);
        return sum / sums.back();
    };
    const auto last = static_cast<double>(weights.size() - 1);
    const auto cdf = [=](double x) {
        return x < 0 ? 0 : sums[static_cast<std::size_t>(std::min(x, last))] / sums.back();
    };
    const double mean = moment(0, 1);
    return {cdf, 0, last, mean, moment(mean, 2), moment(mean, 4) / std::pow(moment(mean, 2), 2)};
}

law rounded_to_half(law wide) {
    wide.cdf = [cdf = wide.cdf](double x) {
        const double spacing =
            std::ldexp(1.0, std::max(std::ilogb(std::nextafter(x, largest)), -14) - 10);
        return cdf((std::floor(x / spacing) + 0.5) * spacing);
    };
    return wide;
}

law gamma_law(double shape, double scale) {
    return from_cdf([=](long double x) { return gamma_cdf(shape, x / scale); }, 0, largest);
}

// Below exp(-1000), the CDF is the first term of its series.
law log_gamma_law(double shape, double scale) {
    const auto cdf = [=](double x) {
        const long double y = std::min(x - std::log(scale), 1000.0);
        return y > -1000 ? gamma_cdf(shape, std::exp(y))
                         : static_cast<double>(std::exp(shape * y - std::lgamma(shape + 1.0L)));
    };
    return from_cdf(cdf, -largest, largest);
}

law beta_law(double a, double b) {
    return from_cdf([=](long double x) { return x < 1 ? odds_cdf(a, b, x / (1 - x)) : 1; }, 0, 1);
}

law student_t_law(double n) {
    return from_cdf(
        [=](long double x) { return 0.5 + (x < 0 ? -0.5 : 0.5) * odds_cdf(0.5, n / 2, x * x / n); },
        -largest, largest);
}

law fisher_f_law(double m, double n) {
    return from_cdf([=](long double x) { return odds_cdf(m / 2, n / 2, x * m / n); }, 0, largest);
}

// Works from the nearer tail, which a long double holds out to 150 standard deviations.
law truncated_normal_law(double mean, double stddev, double low, double high) {
    const auto tail = [=](long double x) {
        return std::erfc((low > mean ? x - mean : mean - x) / stddev / std::sqrt(2.0L));
    };
    const auto cdf = [=](double x) {
        return static_cast<double>((tail(std::clamp(x, low, high)) - tail(low)) /
                                   (tail(high) - tail(low)));
    };
    return from_cdf(cdf, std::max(low, -largest), std::min(high, largest));
}

law binomial_law(double trials, double p) {
    const auto cdf = [=](double x) {
        return x >= trials ? 1 : boost::math::ibetac(std::floor(x) + 1, trials - std::floor(x), p);
    };
    return from_cdf(cdf, 0, std::min(trials, trials * p + 12 * std::sqrt(trials * p) + 50));
}

law negative_binomial_law(double k, double p) {
    return from_cdf([=](double x) { return boost::math::ibeta(k, std::floor(x) + 1, p); }, 0,
                    (k + 12 * std::sqrt(k) + 60) / p);
}

law laplace_law(double location, double scale) {
    const auto cdf = [](double z) { return z < 0 ? std::exp(z) / 2 : 1 - std::exp(-z) / 2; };
    return affine_law(from_cdf(cdf, -largest, largest), location, scale);
}

law logistic_law(double location, double scale) {
    const auto cdf = [](double z) { return 1 / (1 + std::exp(-z)); };
    return affine_law(from_cdf(cdf, -largest, largest), location, scale);
}

law gumbel_law(double location, double scale) {
    const auto cdf = [](double z) { return std::exp(-std::exp(-z)); };
    return affine_law(from_cdf(cdf, -largest, largest), location, scale);
}

law weibull_law(double shape, double scale) {
    return from_cdf([=](double x) { return -std::expm1(-std::pow(x / scale, shape)); }, 0, largest);
}

// After each step, `probability` is the CDF of the low bits of the word.
law bernoulli_mask_law(double p) {
    const auto cdf = [=](double x) {
        const auto word = static_cast<std::uint32_t>(x);
        double probability = 1;
        for (int bit = 0; bit < 32; ++bit)
            probability = (word >> bit & 1) != 0 ? 1 - p + p * probability : (1 - p) * probability;
        return probability;
    };
    return from_cdf(cdf, 0, 0x1p32 - 1);
}

law piecewise_linear_law(const std::vector<double>& boundaries,
                         const std::vector<double>& densities) {
    const auto integrate = [=](double x) {
        double total = 0;
        for (std::size_t i = 0; i + 1 < boundaries.size(); ++i) {
            const double width = boundaries[i + 1] - boundaries[i];
            const double t = std::clamp((x - boundaries[i]) / width, 0.0, 1.0);
            total += width * t * (densities[i] + (densities[i + 1] - densities[i]) * t / 2);
        }
        return total;
    };
    const double mass = integrate(boundaries.back());
    return from_cdf([=](double x) { return integrate(x) / mass; }, boundaries.front(),
                    boundaries.back());
}

// The support allows for the error of a GPU's sine and cosine.
law coordinate_law(double shape) {
    const auto cdf = [beta = beta_law(shape, shape)](double x) {
        return beta.cdf(std::max((x + 1) / 2, 0.0));
    };
    return from_cdf(cdf, -1 - 4e-6, 1 + 4e-6);
}

law affine_law(const law& original, double offset, double factor) {
    const auto map = [=](double x) { return std::clamp(offset + factor * x, -largest, largest); };
    return {[=](double x) { return original.cdf((x - offset) / factor); },
            map(original.lowest),
            map(original.highest),
            offset + factor * original.mean,
            factor * factor * original.variance,
            original.kurtosis};
}

law without_moments(const law& original) {
    return from_cdf(original.cdf, original.lowest, original.highest);
}

long double normal_quantile(long double p) {
    return -std::sqrt(2.0L) * boost::math::erfc_inv(2 * p);
}

long double poisson_cdf(double rate, double n) {
    return boost::math::gamma_q(n + 1.0L, static_cast<long double>(rate));
}

long double poisson_upper_tail(double rate, double n) {
    return boost::math::gamma_p(n + 1.0L, static_cast<long double>(rate));
}

}  // namespace support
