// Exact distributions, from Boost.Math, behind an interface that every GPU compiler can read.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

namespace support {

struct law {
    std::function<double(double)> cdf;  // P(X <= x)
    double lowest;
    double highest;
    double mean;
    double variance;
    double kurtosis;  // E[(X - mean)^4] / variance^2
};

law uniform_law(double a, double b);
law grid_law(double first, double step, double count);
law normal_law(double mean, double stddev);
law lognormal_law(double m, double s);
law exponential_law(double lambda);
law poisson_law(double rate);
law weighted_law(const std::vector<double>& weights);

// The law of a value that is rounded to the nearest half.
law rounded_to_half(law wide);

// These have only a CDF and a support, since their moments may not exist.
law gamma_law(double shape, double scale);
law log_gamma_law(double shape, double scale);
law beta_law(double a, double b);
law student_t_law(double n);
law fisher_f_law(double m, double n);
law truncated_normal_law(double mean, double stddev, double low, double high);
law binomial_law(double trials, double p);
law negative_binomial_law(double k, double p);
law hypergeometric_law(double good, double bad, double draws);  // in time linear in its support
law noncentral_chi_squared_law(double degrees, double lambda);
law laplace_law(double location, double scale);
law logistic_law(double location, double scale);
law gumbel_law(double location, double scale);
law weibull_law(double shape, double scale);
law bernoulli_mask_law(double p);  // of the 32-bit word as a number
law piecewise_linear_law(const std::vector<double>& boundaries,
                         const std::vector<double>& densities);

// The law of 2 B - 1, where B is beta(shape, shape): a coordinate of a point on or in a unit
// sphere.
law coordinate_law(double shape);

// The law of offset + factor X, for a positive factor.
law affine_law(const law& original, double offset, double factor);

// For a law whose tails are too heavy for a test of its moments.
law without_moments(const law& original);

// The law of a value that is rounded to the nearest Real, and saturates at `lowest` and `highest`.
template <class Real>
law rounded_to(law exact, Real lowest, Real highest) {
    exact.cdf = [cdf = exact.cdf, lowest, highest](double x) {
        if (x < lowest || x >= highest) return x < lowest ? 0.0 : 1.0;
        auto below = static_cast<Real>(x);
        if (below > x) below = std::nextafter(below, lowest);
        return cdf(below + (double{std::nextafter(below, highest)} - below) / 2);
    };
    exact.lowest = lowest;
    exact.highest = highest;
    return exact;
}

long double normal_quantile(long double p);
long double poisson_cdf(double rate, double n);
long double poisson_upper_tail(double rate, double n);  // P(N > n)

}  // namespace support
