// Statistical checks. Seeds are fixed, and a correct sampler fails one check with probability
// failure_rate, so a suite of 10,000 checks fails for one choice of seeds in 10,000.
#pragma once

#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include "laws.hpp"

namespace support {

constexpr double failure_rate = 1e-8;

// The bound on |z| that at least one of `comparisons` standard normals exceeds with probability
// failure_rate.
double z_limit(double comparisons = 1);

testing::AssertionResult is_in_support(const std::vector<double>& values, const law& expected);
testing::AssertionResult has_moments(const std::vector<double>& values, const law& expected);

// Pearson's chi-square, over 200 bins of equal probability and finer ones in each tail.
testing::AssertionResult fits(const std::vector<double>& values, const law& expected);

// For the first 2^k points of a quasi-random sequence: the count below each bin's edge must be
// correct to within two points, plus the documented CDF error of 1e-6.
testing::AssertionResult is_stratified(const std::vector<double>& values, const law& expected);

// Neighbouring values, and their magnitudes, are uncorrelated.
testing::AssertionResult is_serially_independent(const std::vector<double>& values,
                                                 const law& expected);

// Each bit is fair, and independent of the same bit up to most_lag words later. The words as
// numbers are uncorrelated at those lags too.
testing::AssertionResult are_independent_words(const std::vector<std::uint32_t>& words,
                                               int most_lag);

// A binomial count, judged by its exact tails.
testing::AssertionResult is_plausible_count(double count, double trials, double p);

}  // namespace support
